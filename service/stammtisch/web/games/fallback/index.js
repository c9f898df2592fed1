// Plays a game that has no page of its own, from what the service says of it. It assumes nothing about its rules.

import { FRENCH } from "../../art/french.js";
import { t } from "../../text/language.js";
import { optionHelp } from "../../text/options.js";
import { dotted, plain } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { pairs } from "../../ui/prose.js";
import { controls, task } from "./controls.js";
import { narrate } from "./narration.js";
import { replay } from "./replay.js";
import { roundSummary, scores } from "./scores.js";
import { stage } from "./stage.js";

/** @import { Card, Ruleset } from "openapi" */
/** @import { Game } from "../game.js" */

const USUAL_SEATS = 4;
/** @type {Card[]} */
const SHOWN_CARDS = ["10D", "JC", "QH", "KS", "AD"];

/** @param {Ruleset} ruleset */
const rules = ({ description, how_to_play, options }) => [
  h("p.lead", description),
  how_to_play.map((paragraph) => h("p", paragraph)),
  h("p", t("The cards that you may play are lit, and there is a button for each move that you may make.")),
  options.length > 0 && [
    h("h3", t("House rules")),
    pairs(options.map((option) => [plain(option.name), optionHelp(option)])),
  ],
];

/** @type {(ruleset: Ruleset) => Game} */
export function fallbackGame(ruleset) {
  const { id, title, description, min_players: fewest, max_players: most } = ruleset;
  return {
    id,
    title,
    deck: FRENCH,
    get offer() {
      const facts =
        fewest === most
          ? t("{count:one=1 player|other={count} players}", { count: most })
          : t("{fewest} to {most} players", { fewest, most });
      return { cards: SHOWN_CARDS, facts, pitch: description };
    },
    rules: () => rules(ruleset),
    usualSeats: Math.min(most, Math.max(fewest, USUAL_SEATS)),
    hasPass: true,
    startsEarly: fewest < most,
    stage,
    controls: (session) => controls(session, ruleset),
    task: (view, selection) => task(view, selection, ruleset),
    progress: ({ round, phase }) => dotted(t("Round {round}", { round }), plain(phase)),
    scores,
    roundSummary,
    narrate,
    replay,
  };
}
