// The summary of the round before, with those who played it. Their seats may have changed hands since.

import { redraw, seeThrough } from "../ui/app.js";

/** @import { RecordedRound } from "openapi" */
/** @import { Session } from "../state/session.js" */

/** @type {WeakMap<Session, { round: number, record?: RecordedRound }>} */
const asked = new WeakMap();

/** @type {(session: Session, round: number) => Promise<void>} */
async function read(session, round) {
  const wanted = { round };
  asked.set(session, wanted);
  Object.assign(wanted, { record: await session.pastRounds.recordOf(round) });
  redraw();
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
