// The four suit signs, each within 12 of the origin. They differ in outline, so that colour is never the only clue.

import { shape } from "../../../art/icons.js";
import { disc, GREEN, INK, mirrored, RED, rod, stroke, wash } from "./paint.js";

/** @import { Child } from "../../../ui/dom-types.js" */

/**
 * Takes the right half of an outline, and lights the sign from the left.
 * @type {(half: string, light: string, dark: string) => Child}
 */
const halved = (half, light, dark) => [mirrored(wash(half, light)), wash(half, dark), mirrored(stroke(half))];

/** @type {Record<string, Child>} */
export const SIGNS = {
  C: [
    rod("M0 8v2.6", GREEN, 1.4),
    halved("M0-11.4C1-10 5.6-10 5.6-3V2H0", "#e9a23b", "#b4531c"),
    halved("M0 0Q4 0 6.6-1C9.6 2 6.6 8.4 0 8.4", "#7d8f35", "#4d5f22"),
    mirrored(stroke("M0 2.4Q1.5 4.6 3 2.2Q5 4 6.4 1.4M0 6.2Q1.6 7 2 5Q4 6.2 4.8 4.2", "#ecdf9c", 0.7)),
  ],
  D: [
    stroke("M-1.7-7.8A2.1 2.1 0 1 1 1.7-7.8", INK, 1.3),
    halved("M0-7.8A9.4 9.4 0 0 1 0 11", "#ffdc4d", "#eeac1c"),
    shape("M-8.7-2Q0-4.4 8.7-2Q9.6 0 9.3 2.6Q0 .2-9.3 2.6Q-9.6 0-8.7-2z", RED, INK, 0.7),
    [-5.4, 0, 5.4].map((x) => stroke(`M${x} ${x ? -0.5 : -0.9}v0`, "#ffe98c", 1.6)),
    stroke("M0 6v4.6", INK, 1.4),
    disc(0, 5.6, 1.3, INK),
  ],
  H: [
    halved("M0-5.2C1.6-11.6 10.6-11 10.6-3.8C10.6 2 3.4 5.4 0 10.8", "#ec4438", "#b81d20"),
    stroke("M-8-4Q-7.8-6.8-5.2-7", "#ffc9b8", 1.2),
  ],
  S: [
    rod("M0 5v5.6", GREEN, 1.2),
    halved("M0-11.4C2-6.6 9.8-4 9.8 2.6C9.8 8.6 2.6 9.4 0 5.4", "#7fbf4a", "#23773a"),
    stroke("M0-2l-3-2.2M0 1.4l-6-3M0 4.6l-7-1.8", "#1d5a2c", 0.7),
    stroke("M0-2l3-2.2M0 1.4l6-3M0 4.6l7-1.8", "#a9d878", 0.7),
    stroke("M0-8V6", INK, 0.7),
  ],
};

/**
 * For the index: each has a contrast of 4.5 or more on cream.
 * @type {Record<string, string>}
 */
export const INKS = { C: "#4f2c10", D: "#855400", H: "#b41c1e", S: "#1a632e" };
