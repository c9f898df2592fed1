// The shapes that explanations take in a sheet.

import { h } from "./dom.js";

/** @import { Child } from "./dom-types.js" */

/** @type {(title: string, ...points: (string | false | undefined)[]) => Child} */
export const passage = (title, ...points) => [
  h("h3", title),
  h(
    "ul.prose",
    points.map((point) => point && h("li", point)),
  ),
];

/** @param {Child[][]} rows A term and its meaning in each. */
export const pairs = (rows) =>
  h(
    "dl.pairs",
    rows.map(([term, meaning]) => [h("dt", term), h("dd", meaning)]),
  );
