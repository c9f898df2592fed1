// Tables of scores, for a game to fill in.

import { ICONS } from "../art/icons.js";
import { t } from "../text/language.js";
import { namesOf } from "../text/names.js";
import { h } from "../ui/dom.js";
import { seatHue } from "./seats.js";

/** @import { View } from "openapi" */
/** @import { Child } from "../ui/dom-types.js" */

/** @type {(heads: Child[], rows: Child[]) => Child} */
export function scoreTable(heads, rows) {
  const headCells = heads.map((head) => h("th", { scope: "col" }, head));
  return h("table.scores", h("thead", h("tr", headCells)), h("tbody", rows));
}

/**
 * The row of one seat, or of partners. Before the names stands a dot in their `hue`, or the `mark`.
 * @type {(view: View, seats: number[], cells: Child[], looks?: { hue?: number, mark?: Child }) => Child}
 */
export function scoreRow(view, seats, cells, { hue = seatHue(seats[0]), mark } = {}) {
  const name = h("span.who", { vars: { hue } }, mark || h("i"), h("bdi", namesOf(view, seats)));
  return h(
    "tr",
    { is: { yours: seats.some((seat) => seat === view.you) } },
    h("th", { scope: "row" }, name),
    cells.map((cell) => h("td", cell)),
  );
}

/**
 * For the standings: the `mark` of a seat that has won the game.
 * @type {(view: View, seat: number) => Child}
 */
export const winnerMark = (view, seat) =>
  view.winners.includes(seat) && h("span.title", { role: "img", "aria-label": t("Winner") }, ICONS.winner);

/**
 * Without the open seats.
 * @param {View} view
 */
export const bestFirst = (view) => view.seats.filter(({ name }) => name !== null).sort((a, b) => b.score - a.score);
