// The number cards: the signs grow in pairs from a stem at x = 0, and an odd one crowns it.

import { BLUE, BROWN, disc, GOLD, GREEN, mirrored, place, RED, stroke } from "./paint.js";
import { SIGNS } from "./suits.js";

/** @import { Child } from "../../../ui/dom-types.js" */

/**
 * For each rank, the size of a sign and the heights of the rows.
 * @type {Record<string, [number, number[]]>}
 */
const ROWS = {
  2: [1.42, [56]],
  3: [1.42, [27, 70]],
  4: [1.38, [32, 76]],
  5: [1.3, [22, 55, 94]],
  6: [1.3, [24, 60, 96]],
  7: [1.16, [19, 45, 75, 105]],
  8: [1.14, [20, 48, 76, 104]],
  9: [1, [16, 36, 60, 84, 108]],
  10: [0.96, [18, 41, 64, 87, 110]],
};

// Fills the foot of a low card. It is blue and leafless, so that nobody counts it as a sign.
const FLOWER = [
  stroke("M0 127Q3 113 16 111", GREEN, 1.2),
  [0, 72, 144, 216, 288].map((turn) => place(17, 111, disc(0, -3.2, 2.3, BLUE), 1, turn)),
  disc(17, 111, 1.9, GOLD),
];

/**
 * The branch to the right-hand sign of a row. Bells hang from theirs; the rest stand on them.
 * @type {(suit: string, x: number, y: number, size: number) => string}
 */
function branch(suit, x, y, size) {
  if (suit === "D") return `M0 ${y}C1 ${y - 12 * size} ${x - 7} ${y - 14 * size} ${x} ${y - 11 * size}`;
  return `M0 ${y + 17 * size}Q2 ${y + 9 * size} ${x / 2} ${y + 11.5 * size}T${x} ${y + 10 * size}`;
}

/** @type {(rank: string, suit: string) => Child} */
export function pips(rank, suit) {
  const [size, rows] = ROWS[rank];
  const odd = Number(rank) % 2 === 1;
  const pairs = odd ? rows.slice(1) : rows;
  const [x, top] = [8 + 7.5 * size, odd ? rows[0] : rows[0] - 6];
  const wood = "CD".includes(suit) ? BROWN : GREEN;
  const lean = "CS".includes(suit) ? 14 : 0;
  return [
    stroke(`M0 128V${top}`, wood, 2),
    mirrored(
      pairs.map((y) => stroke(branch(suit, x - lean / 5, y, size), wood, 1.3)),
      Number(rank) < 5 && FLOWER,
    ),
    odd ? place(0, top, SIGNS[suit], size) : disc(0, top, 2, suit === "H" ? GOLD : RED),
    pairs.map((y) => [-1, 1].map((side) => place(side * x, y, SIGNS[suit], size, side * lean))),
  ];
}
