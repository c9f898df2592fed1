// The summary of the round before, with those who played it. Their seats may have changed hands since.

import { getRecord } from "../api/calls.js";
import { redraw, seeThrough } from "../ui/app.js";

/** @import { RecordedRound } from "openapi" */
/** @import { Session } from "../state/session.js" */

/** @typedef {{ round: number, cursor?: string, record?: RecordedRound }} Reading The next one goes on from its page. */

/** @type {WeakMap<Session, Reading>} */
const asked = new WeakMap();

/** @type {(session: Session, round: number) => Promise<void>} */
async function read(session, round) {
  /** @type {Reading} */
  const reading = { round, cursor: asked.get(session)?.cursor };
  asked.set(session, reading);
  for (;;) {
    const { rounds, next_cursor } = await getRecord(session.view.id, reading.cursor);
    reading.record = rounds.find((each) => each.round === round);
    if (reading.record || !next_cursor) return redraw();
    reading.cursor = next_cursor;
  }
}

/**
 * Drawing it for the first time reads the record.
 * @param {Session} session
 */
export function lastRound(session) {
  const { game, view } = session;
  if (!view.last_round) return null;
  if (asked.get(session)?.round !== view.last_round.round) seeThrough(read(session, view.last_round.round));
  const record = asked.get(session)?.record;
  return record && game.roundSummary(session.credited(view, record.players), view.last_round);
}
