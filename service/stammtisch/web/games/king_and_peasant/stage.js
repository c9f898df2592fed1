// The table with its pile, or the duel in its place.

import { card } from "../../art/card.js";
import { placeOf } from "../../parts/seat-positions.js";
import { announcement, roundTable, TILTS, tableCards } from "../../parts/stage.js";
import { nameOf, ordinal } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { duel } from "./duel.js";
import { exchange, ownExchangeIn } from "./exchange.js";
import { titleBadge } from "./icons.js";
import { sectionOf } from "./section.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../game.js" */
/** @import { SeatMarks } from "../../parts/seats.js" */
/** @import { Session } from "../../state/session.js" */

const PLAYS_SHOWN = 4;

/** @param {Session} session */
function pile({ view, currentEvent }) {
  const sweptTo = currentEvent?.type === "table_cleared" ? currentEvent.seat : undefined;
  const plays = sweptTo === undefined ? view.table : sectionOf(view).last_table;
  const drawn = plays.map(({ seat, cards }, at, { length }) =>
    h(
      "li.play.placed",
      {
        key: `${seat} ${cards}`,
        vars: { ...placeOf(view, seat), tilt: TILTS[at % TILTS.length], depth: length - 1 - at, count: cards.length },
        is: { beaten: at < length - 1 },
      },
      h("span.set", cards.map(card)),
      h("span.by", h("bdi", nameOf(view, seat))),
    ),
  );
  return tableCards(view, "pile", drawn.slice(-PLAYS_SHOWN), sweptTo);
}

/** @type {(view: View, seat: number) => SeatMarks} */
function seatMarks(view, seat) {
  const { out, passed } = sectionOf(view);
  const tag = out.includes(seat) ? `Out ${ordinal(out.indexOf(seat) + 1)}` : passed.includes(seat) && "Pass";
  return { tag, badge: titleBadge(view, seat) };
}

/** @type {Game["stage"]} */
export function stage(session) {
  const { view, currentEvent } = session;
  if (view.phase.startsWith("duel")) return h("div.stage.duelling", duel(session));
  const exchanged = ownExchangeIn(currentEvent);
  return roundTable(session, {
    middle: view.phase === "play" && pile(session),
    seatMarks: (seat) => seatMarks(view, seat),
    above: exchanged && announcement(session, "The exchange", exchange(view, exchanged)),
  });
}
