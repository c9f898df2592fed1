// Draws the French-suited cards, on a sheet of 100 by 140.

import { isCard, JOKER, rankOf, suitOf } from "../cards.js";
import { cardName, rankIndex, rankName, suitName } from "../text/card-names.js";
import { h } from "../ui/dom.js";
import { makeDeck } from "./deck.js";
import { shape } from "./icons.js";
import { bothWays, lettering, otherFace, otherSmallFace } from "./other-cards.js";

/** @import { Child } from "../ui/dom-types.js" */

/** @type {Record<string, string>} */
const SUIT_PATHS = {
  C: "M-2.6-1.8A4.9 4.9 0 1 1 2.6-1.8A4.9 4.9 0 1 1 1.1 4.5Q1.4 8.5 4 10.5H-4Q-1.4 8.5-1.1 4.5A4.9 4.9 0 1 1-2.6-1.8Z",
  D: "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z",
  H: "M0 10C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.5A5.1 5.1 0 0 1 10-4.5C10 1 3 5 0 10Z",
  S: "M0-11C3-6 10-2.5 10 2.5A4.6 4.6 0 0 1 1.2 4.7Q1.5 8.5 4 10.5H-4Q-1.5 8.5-1.2 4.7A4.6 4.6 0 0 1-10 2.5C-10-2.5-3-6 0-11Z",
};
/** @type {Record<string, string>} */
const ROBES = { C: "#3f7a4d", D: "#d0762b", H: "#b92f2a", S: "#31558c" };
/** @type {Record<string, string>} */
const HAIR = { K: "#e6e0d2", Q: "#b8702c", J: "#6b4423" };
const [GOLD, SKIN, MOTLEY] = ["#edbb3c", "#f5d0a9", "#70389a"];

/**
 * For each rank, the heights of the pips in the two side columns and in the middle one.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: [[], [36, 104]],
  3: [[], [36, 70, 104]],
  4: [[36, 104], []],
  5: [[36, 104], [70]],
  6: [[36, 70, 104], []],
  7: [[36, 70, 104], [53]],
  8: [
    [36, 70, 104],
    [53, 87],
  ],
  9: [[33, 58, 82, 107], [70]],
  10: [
    [33, 58, 82, 107],
    [45, 95],
  ],
};

/** @type {(suit: string, x: number, y: number, scale: number, turned?: boolean) => Child} */
const pip = (suit, x, y, scale, turned = false) =>
  h("path", {
    d: SUIT_PATHS[suit],
    fill: "currentColor",
    transform: `translate(${x} ${y}) scale(${turned ? -scale : scale})`,
  });

/** @type {(rank: string, x: number, y: number, size: number) => Child} */
function index(rank, x, y, size) {
  const narrow = rank === "10" ? { textLength: size * 0.92, lengthAdjust: "spacingAndGlyphs" } : {};
  return h(
    "text",
    { x, y, "font-size": size, "text-anchor": "middle", fill: "currentColor", ...narrow },
    rankIndex(rank),
  );
}

/** @type {(rank: string, suit: string) => Child} */
function court(rank, suit) {
  const robe = ROBES[suit];
  const hair = HAIR[rank];
  const headwear = {
    K: [shape("M40 32l-2-14 7 6 5-9 5 9 7-6-2 14z", GOLD)],
    Q: [shape("M41 31l-1-9 6 4 4-7 4 7 6-4-1 9q-9-3-18 0z", GOLD)],
    J: [shape("M54 25q4-12 16-10-3 10-16 10z", GOLD), shape("M37 32q-1-11 13-11t13 11q-13-3-26 0z", robe)],
  }[rank];
  return [
    shape(rank === "Q" ? "M40 30q-7 14-6 26h32q1-12-6-26z" : "M40 30q-5 10-3 17h26q2-7-3-17z", hair),
    shape("M27 70v-7q2-10 17-12h12q15 2 17 12v7z", robe),
    shape("M42 51l8 19 8-19zM32 57l3-2v15h-3zM68 57l-3-2v15h3z", GOLD),
    shape("M41 30h18v11q0 11-9 11t-9-11z", SKIN),
    rank === "K" && shape("M41 42q4 4 9 1 5 3 9-1 0 13-9 17-9-4-9-17z", hair),
    shape("M45.5 37v1.5M54.5 37v1.5", "none", "#3a2410", 1.8),
    shape("M47.5 46q2.5 2 5 0", "none", "#a32a24", 1.3),
    headwear,
  ];
}

/** @type {(x: number, y: number) => Child} */
const bell = (x, y) => shape(`M${x - 2.4} ${y}a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0z`, GOLD);

const foolsCap = () => [
  shape("M40 33q-2-8-9-5 3-12 16-3l3 8z", ROBES.H),
  shape("M60 33q2-8 9-5-3-12-16-3l-3 8z", ROBES.C),
  shape("M44 33q0-10 6-16 6 6 6 16z", MOTLEY),
  shape("M40 31h20v3.5H40z", GOLD),
  [bell(31, 30), bell(50, 16.5), bell(69, 30)],
];

const jester = () => [
  shape("M27 70v-7q2-10 17-12h6v19z", ROBES.C),
  shape("M73 70v-7q-2-10-17-12h-6v19z", ROBES.H),
  shape("M43 50l-9 10 10-2 6 8 6-8 10 2-9-10z", GOLD),
  shape("M41 32h18v9q0 11-9 11t-9-11z", SKIN),
  shape("M44 39.5q1.5-2 3 0M53 39.5q1.5-2 3 0", "none", "#3a2410", 1.3),
  shape("M45 44q5 7 10 0z", "#fffdf7", "#a32a24", 1.3),
  foolsCap(),
];

const panel = () => shape("M27 12h46v116H27z", "#f6e9c6", "#c9a85c");

/** The letters of JOKER, down the edge. */
const JOKER_PATH =
  "M17 7v8a4 4 0 0 1-8 0M13 23a4.5 6 0 0 0 0 12a4.5 6 0 0 0 0-12M9 39v12M17 39l-8 7m3-2l5 7M17 55H9v12h8m-8-6h6M9 83V71h5a3 3 0 0 1 0 6H9m4 0l4 6";

const jokerFace = () => [panel(), bothWays([jester(), shape(JOKER_PATH, "none", MOTLEY, 2.4)])];

/** Not a J, which is the jack's. */
const smallJokerFace = () => [
  lettering("★", 50, 62, 68, 90, MOTLEY),
  h("g", { transform: "translate(-60 48) scale(2.2)" }, foolsCap()),
];

/** @type {(rank: string, suit: string) => Child} */
function middle(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 2.3);
  if (!PIPS[rank]) return [panel(), bothWays(court(rank, suit))];
  const [sides, centre] = PIPS[rank];
  const places = [
    ...sides.flatMap((y) => [
      [37, y],
      [63, y],
    ]),
    ...centre.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(suit, x, y, places.length > 8 ? 0.74 : 0.88, y > 70));
}

export const FRENCH = makeDeck({
  face(code) {
    if (!isCard(code)) return code === JOKER ? jokerFace() : otherFace(code);
    const [rank, suit] = [rankOf(code), suitOf(code)];
    return [middle(rank, suit), bothWays([index(rank, 13.5, 25, 25), pip(suit, 13, 37, 0.64)])];
  },
  smallFace(code) {
    if (!isCard(code)) return code === JOKER ? smallJokerFace() : otherSmallFace(code);
    return [index(rankOf(code), 50, 64, 68), pip(suitOf(code), 50, 103, 2.6)];
  },
  sign: (suit) => pip(suit, 0, 0, 1),
  cardName,
  rankName,
  suitName,
});
