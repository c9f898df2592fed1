// The few colours and strokes that the whole deck shares, as a stencilled one would.

import { shape } from "../../../art/icons.js";
import { h } from "../../../ui/dom.js";

/** @import { Child } from "../../../ui/dom-types.js" */

export const [INK, WHITE, SKIN, STEEL] = ["#3a2410", "#fffaf0", "#f5d0a9", "#cdd6dc"];
export const [RED, GOLD, GREEN, BLUE, BROWN] = ["#d3302a", "#f4c430", "#2f8040", "#31609f", "#7a4a22"];

/** @type {(d: string, fill: string) => Child} */
export const wash = (d, fill) => h("path", { d, fill });

/** @type {(d: string, colour?: string, width?: number) => Child} */
export const stroke = (d, colour = INK, width = 0.9) => shape(d, "none", colour, width);

/**
 * A thick line with an outline: a limb, a shaft or a stem.
 * @type {(d: string, colour: string, width: number) => Child}
 */
export const rod = (d, colour, width) => [stroke(d, INK, width + 1.7), stroke(d, colour, width)];

/** @type {(cx: number, cy: number, r: number, fill: string) => Child} */
export const disc = (cx, cy, r, fill) => h("circle", { cx, cy, r, fill, stroke: INK, "stroke-width": 0.8 });

/** @type {(...half: Child[]) => Child} */
export const mirrored = (...half) => [half, h("g", { transform: "scale(-1 1)" }, half)];

/** @type {(x: number, y: number, drawing: Child, scale?: number, turn?: number) => Child} */
export function place(x, y, drawing, scale = 1, turn = 0) {
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${scale})`;
  return h("g", { transform, "stroke-linecap": "round", "stroke-linejoin": "round" }, drawing);
}
