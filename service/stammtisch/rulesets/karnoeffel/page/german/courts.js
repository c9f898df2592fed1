// The three men, at full length about x = 0. Hat and face tell them apart, since a label may hide their legs.

import { shape } from "../../../art/icons.js";
import {
  BLUE,
  BROWN,
  disc,
  GOLD,
  GREEN,
  INK,
  mirrored,
  place,
  RED,
  rod,
  SKIN,
  STEEL,
  stroke,
  WHITE,
  wash,
} from "./paint.js";
import { SIGNS } from "./suits.js";

/** @import { Child } from "../../../ui/dom-types.js" */
/** @typedef {{ coat: string, trim: string, hair: string }} Livery */

/** @type {Record<string, Livery>} */
const LIVERIES = {
  C: { coat: "#94561f", trim: "#5f8f3a", hair: "#3f2a1c" },
  D: { coat: "#e9a820", trim: BLUE, hair: BROWN },
  H: { coat: RED, trim: BLUE, hair: "#d9a441" },
  S: { coat: GREEN, trim: RED, hair: "#a8561f" },
};
const GREY = "#e9e4d8";

const HEAD = [
  shape("M-9 27H9V37Q9 48 0 48T-9 37z", SKIN),
  mirrored(
    stroke("M5.6 39.6v0", "#f0a58c", 3.6),
    stroke("M4 34.6v1", INK, 1.9),
    stroke("M2.4 32.2q2-1.2 4 0", INK, 0.7),
  ),
  stroke("M.4 35.6l1 3.6h-2", "#a8683c", 0.8),
];

/** @type {(livery: Livery, sign: Child) => Child} */
const king = ({ coat, trim }, sign) => [
  mirrored(shape("M0 46H25V126H31V80H25", "#c8963e"), disc(25, 44, 3, GOLD), shape("M2 120h8l7 9H2z", INK)),
  shape("M-10 47Q-23 49-24 66L-28 123Q0 128 28 123L24 66Q23 49 10 47z", coat),
  shape("M-8 55H8L13 125H-13z", trim),
  shape("M-9 82H9v5H-9z", GOLD),
  mirrored(
    shape("M6 58L10 125.4l7-.4L11 58z", WHITE),
    stroke("M9.6 72v2M10.8 88v2M12 102v2M13 116v2", INK, 1.3),
    shape("M0 46H10Q22 48 23.6 61Q12 68 0 63", WHITE),
    stroke("M13 53v2M18.4 57v2M11 60v2", INK, 1.3),
    shape("M0 27H10Q15 38 13 47H0", GREY),
    rod("M21 69Q25 82 18 81", coat, 7),
  ),
  HEAD,
  shape("M-9 39Q-5 44 0 41Q5 44 9 39Q11 54 0 62Q-11 54-9 39z", GREY),
  mirrored(stroke("M0 41q2 5 7 3M3.6 49q0 4-1.6 7", INK, 0.6)),
  stroke("M-1.6 45.6h3.2", RED, 1.3),
  shape("M-9 24Q-10 12 0 12T9 24z", coat),
  shape("M-10 29L-13 14L-6 21L0 9L6 21L13 14L10 29z", GOLD),
  [disc(0, 8, 1.7, GOLD), disc(0, 24.5, 1.9, RED), mirrored(disc(6.4, 25.4, 1.2, BLUE))],
  [rod("M-14 89L-25 52", GOLD, 1.8), disc(-25.4, 51, 3.2, GOLD), disc(-16.4, 80.6, 3.3, SKIN)],
  [disc(16, 80.6, 3.3, SKIN), rod("M16 70v-6M14 66h4", GOLD, 1), disc(16, 74.4, 5, GOLD), stroke("M11 74.4h10")],
  [place(-23.5, 26, sign, 0.9), place(23.5, 26, sign, 0.9)],
];

