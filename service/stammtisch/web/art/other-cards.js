// Draws a card of which the page knows only the code, such as RED_7, EXCUSE or 104, on a sheet of 100 by 140.

import { h } from "../ui/dom.js";
import { shape } from "./icons.js";

/** @import { Child } from "../ui/dom-types.js" */

/** @type {Record<string, string | undefined>} */
const COLOURS = {
  RED: "#be2322",
  ORANGE: "#b4540a",
  YELLOW: "#8f6c00",
  GREEN: "#2c7040",
  BLUE: "#27569c",
  PURPLE: "#70389a",
  BLACK: "#1e1b22",
};
const PAPER = "#fffdf7";
/** The width of a capital, as a share of its size. */
const LETTER = 0.72;

/** @param {Child} half */
export const bothWays = (half) => [h("g", half), h("g", { transform: "rotate(180 50 70)" }, half)];

/**
 * Centred, and narrowed if it would be wider than `room`.
 * @type {(text: string, x: number, y: number, size: number, room: number, fill?: string) => Child}
 */
export function lettering(text, x, y, size, room, fill = "currentColor") {
  const narrow = text.length * size * LETTER > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return h("text", { x, y, "font-size": size, "text-anchor": "middle", fill, ...narrow }, text);
}

/**
 * The index is the number, or else the start of the last word. Cards of one family, such as CUPS, share a colour.
 * @param {string} code
 */
function read(code) {
  const words = code.split("_").filter(Boolean);
  const main = words.findLast((word) => /\d/.test(word)) ?? words.at(-1) ?? code;
  const family = words.find((word) => word !== main) ?? "";
  const hue = [...(family || main.replace(/\d/g, ""))].reduce(
    (sum, each) => (sum * 31 + each.charCodeAt(0)) % 360,
    215,
  );
  const colour = words.map((word) => COLOURS[word]).find(Boolean) ?? `hsl(${hue} 55% 30%)`;
  return { words, family, colour, index: main.length > 3 ? main.slice(0, 2) : main };
}

/**
 * A longer name runs up the card, on one line or two.
 * @param {string[]} words
 */
function name(words) {
  const whole = words.join(" ");
  if (whole.length <= 3) return lettering(whole, 50, 82, 34, 42, PAPER);
  const half = whole.length > 9 ? Math.ceil(words.length / 2) : words.length;
  const lines = [words.slice(0, half).join(" "), words.slice(half).join(" ")].filter(Boolean);
  return h(
    "g",
    { transform: "rotate(-90 50 70)" },
    lines.map((line, at) => lettering(line, 50, 90 + at * 21 - lines.length * 10.5, 26, 106, PAPER)),
  );
}

/** @param {string} code */
export function otherFace(code) {
  const { words, colour, index } = read(code);
  const corner = lettering(index, 13.5, 25, 25, 22, colour);
  return [shape("M27 12h46v116H27z", colour, "#c9a85c"), name(words), bothWays(corner)];
}

/** @param {string} code */
export function otherSmallFace(code) {
  const { family, colour, index } = read(code);
  return [
    lettering(index, 50, 64, 64, 88, colour),
    shape("M8 80h84v52H8z", colour, "none"),
    lettering(family.slice(0, 2), 50, 125, 56, 76, PAPER),
  ];
}
