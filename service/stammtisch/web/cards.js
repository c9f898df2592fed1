// Cards as the API writes them: rank, then suit. Any other code, such as JOKER, is a rank of its own and has no suit.

/** @import { Card } from "openapi" */

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const JOKER = /** @type {Card} */ (/** @type {string} */ ("JOKER"));

/** @param {Card} card */
export const rankOf = (card) => (isCard(card) ? card.slice(0, -1) : card);
/** @param {Card} card */
export const suitOf = (card) => (isCard(card) ? card.slice(-1) : "");
/** @param {Card} card */
export const heightOf = (card) => RANKS.indexOf(rankOf(card));

/** @type {(rank: string, suit: string) => Card} */
export const cardOf = (rank, suit) => /** @type {Card} */ (rank + suit);

/**
 * Whether it is one of the 52.
 * @type {(value: unknown) => value is Card}
 */
export const isCard = (value) => typeof value === "string" && /^([2-9JQKA]|10)[CDHS]$/.test(value);

/**
 * A letter could be anything, so it takes a field that is named for a suit.
 * @type {(name: string, value: unknown) => value is string}
 */
export const isSuitIn = (name, value) => name.includes("suit") && typeof value === "string" && /^[CDHS]$/.test(value);

/** @type {(cards: Card[], ranks?: string[]) => Card[]} */
export function inOrder(cards, ranks = RANKS) {
  const place = (/** @type {Card} */ card) => (isCard(card) ? ranks.indexOf(rankOf(card)) : ranks.length);
  return [...cards].sort((a, b) => place(a) - place(b) || a.localeCompare(b, "en", { numeric: true }));
}

/** @type {(a: Card[], b: Card[]) => boolean} */
export const isSameSet = (a, b) => a.length === b.length && without(a, b).length === 0;

/**
 * Takes each card out once, which matters with two decks.
 * @type {(cards: Card[], taken: Card[]) => Card[]}
 */
export function without(cards, taken) {
  const rest = [...cards];
  for (const card of taken) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}
