// The players round the table.

import { ICONS } from "../art/icons.js";
import { t } from "../text/language.js";
import { fullNameOf, hasNamesake } from "../text/names.js";
import { cardCount } from "../text/words.js";
import { h } from "../ui/dom.js";
import { clock } from "./clock.js";
import { placeOf } from "./seat-positions.js";
import { bubble } from "./talk.js";

/** @import { Seat, View } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/**
 * What a game adds to a seat.
 * @typedef {object} SeatMarks
 * @property {number} [hue]
 * @property {string | false} [tag] A word above the seat, until the game is over.
 * @property {Child} [badge] Read out after the name.
 * @property {Child} [openCards] Read out after the count of cards.
 */

/** @param {number} seat */
export const seatHue = (seat) => (205 + seat * 137) % 360;

/** @param {Seat} seat */
export const seatState = ({ away, sitting_out, leaving }) =>
  (away && t("Away")) || (sitting_out && t("Sitting out")) || (leaving && t("Leaving"));

/** @type {(session: Session, seat: Seat) => boolean | undefined} */
const isOnline = ({ view, presence }, { seat, name, bot }) =>
  bot || name === null || seat === view.you ? undefined : presence.isOnline(seat);

/**
 * Only for other people, and once it is known.
 * @type {(session: Session, seat: Seat) => string | false}
 */
export function onlineWord(session, seat) {
  const online = isOnline(session, seat);
  return online !== undefined && (online ? t("online") : t("offline"));
}

/** @type {(view: View, seat: Seat, marks: SeatMarks) => string | false} */
function tagOf(view, seat, marks) {
  if (view.status === "finished") return view.winners.includes(seat.seat) && t("Winner");
  return seatState(seat) || marks.tag || (view.status === "waiting" && seat.seat === view.you && t("You"));
}

/** @type {(view: View, seat: Seat) => Child} */
function plate(view, { seat, name, bot }) {
  return h(
    "span.plate",
    { title: name && fullNameOf(view, seat) },
    bot && ICONS.bot,
    h("bdi", name ?? t("Free")),
    hasNamesake(view, seat) && h("span.number", { role: "img", "aria-label": t("Seat {seat}", { seat }) }, `(${seat})`),
    bot && h("span.unseen", t("(bot)")),
  );
}

/** @type {(session: Session, holder: Seat, marks: SeatMarks) => Child} */
function place(session, holder, marks) {
  const { view } = session;
  const { seat, name, card_count, away, sitting_out } = holder;
  const [onTurn, tag, online] = [view.turn === seat, tagOf(view, holder, marks), onlineWord(session, holder)];
  return h(
    "li.seat.placed",
    {
      key: seat,
      is: { open: name === null, "on-turn": onTurn, yours: seat === view.you, resting: away || sitting_out },
      vars: { ...placeOf(view, seat), hue: marks.hue ?? seatHue(seat) },
    },
    h("span.coaster", { "aria-hidden": true }, name && [...name.trim()][0]?.toUpperCase()),
    plate(view, holder),
    online &&
      h("span.lamp", { role: "img", "aria-label": online, title: online, is: { lit: isOnline(session, holder) } }),
    marks.badge,
    card_count > 0 && h("span.held", { role: "img", "aria-label": cardCount(card_count) }, card_count),
    marks.openCards,
    clock(view, seat) ?? (tag && h("span.tag", { key: tag }, tag)),
    onTurn && h("span.unseen", t("on turn")),
  );
}

/** @type {(session: Session, marksOf: (seat: number) => SeatMarks) => Child} */
export function seats(session, marksOf) {
  const { view } = session;
  return [
    h(
      "ol",
      { "aria-label": t("Seats") },
      view.seats.map((seat) => place(session, seat, marksOf(seat.seat))),
    ),
    view.seats.map(({ seat }) => bubble(session, seat, placeOf(view, seat))),
  ];
}
