// King and Peasant, as the page plays it.

import { FRENCH } from "../../art/french.js";
import { lastTrick, lastTrickTool } from "../../parts/last-trick.js";
import { animation } from "./animation.js";
import { controls } from "./controls.js";
import { exchange, exchangeAnnouncement } from "./exchange.js";
import { optionWords, presetWords } from "./options.js";
import { moveName, task } from "./prompts.js";
import { proof } from "./proof.js";
import { replay } from "./replay.js";
import { revolutionAnnouncement } from "./revolution.js";
import { rules } from "./rules.js";
import { progress, roundSummary, scores } from "./scores.js";
import { sectionOf } from "./section.js";
import { stage } from "./stage.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../../games/game.js" */

/** @param {View} view */
function lookBack(view) {
  const { last_table, exchange: cards } = sectionOf(view);
  return [lastTrick(FRENCH, view, last_table, last_table.at(-1)), cards && exchange(view, cards)];
}

/** @type {Game} */
export const game = {
  id: "king_and_peasant",
  get title() {
    return t("King and Peasant");
  },
  deck: FRENCH,
  /** @returns {Game["offer"]} */
  get offer() {
    return {
      cards: ["2C", "7D", "7S", "KH", "AS"],
      facts: t("3 to 12 players"),
      pitch: t(
        "Shed your cards first and wear the crown. Finish last, and you may duel for it with a card on your forehead.",
      ),
      footnote: t("Sips and shots are only counted: each table decides what they stand for."),
    };
  },
  rules,
  optionWords,
  presetWords,
  length: { option: "rounds", choices: [1, 2, 3, 5, 10, 20, 0] },
  usualSeats: 4,
  startsEarly: true,
  hasPass: true,
  stage,
  controls,
  task,
  moveName,
  progress,
  scores,
  roundSummary,
  tools: () => [lastTrickTool(lookBack)],
  announcement: (view, event) => exchangeAnnouncement(view, event) ?? revolutionAnnouncement(view, event),
  animation,
  replay,
  proof,
};
