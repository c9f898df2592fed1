// A deck is a way to draw the cards and to name them.

import { suitOf } from "../cards.js";
import { language, t } from "../text/language.js";
import { h } from "../ui/dom.js";

/** @import { Card } from "openapi" */
/** @import { Child } from "../ui/dom-types.js" */

/**
 * @typedef {object} Design
 * @property {(code: Card) => Child} face On a sheet of 100 by 140.
 * @property {(code: Card) => Child} smallFace Only rank and suit, to be legible at the size of a stamp.
 * @property {(suit: string) => Child} sign On a sheet from -12 to 12.
 * @property {(code: Card) => string} cardName
 * @property {(rank: string) => string} rankName
 * @property {(suit: string) => string} suitName
 */
/** @typedef {ReturnType<typeof makeDeck>} Deck */

/** @param {string} suit */
const isRed = (suit) => suit === "D" || suit === "H";

/** @param {Design} design */
export function makeDeck({ face, smallFace, sign, cardName, rankName, suitName }) {
  /**
   * The same description each time lets the patcher skip a card altogether.
   * @type {Record<string, Child>}
   */
  const cache = {};

  /** @type {(code: Card, small: boolean) => Child} */
  function draw(code, small) {
    const is = { red: isRed(suitOf(code)), small };
    const props = { is, viewBox: "0 0 100 140", role: "img", "aria-label": cardName(code) };
    return h("svg.card", props, small ? smallFace(code) : face(code));
  }

  return {
    cardName,
    rankName,
    suitName,
    /** @type {(code: Card) => Child} */
    card: (code) => (cache[`${language()} ${code}`] ??= draw(code, false)),
    /** @type {(code: Card) => Child} */
    smallCard: (code) => (cache[`${language()} small ${code}`] ??= draw(code, true)),
    /** @type {(suit: string) => Child} */
    suitSign: (suit) =>
      h("svg.suit", { is: { red: isRed(suit) }, viewBox: "-12 -12 24 24", "aria-hidden": true }, sign(suit)),
  };
}

export const cardBack = () => h("span.card.back", { role: "img", "aria-label": t("a hidden card") });
