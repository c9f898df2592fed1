// Draws the German-suited cards, on a sheet of 100 by 140. They stand one way up, as the old packs do.

import { shape } from "../../../art/icons.js";
import { rankOf, suitOf } from "../../../cards.js";
import { h } from "../../../ui/dom.js";
import { court } from "./courts.js";
import { INK, place, stroke } from "./paint.js";
import { pips } from "./pips.js";
import { INKS, SIGNS } from "./suits.js";

/** @import { Card } from "openapi" */
/** @import { Child } from "../../../ui/dom-types.js" */

/** @type {Record<string, string>} */
const LETTERS = { J: "U", Q: "O", K: "K" };

/**
 * In ems, whatever the font. The O is as broad as it is tall, so that it cannot pass for a zero.
 * @type {Record<string, number>}
 */
const WIDTHS = { 10: 0.92, J: 0.78, Q: 0.9, K: 0.78 };

const GROUND = [
  shape("M7 132Q24 124 60 124Q82 124 93 132Q50 136 7 132z", "#b5c777", INK, 0.6),
  stroke("M17 129l-3-5M18 129v-7M19 129l3-5", "#5f8f3a", 1),
];

/** @type {(code: Card, x: number, y: number, size: number) => Child} */
function index(code, x, y, size) {
  const rank = rankOf(code);
  const width = rank in WIDTHS && { textLength: size * WIDTHS[rank], lengthAdjust: "spacingAndGlyphs" };
  const props = { x, y, "font-size": size, "text-anchor": "middle", fill: INKS[suitOf(code)], ...width };
  return h("text", props, LETTERS[rank] ?? rank);
}

/** @type {(code: Card) => Child[]} */
export function face(code) {
  const [rank, suit] = [rankOf(code), suitOf(code)];
  const picture = rank in LETTERS ? court(rank, suit) : pips(rank, suit);
  return [place(0, 0, GROUND), place(60, 0, picture), index(code, 13.5, 25, 25), place(13.5, 38, SIGNS[suit], 0.72)];
}

/**
 * Only rank and suit, to be legible at the size of a stamp.
 * @type {(code: Card) => Child[]}
 */
export const smallFace = (code) => [index(code, 50, 60, 68), place(50, 101, SIGNS[suitOf(code)], 2.9)];

/**
 * For the viewBox "-12 -12 24 24".
 * @type {(suit: string) => Child[]}
 */
export const sign = (suit) => [place(0, 0, SIGNS[suit])];
