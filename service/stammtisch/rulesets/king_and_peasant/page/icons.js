// The signs of the titles, and the drinks.

import { icon, line, shape } from "../../art/icons.js";
import { winnerMark } from "../../parts/score-table.js";
import { h } from "../../ui/dom.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Child } from "../../ui/dom-types.js" */

/** @type {(points: string, band: string) => Child} */
const crown = (points, band) => icon(shape("M4 20L2 7l6 5 4-8 4 8 6-5-2 13z", points), shape("M4 17h16v3H4z", band));
/** @type {(brim: string, top: string) => Child} */
const hat = (brim, top) =>
  icon(shape("M1 17q11-6 22 0-11 7-22 0z", brim), shape("M6 16q0-10 6-10t6 10q-6 2-12 0z", top));

export const CROWN = crown("#f4c542", "#c8372d");

const TITLE_SIGNS = [CROWN, hat("#d8b56a", "#e8cb88"), crown("#d5dade", "#6c7a86"), hat("#9aa4ab", "#d5dade")];

export const DRINKS = {
  sip: icon(
    line("M17 10h4v8h-4"),
    shape("M4 7h13v15H4z", "#e9a526"),
    shape("M4 9a3 3 0 0 1 1-6q5-3 10 0a3 3 0 0 1 2 6z", "#fff6e0"),
  ),
  shot: icon(shape("M5 5h14l-2 17H7z", "#dcebe8"), shape("M7 10h10l-1.2 8H8.2z", "#c9692a", "none")),
};

/**
 * Once the game is over the crown is the winners’, whoever was King last.
 * @type {(view: View, seat: number) => Child}
 */
export function titleBadge(view, seat) {
  if (view.status === "finished") return winnerMark(view, seat);
  const { king, peasant, vice_king, vice_peasant } = sectionOf(view);
  const at = [king, peasant, vice_king, vice_peasant].indexOf(seat);
  const label = [t("King"), t("Peasant"), t("Vice King"), t("Vice Peasant")][at];
  return label && h("span.title", { role: "img", "aria-label": label, title: label }, TITLE_SIGNS[at]);
}
