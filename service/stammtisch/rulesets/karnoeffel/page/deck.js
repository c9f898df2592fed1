// The choice between German and French suits.

import { makeDeck } from "../../art/deck.js";
import { FRENCH } from "../../art/french.js";
import { RANKS, rankOf, suitOf } from "../../cards.js";
import { prefer, preference } from "../../state/preferences.js";
import * as french from "../../text/card-names.js";
import { language } from "../../text/language.js";
import { field, select } from "../../ui/controls.js";
import { face, sign, smallFace } from "./german/card.js";
import { t } from "./words.js";

/** @import { Choice } from "../../ui/controls.js" */

/** @param {string} rank */
const rankName = (rank) => t("2 3 4 5 6 7 8 9 10 Unter Ober king").split(" ")[RANKS.indexOf(rank)];

/** @param {string} suit */
const suitName = (suit) => [t("acorns"), t("bells"), t("hearts"), t("leaves")]["CDHS".indexOf(suit)];

const GERMAN = makeDeck({
  face,
  smallFace,
  sign,
  cardName: (code) => t("{rank} of {suit}", { rank: rankName(rankOf(code)), suit: suitName(suitOf(code)) }),
  rankName,
  suitName,
});

/** The deck that goes with the page's language. The service's narration names the cards after it too. */
export const usualDeck = () => (language() === "de" ? GERMAN : FRENCH);

export const deck = () => ({ german: GERMAN, french: FRENCH })[preference("suits")] ?? usualDeck();

/** @param {string} rank */
export const rankPlural = (rank) =>
  (deck() === GERMAN && { J: t("Unters"), Q: t("Obers") }[rank]) || french.rankPlural(rank);

export function suitsField() {
  /** @type {Choice[]} */
  const choices = [
    ["german", t("German suits")],
    ["french", t("French suits")],
  ];
  const chosen = deck() === GERMAN ? "german" : "french";
  return field(
    t("Cards"),
    select({ onchange: (event) => prefer("suits", event.currentTarget.value) }, choices, chosen),
  );
}
