// Cards as the API writes them: rank, then suit.

/** @import { Card } from "openapi" */

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/** @param {Card} card */
export const rankOf = (card) => card.slice(0, -1);
/** @param {Card} card */
export const suitOf = (card) => card.slice(-1);
/** @param {Card} card */
export const heightOf = (card) => RANKS.indexOf(rankOf(card));

/** @type {(rank: string, suit: string) => Card} */
export const cardOf = (rank, suit) => /** @type {Card} */ (rank + suit);

/** @type {(value: unknown) => value is Card} */
export const isCard = (value) => typeof value === "string" && /^([2-9JQKA]|10)[CDHS]$/.test(value);

/** @type {(cards: Card[], ranks?: string[]) => Card[]} */
export const inOrder = (cards, ranks = RANKS) =>
  [...cards].sort((a, b) => ranks.indexOf(rankOf(a)) - ranks.indexOf(rankOf(b)) || a.localeCompare(b));

/**
 * Takes each card out once, which matters with two decks.
 * @type {(cards: Card[], taken: Card[]) => Card[]}
 */
export function without(cards, taken) {
  const rest = [...cards];
  for (const card of taken) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}
