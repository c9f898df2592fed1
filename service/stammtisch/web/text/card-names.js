// What French-suited cards are called. Any other is called as the service calls it.

import { isCard, JOKER, RANKS, rankOf, suitOf } from "../cards.js";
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
export function cardName(card) {
  if (!isCard(card)) return card === JOKER ? t("joker") : inForm(card, "name");
  return t("{rank} of {suit}", { rank: rankName(rankOf(card)), suit: suitName(suitOf(card)) });
}

/**
 * "the 7 of hearts", "three 7s", "the 7 of hearts and the 8 of clubs"
 * @param {Card[]} cards
 */
export function setName(cards, nameOfCard = cardName) {
  const ranks = new Set(cards.map(rankOf));
  if (cards.length > 1 && ranks.size === 1) return inForm(cards, "set");
  return listed(
    cards.map((card) => (isCard(card) ? t("the {card}", { card: nameOfCard(card) }) : inForm(card, "name"))),
  );
}
