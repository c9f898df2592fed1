// Changes to the table and its seats, each tied to what the player saw when choosing it.
//
// Any move raises the version, so a stale one alone is no reason to give up. The change is sent again with the newer
// version, unless an event in between has taken its point away.

import * as calls from "../api/calls.js";
import { nullIf } from "../api/problems.js";
import { Problem } from "../client.js";
import { t } from "../text/language.js";

/** @import { SeatChange, SeatToken, TableChange, View } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */
/** @import { At } from "../api/calls.js" */
/** @import { Token } from "../api/service.js" */

/** @typedef {{ view: View, latest?: View, events: TableEvent[], token: Token, catchUp?: () => void }} Seen Such as a session. */

const ATTEMPTS = 10;
const NEW_HOLDER = ["seat_taken", "player_left", "player_removed", "seat_opened", "token_replaced", "player_changed"];

/**
 * The start counts too, since it can renumber the seats.
 * @type {(event: TableEvent, seat?: number) => boolean}
 */
export const changesHands = (event, seat) =>
  event.type === "game_started" ||
  (NEW_HOLDER.includes(event.type) && (seat === undefined || ("seat" in event && event.seat === seat)));

/**
 * Notes what is on the screen now. The function that it returns makes the change.
 * @template Reply
 * @param {Seen} seen
 * @param {(at: At) => Promise<Reply>} write
 * @param {(event: TableEvent) => boolean} spoils
 */
function prepare(seen, write, spoils = () => false) {
  const { id, last_event_id: seenId } = seen.view;
  return async () => {
    let { version, last_event_id: lastId } = seen.latest ?? seen.view;
    let news = seen.events.filter((event) => event.id > seenId);
    for (let attempt = 0; attempt < ATTEMPTS && !news.some(spoils); attempt++) {
      const reply = await write({ id, token: seen.token, version }).catch(nullIf("stale_version"));
      if (reply) {
        seen.catchUp?.();
        return reply;
      }
      const { events } = await calls.getEvents(id, lastId);
      ({ version, id: lastId } = events.at(-1) ?? { version, id: lastId });
      news = events;
    }
    const detail = t("The table has changed meanwhile, so nothing was done. Look again.");
    throw new Problem(409, { code: "stale_version", detail });
  };
}

/** @type {<Reply>(seen: Seen, seat: number, write: (at: At, seat: number) => Promise<Reply>) => () => Promise<Reply>} */
const forSeat = (seen, seat, write) =>
  prepare(
    seen,
    (at) => write(at, seat),
    (event) => changesHands(event, seat),
  );

/**
 * @param {Seen} seen
 * @param {number} seat
 */
export const vacating = (seen, seat) => forSeat(seen, seat, calls.vacateSeat);

/** @type {(seen: Seen, seat: number, token: string) => () => Promise<SeatToken>} */
export const replacingToken = (seen, seat, token) =>
  forSeat(seen, seat, (at) => calls.replaceToken(at, seat, { token }));

/** @type {(seen: Seen, seat: number, substitute?: string) => () => Promise<SeatToken>} */
export const handingOver = (seen, seat, name) => forSeat(seen, seat, (at) => calls.replaceToken(at, seat, { name }));

/** @type {(seen: Seen, seat: number, change: SeatChange) => () => Promise<unknown>} */
export const changingSeat = (seen, seat, change) => forSeat(seen, seat, (at) => calls.changeSeat(at, seat, change));

/** @type {(seen: Seen, change: TableChange) => () => Promise<unknown>} */
export const changingTable = (seen, change) => prepare(seen, (at) => calls.changeTable(at, change));

/** @param {Seen} seen */
export const starting = (seen) =>
  prepare(seen, calls.startGame, (event) => changesHands(event) || (event.type === "seat_changed" && event.away));

/**
 * Calling the last round means the one in play, and between rounds it ends the game. So it holds only for what was seen.
 * @type {(seen: Seen, afterRound: boolean) => () => Promise<unknown>}
 */
export const ending = (seen, afterRound) =>
  prepare(
    seen,
    (at) => calls.endGame(at, afterRound),
    ({ type }) => afterRound && (type === "round_ended" || type === "dealt"),
  );
