// What the house rules and the presets are called.

import { t } from "./words.js";

/** @import { Options } from "openapi" */
/** @import { Game, OptionWords } from "../../games/game.js" */

/** @typedef {(options: Partial<Options>) => Record<string, OptionWords>} Words */

/** @type {Words} */
const table = () => ({
  rounds: { label: t("Rounds"), choices: { 0: t("Until we stop") } },
  drop_in: {
    label: t("Come and go"),
    help: t("Latecomers play from the next deal, and anyone may go home early."),
  },
  decks: {
    label: t("Decks"),
    help: t("Usually one for up to five players, and two from six."),
    auto: (players) => (players > 5 ? 2 : 1),
  },
});

/** @type {Words} */
const play = ({ twos_high }) => ({
  opening: {
    label: t("Opening"),
    help: twos_high ? t("What goes with the 3 of clubs.") : t("What goes with the 2 of clubs."),
    choices: twos_high
      ? { all_twos: t("Every 3 held"), any_twos: t("Any 3s") }
      : { all_twos: t("Every 2 held"), any_twos: t("Any 2s") },
  },
  leader: {
    label: t("Who opens"),
    help: t("King or Peasant open with any play, once there are titles."),
    choices: {
      lowest_club: twos_high ? t("The 3 of clubs") : t("The 2 of clubs"),
      peasant: t("The Peasant"),
      king: t("The King"),
    },
  },
  count: {
    label: t("Cards to beat a play"),
    help: t("Compared with the last play."),
    choices: { at_least: t("At least as many"), same: t("Exactly as many") },
  },
  twos_high: { label: t("2s are high"), help: t("They beat aces, and the 3 is the lowest rank.") },
  equal_rank: { label: t("The same rank will do"), help: t("A 7 may go on a 7.") },
  final_pass: { label: t("A pass is final"), help: t("Whoever passes is skipped until the table is cleared.") },
  revolution: { label: t("Revolution"), help: t("Four or more of a kind reverse the ranks.") },
});

/** @type {Words} */
const titles = ({ exchange, duels }) => ({
  exchange: {
    label: t("Cards exchanged"),
    help: t("What King and Peasant each hand over after the deal."),
    choices: { 0: t("No exchange") },
  },
  king_chooses: {
    label: t("The King chooses"),
    help: t("The King gives the Peasant any cards, instead of the lowest."),
    hidden: exchange === 0,
  },
  vice_titles: {
    label: t("Vice King and Vice Peasant"),
    help:
      exchange === 0
        ? t("With four or more, titles for the second out and the last but one.")
        : t("With four or more, the second out and the last but one swap a card."),
  },
  duels: { label: t("Duels"), help: t("Between rounds the Peasant may challenge the King.") },
  duel_wins: { label: t("Hands to win a duel"), help: t("Each lost hand is a shot."), hidden: duels === false },
  duel_fold_limit: {
    label: t("Folds allowed"),
    help: t("After so many, both must call until a hand is won."),
    hidden: duels === false,
  },
});

/** @type {Game["optionWords"]} */
export const optionWords = (options) => ({ ...table(options), ...play(options), ...titles(options) });

/** @type {Game["presetWords"]} */
export const presetWords = () => ({
  stammtisch: { title: "Stammtisch", description: t("Aces are high, and the Peasant may duel for the crown.") },
  president: {
    title: t("President"),
    description: t("2s are high, plays match in number, and the King chooses what to give. Vice titles, and no duels."),
  },
  daifugo: {
    title: "Daifugō",
    description: t("As President, but a pass is final, and four of a kind reverse the ranks."),
  },
});
