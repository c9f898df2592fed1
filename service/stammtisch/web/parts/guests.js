// Who is at the table, and what a host can do about each.

import { changingSeat, vacating } from "../state/changes.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { botLevels, dotted } from "../text/words.js";
import { confirmThen } from "../ui/app.js";
import { h } from "../ui/dom.js";
import { openHandOver } from "./hand-over.js";
import { afterwards } from "./own-seat.js";
import { onlineWord, seatState } from "./seats.js";

/** @import { Seat } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @type {(session: Session, seat: Seat) => Child} */
function hostButtons(session, seat) {
  const { view } = session;
  const name = fullNameOf(view, seat.seat);
  /** @type {(text: string, label: string, onclick: () => unknown) => Child} */
  const button = (text, label, onclick) => h("button", { key: text, "aria-label": label, onclick }, text);
  const removal = t("Remove {name}", { name });
  const mayReturn = !seat.bot && !view.public && (view.status === "waiting" || view.options.drop_in);
  const advice = mayReturn ? ` ${t("The present invite link would let them back in.")}` : "";
  const remove = () => confirmThen(removal, afterwards(view, seat) + advice, vacating(session, seat.seat));
  const canGo = !seat.bot || view.status === "waiting" || (view.options.drop_in && !seat.leaving);
  return h(
    "span.row",
    !seat.bot &&
      !seat.away &&
      button(t("Mark away"), t("Mark away: {name}", { name }), changingSeat(session, seat.seat, { away: true })),
    button(t("Hand over"), t("Hand over the seat of {name}", { name }), () => openHandOver(session, seat)),
    canGo && button(t("Remove"), removal, remove),
  );
}

/** @type {(session: Session, seat: Seat) => Child} */
function row(session, seat) {
  const { view, mayHost } = session;
  const isYou = seat.seat === view.you;
  const facts = dotted(
    isYou && t("You"),
    seat.bot ? t("Bot ({level})", { level: botLevels()[seat.bot] ?? seat.bot }) : onlineWord(session, seat),
    seatState(seat),
  );
  return h(
    "li",
    { key: `${seat.seat} ${seat.name}` },
    h("span.name", h("bdi", fullNameOf(view, seat.seat)), " ", h("small", facts)),
    mayHost && !isYou && view.status !== "finished" && hostButtons(session, seat),
  );
}

/** @param {Session} session */
export function guests(session) {
  const { watchers: count } = session.presence;
  const seated = session.view.seats.filter(({ name }) => name !== null);
  return [
    h(
      "ul.guests",
      seated.map((seat) => row(session, seat)),
    ),
    count > 0 && h("p", h("small", t("{count:one=One person is|other={count} people are} watching.", { count }))),
  ];
}
