// The table with its pile, or the duel in its place.

import { FRENCH } from "../../art/french.js";
import { placeOf } from "../../parts/seat-positions.js";
import { roundTable, TILTS, tableCards } from "../../parts/stage.js";
import { nameOf } from "../../text/names.js";
import { ordinal } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { duel } from "./duel.js";
import { titleBadge } from "./icons.js";
import { revolutionMarker } from "./revolution.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../../games/game.js" */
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
      h("span.set", cards.map(FRENCH.card)),
      h("span.by", h("bdi", nameOf(view, seat))),
    ),
  );
  return tableCards(view, "pile", drawn.slice(-PLAYS_SHOWN), sweptTo);
}

/** @type {(view: View, seat: number) => SeatMarks} */
function seatMarks(view, seat) {
  const { name, sitting_out } = view.seats[seat];
  // Until the next deal, the round's lists can still name a seat whose player has gone.
  if (name === null || sitting_out) return {};
  const { out, passed } = sectionOf(view);
  const place = out.indexOf(seat) + 1;
  const tag = place ? t("Out {place}", { place: ordinal(place) }) : passed.includes(seat) && t("Passed");
  return { tag, badge: titleBadge(view, seat) };
}

/** @type {Game["stage"]} */
export function stage(session) {
  const { view } = session;
  if (view.phase.startsWith("duel")) return h("div.stage.duelling", duel(session));
  return roundTable(session, {
    middle: view.phase === "play" && [pile(session), revolutionMarker(view)],
    seatMarks: (seat) => seatMarks(view, seat),
  });
}
