// The two duellists, each with a high forehead to hold a card.

import { shape } from "../../art/icons.js";
import { h } from "../../ui/dom.js";

/** @import { Child } from "../../ui/dom-types.js" */

/** @typedef {"king" | "peasant"} Role */

/** @type {(d: string, fill: string) => Child} */
const part = (d, fill) => shape(d, fill, "#2b180a", 2.5);
/** @type {(cx: number, cy: number, r: number, fill: string) => Child} */
const dot = (cx, cy, r, fill) => h("circle", { cx, cy, r, fill });

/** @type {Record<"wary" | "glad" | "glum", [string, string]>} */
const MOUTHS = {
  wary: ["M88 196q12 3 24-2", "none"],
  glad: ["M83 191q17 5 34 0-3 16-17 16t-17-16z", "#8a2420"],
  glum: ["M87 202q13-12 26 0", "none"],
};

/** @type {Record<Role, { body: Child, beard?: Child, hat: Child }>} */
const COSTUMES = {
  king: {
    body: [
      part("M8 260q2-48 62-54h60q60 6 62 54z", "#9c2428"),
      part("M34 220q14-12 40-15h52q26 3 40 15-20 30-66 22-46 8-66-22z", "#f7f0df"),
      [
        [54, 222],
        [74, 232],
        [126, 232],
        [146, 222],
      ].map(([x, y]) => dot(x, y, 3, "#2b180a")),
      part("M46 104q-20 50-4 84h116q16-34-4-84z", "#ded7c6"),
    ],
    beard: part("M49 166q14 22 32 18 19-8 38 0 18 4 32-18 0 54-51 68-51-14-51-68z", "#ece6d6"),
    hat: [
      part("M42 108L24 40l32 26 14-42 30 30 30-30 14 42 32-26-18 68q-58-14-116 0z", "#f0bd38"),
      part("M42 108l-4-16q62-15 124 0l-4 16q-58-14-116 0z", "#c78f1c"),
      [
        [24, 38],
        [70, 22],
        [130, 22],
        [176, 38],
      ].map(([x, y]) => dot(x, y, 6, "#d8433a")),
    ],
  },
  peasant: {
    body: [
      part("M8 260q2-48 62-54h60q60 6 62 54z", "#d9caa3"),
      part("M38 260l6-44 26-10 14 54zM162 260l-6-44-26-10-14 54z", "#55703c"),
      part("M70 206h60l-30 38z", "#c2452f"),
      part("M46 104l-14 34 10-3-4 22h124l-4-22 10 3-14-34z", "#8a5424"),
    ],
    hat: [
      part("M4 106q96-56 192 0-22 16-46 6-50-14-100 0-24 10-46-6z", "#d9b45f"),
      part("M48 90q2-58 52-58t52 58q-52-14-104 0z", "#e8cb80"),
      part("M48 90l2-14q50-14 100 0l2 14q-52-14-104 0z", "#55703c"),
    ],
  },
};

/**
 * Each eyes the other's card.
 * @type {(role: Role, mood: keyof typeof MOUTHS, gaze: number) => Child}
 */
export function portrait(role, mood, gaze) {
  const { body, beard, hat } = COSTUMES[role];
  /** @param {number} x */
  const eye = (x) => [
    part(`M${x - 11} 156a11 10 0 1 0 22 0a11 10 0 1 0-22 0`, "#fff"),
    dot(x + 4 * gaze, 154, 5, "#2b180a"),
  ];
  return h(
    "svg.portrait",
    { viewBox: "0 0 200 260", "aria-hidden": true },
    body,
    part("M48 96h104v62q0 60-52 60t-52-60z", "#f2c79d"),
    [63, 137].map((x) => dot(x, 175, 9, "#ec9d80")),
    beard,
    [77, 123].map(eye),
    part("M96 164q-9 16 4 16t4-16", "#eeb086"),
    part(...MOUTHS[mood]),
    hat,
  );
}
