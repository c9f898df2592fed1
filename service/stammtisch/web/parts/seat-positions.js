// Where each seat is round the table: yours at the bottom, and the rest clockwise at even distances.

import { required } from "../required.js";

/** @import { View } from "openapi" */
/** @import { Vars } from "../ui/dom-types.js" */

const STEPS = 720;

/**
 * Points of a rounded oval from -1 to 1, with the length of the rim up to each when it is `aspect` times as wide.
 * @param {number} aspect
 */
function rim(aspect) {
  /** @param {number} value */
  const square = (value) => Math.sign(value) * Math.abs(value) ** 0.62;
  /** @type {{ x: number, y: number, along: number }[]} */
  const points = [];
  for (let step = 0; step <= STEPS; step++) {
    const angle = (2 * Math.PI * step) / STEPS;
    const [x, y] = [square(-Math.sin(angle)), square(Math.cos(angle))];
    const last = points.at(-1);
    points.push({ x, y, along: last ? last.along + Math.hypot(aspect * (x - last.x), y - last.y) : 0 });
  }
  return points;
}

const [WIDE, TALL] = [rim(1.7), rim(0.9)];

/** Round the edge of a grid of five by three, where twelve seats keep apart on the smallest table. */
const RING_X = [0, -0.5, -1, -1, -1, -0.5, 0, 0.5, 1, 1, 1, 0.5];
const RING_Y = [1, 1, 1, 0, -1, -1, -1, -1, -1, 0, 1, 1];

/**
 * CSS variables for each shape of table. The style sheet picks the pair that fits the screen.
 * @type {(view: View, seat: number) => Vars}
 */
export function placeOf(view, seat) {
  const count = view.seats.length;
  const share = ((seat - (view.you ?? 0) + count) % count) / count;
  const [wide, tall] = [WIDE, TALL].map((points) =>
    required(points.find(({ along }) => along >= share * points[STEPS].along - 1e-6)),
  );
  const cell = Math.round(share * RING_X.length);
  return {
    "ring-x": RING_X[cell],
    "ring-y": RING_Y[cell],
    "wide-x": wide.x.toFixed(3),
    "wide-y": wide.y.toFixed(3),
    "tall-x": tall.x.toFixed(3),
    "tall-y": tall.y.toFixed(3),
  };
}
