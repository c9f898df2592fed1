// The table itself, for a game to lay its cards on.

import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { placeOf } from "./seat-positions.js";
import { seats } from "./seats.js";

/** @import { View } from "openapi" */
/** @import { SeatMarks } from "./seats.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** In degrees, so that cards lie as if thrown. */
export const TILTS = [-5, 4, -2, 7, -7, 2];

/**
 * Cards that have just been won stay for a moment, and then slide to the seat `sweptTo`.
 * @type {(view: View, kind: string, plays: Child, sweptTo?: number) => Child}
 */
export function tableCards(view, kind, plays, sweptTo) {
  const swept = sweptTo !== undefined;
  const props = { is: { swept }, vars: swept ? placeOf(view, sweptTo) : {}, "aria-label": t("Cards on the table") };
  return h(`ol.table-cards.placed.${kind}`, props, plays);
}

/** @param {View} view */
function headcount(view) {
  const seated = view.seats.filter(({ name, away }) => name !== null && !away).length;
  return h("p.headcount", h("b", t("{seated} of {seats}", { seated, seats: view.seats.length })), " ", t("seated"));
}

/**
 * @param {Session} session
 * @param {{ middle: Child, seatMarks?: (seat: number) => SeatMarks }} parts
 */
export function roundTable(session, { middle, seatMarks = () => ({}) }) {
  return h(
    "div.stage",
    h("div.tabletop", h("div.baize")),
    session.view.status === "waiting" ? headcount(session.view) : middle,
    seats(session, seatMarks),
  );
}