/** @type {(livery: Livery, sign: Child) => Child} */
const ober = ({ coat, trim, hair }, sign) => [
  shape("M-14 51Q-27 76-25 106Q0 112 21 106Q22 76 14 51z", trim),
  mirrored(rod("M7 92L8 112", WHITE, 7), shape("M2.6 107h11.6l-2 16 7 3v3H4z", "#46301e")),
  [rod("M15 56Q27 60 26 45", coat, 7), disc(26, 40, 3.3, SKIN), rod("M-15 56L-25 67L-18 78", coat, 7)],
  shape("M-6 47L-16 52L-11 77L-17 96Q0 101 17 96L11 77L16 52L6 47z", coat),
  stroke("M-15 93.4Q0 98 15 93.4M-6 82l-2 12M6 82l2 12M0 82v13", GOLD, 1.5),
  shape("M-12 52H12Q14 68 10 77L0 80L-10 77Q-14 68-12 52z", STEEL),
  [wash("M0 53H11.5Q13.4 68 9.6 76.6L0 79.4z", "#a3b1bd"), rod("M11 53L-10 76", trim, 3.4)],
  [shape("M-20 85h4.4l-2 37-2.4 5-2-5z", STEEL), rod("M-23.6 84.6h12", GOLD, 1.6), disc(-17.6, 79, 3.3, SKIN)],
  mirrored(shape("M0 27H10Q15 36 13 43H0", hair), shape("M0 44H10L13 51L7 51L5 55L0 52", WHITE)),
  HEAD,
  mirrored(shape("M0 40.4Q4 42.6 8.4 39.6Q6 45.6 0 42.4", hair, INK, 0.6)),
  shape("M-2.4 45.6h4.8L0 52z", hair, INK, 0.6),
  shape("M-9 25L-7 12Q1 8 8 12L9 25z", "#38323c"),
  shape("M-16 29Q-15 22 0 22T14 24Q12 29 0 28.4T-16 29z", "#38323c"),
  [stroke("M-7.6 20.6Q0 19 8 20.4", GOLD, 2), shape("M-4 21Q-6 4-19 7Q-26 11-22 21Q-17 11-4 21z", coat)],
  place(24.6, 22, sign, 1.05),
];

/** @type {(livery: Livery, sign: Child) => Child} */
const unter = ({ coat, trim, hair }, sign) => [
  [rod("M-24 129V22", BROWN, 1.6), shape("M-24 6l2.4 9v2l7-3q3 6 0 12l-7-3h-4.8l-4-3 4-3v-2z", STEEL)],
  [rod("M-6 92L-9 123", trim, 6), rod("M5 92L7 108L4 123", WHITE, 6)],
  shape("M-5 123v6h-13q0-4 6-6zM0 123v6h14q0-4-7-6z", BROWN),
  [rod("M-13 60Q-17 73-22 67", trim, 6), rod("M13 60Q23 64 24.4 71", coat, 6)],
  shape("M-5 51L-14 56L-11 79L-15 96l5-3 5 4 5-4 5 4 5-4 5 3L11 79L14 56L5 51z", coat),
  shape("M0 51H5L14 56L11 79L15 96l-5-3-5 4-5-4z", trim),
  [shape("M-11.4 77h22.8v4.4h-22.8z", "#46301e"), [65, 71, 79.2].map((y) => disc(0, y, 1.6, GOLD))],
  [disc(-24, 66, 3.3, SKIN), disc(24.8, 75, 3.3, SKIN), shape("M-6 50L-11 56L-4 61L0 56L4 61L11 56L6 50z", WHITE)],
  // He stands a little shorter than his betters.
  place(0, 5, [
    shape("M-10 26Q-14 36-12 42H12Q14 36 10 26z", hair),
    HEAD,
    stroke("M-3 42.6q3 2.8 6 0", "#a32a24", 1.2),
    shape("M-11 28Q-11 14 2 14Q15 13 19 27Q13 26 10 23L11 28z", coat),
    [rod("M-10 28Q0 25 10 28", trim, 2.6), disc(19, 28.6, 2.3, GOLD)],
  ]),
  place(25, 90, sign, 1.05),
];

/** @type {Record<string, typeof king>} */
const COURTS = { K: king, Q: ober, J: unter };

/** @type {(rank: string, suit: string) => Child} */
export const court = (rank, suit) => COURTS[rank](LIVERIES[suit], SIGNS[suit]);
