// What French-suited cards are called.

import { RANKS, rankOf, suitOf } from "../cards.js";
import { inForm, t } from "./language.js";
import { listed } from "./words.js";

/** @import { Card } from "openapi" */

/** @param {string} suit */
export const suitName = (suit) => inForm(suit, "suit");

/** @param {string} rank */
export const rankName = (rank) => t("2 3 4 5 6 7 8 9 10 jack queen king ace").split(" ")[RANKS.indexOf(rank)];

/** @param {string} rank */
export const rankPlural = (rank) => inForm(rank, "rank");

/**
 * As printed in a card's corner.
 * @param {string} rank
 */
export const rankIndex = (rank) => inForm(rank, "term");

/**
 * As the object of a sentence.
 * @param {string} rank
 */
export const theRank = (rank) =>
  ({ J: t("the jack"), K: t("the king"), A: t("the ace") })[rank] ?? t("the {rank}", { rank: rankName(rank) });

/** @param {Card} card */
export const cardName = (card) => t("{rank} of {suit}", { rank: rankName(rankOf(card)), suit: suitName(suitOf(card)) });

/**
 * "the 7 of hearts", "three 7s", "the 7 of hearts and the 8 of clubs"
 * @param {Card[]} cards
 */
export function setName(cards, nameOfCard = cardName) {
  const ranks = new Set(cards.map(rankOf));
  if (cards.length < 2 || ranks.size > 1)
    return listed(cards.map((card) => t("the {card}", { card: nameOfCard(card) })));
  return inForm(cards, "set");
}
