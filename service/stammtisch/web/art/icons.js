// Small pictures. They are decoration: the words beside them carry the meaning.

import { h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom-types.js" */

/** @param {string} d */
export const line = (d) => h("path", { d, fill: "none", stroke: "currentColor", "stroke-width": 1.8 });

/** @type {(d: string, fill: string, stroke?: string, width?: number) => Child} */
export const shape = (d, fill, stroke = "#3a2410", width = 1) => h("path", { d, fill, stroke, "stroke-width": width });

/**
 * On a sheet of 24 by 24.
 * @param {Child[]} strokes
 */
export const icon = (...strokes) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, strokes);

export const ICONS = {
  close: icon(line("M6 6l12 12M18 6L6 18")),
  menu: icon(line("M4 7h16M4 12h16M4 17h16")),
  back: icon(line("M4 5v5h5M4.5 10A8 8 0 1 1 5 16")),
  book: icon(line("M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14")),
  tally: icon(line("M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8")),
  talk: icon(line("M4 5h16v11h-9l-5 4v-4H4z")),
  history: icon(line("M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l4 2")),
  winner: icon(shape("M4 20L2 7l6 5 4-8 4 8 6-5-2 13z", "#f4c542"), shape("M4 17h16v3H4z", "#c8372d")),
  bot: icon(line("M5 9h14v10H5zM12 9V4M9 13v2M15 13v2M2 13v3M22 13v3")),
};
