// Karnöffel, as the page plays it.

import { lastTrickTool } from "../../parts/last-trick.js";
import { phrases } from "./advice.js";
import { animation } from "./animation.js";
import { controls, task } from "./controls.js";
import { deck, suitsField } from "./deck.js";
import { ladderPanel, ladderTool } from "./ladder.js";
import { narrate } from "./narration.js";
import { optionWords, presetWords } from "./options.js";
import { proof } from "./proof.js";
import { replay } from "./replay.js";
import { rules } from "./rules.js";
import { progress, roundSummary, scores } from "./scores.js";
import { stage } from "./stage.js";
import { partnerField } from "./teams.js";
import { lookBack } from "./trick.js";
import { t } from "./words.js";

/** @import { Game } from "../../games/game.js" */

/** @type {Game} */
export const game = {
  id: "karnoeffel",
  title: "Karnöffel",
  get deck() {
    return deck();
  },
  settings: suitsField,
  /** @returns {Game["offer"]} */
  get offer() {
    return {
      cards: ["KS", "2H", "6H", "7H", "JH"],
      facts: t("2 against 2, since 1426"),
      pitch: t(
        "Europe’s oldest recorded card game. A 2 beats the king, the Devil beats the Pope, and partners talk out loud.",
      ),
    };
  },
  rules,
  optionWords,
  presetWords,
  length: { option: "rounds_to_win", choices: [1, 2, 3, 5, 10, 0] },
  usualSeats: 4,
  startsEarly: false,
  hasPass: false,
  seatField: partnerField,
  stage,
  controls,
  task,
  progress,
  scores,
  roundSummary,
  tools: () => [lastTrickTool(lookBack), ladderTool()],
  sidePanel: ladderPanel,
  narrate,
  phrases,
  animation,
  replay,
  proof,
};
