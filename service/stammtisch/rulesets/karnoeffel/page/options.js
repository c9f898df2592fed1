// What the options and the presets are called.

import { t } from "./words.js";

/** @import { Game } from "../../games/game.js" */

/** @type {Game["optionWords"]} */
export const optionWords = () => ({
  rounds_to_win: { label: t("Rounds to win"), choices: { 0: t("Until we stop") } },
  devil_first_lead: {
    label: t("The Devil may open"),
    help: t("The trump 7 may be led to a round’s first trick."),
  },
});

/** @type {Game["presetWords"]} */
export const presetWords = () => ({
  stammtisch: { title: "Stammtisch", description: t("Any card may be led, even the Devil to the first trick.") },
  tame_devil: {
    title: t("Tame Devil"),
    description: t("As at many tables, the trump 7 may not be led to a round’s first trick."),
  },
});
