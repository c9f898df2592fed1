// King and Peasant, as the page plays it.

import { lastTrick, lastTrickTool } from "../../parts/last-trick.js";
import { animation } from "./animation.js";
import { controls, task } from "./controls.js";
import { exchange } from "./exchange.js";
import { narrate } from "./narration.js";
import { isReversed } from "./ranks.js";
import { rules } from "./rules.js";
import { roundSummary, scores } from "./scores.js";
import { sectionOf } from "./section.js";
import { stage } from "./stage.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../game.js" */

/** @param {View} view */
function lookBack(view) {
  const { last_table, exchange: cards } = sectionOf(view);
  return [lastTrick(view, last_table, last_table.at(-1)), cards && exchange(view, cards)];
}

/** @type {Game} */
export const kingAndPeasant = {
  id: "king_and_peasant",
  title: "King and Peasant",
  stylesheets: [new URL("table.css", import.meta.url), new URL("duel.css", import.meta.url)],
  offer: {
    cards: ["2C", "7D", "7S", "KH", "AS"],
    facts: "3 to 12 players",
    pitch:
      "Shed your cards first and wear the crown. Finish last, and you may duel for it with a card on your forehead.",
    footnote: "Sips and shots are only counted: each table decides what they stand for.",
  },
  rules,
  optionLabels: { exchange: "Cards exchanged", duel_wins: "Hands to win a duel", duel_fold_limit: "Folds allowed" },
  usualSeats: 4,
  startsEarly: true,
  stage,
  controls,
  task,
  progress: (view) =>
    `Round ${view.round}${view.options.rounds ? ` of ${view.options.rounds}` : ""}${isReversed(view) ? " · Revolution" : ""}`,
  scores,
  roundSummary,
  tools: [lastTrickTool(lookBack)],
  narrate,
  animation,
};
