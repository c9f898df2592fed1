// What only a game's log tells.

import { getEvents, MOST_EVENTS } from "../api/calls.js";

/** @import { Summary, View, Winner } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */

const FIRST_LOOK = 20;

/** @type {(game: Summary, isWanted: (event: TableEvent) => boolean) => Promise<TableEvent | undefined>} */
async function findLast({ id, last_event_id }, isWanted) {
  for (let end = last_event_id, count = FIRST_LOOK; end > 0; end -= count, count = MOST_EVENTS) {
    const found = (await getEvents(id, Math.max(0, end - count))).events.findLast(isWanted);
    if (found) return found;
  }
}

/**
 * A view has only the seats that the winners still hold.
 * @type {(view: Summary) => Promise<Winner[]>}
 */
export async function winnersOf(view) {
  const ended = await findLast(view, ({ type }) => type === "game_ended");
  return ended?.type === "game_ended" ? ended.data.players : [];
}

/**
 * A withdrawn token is not told why. It is the first event since then that took the seat.
 * @type {(game: string, held: import("./saved-keys.js").Held) => Promise<TableEvent | undefined>}
 */
export async function findLoss(game, { seat, player, at }) {
  for (let more = true; more; ) {
    const { events, has_more } = await getEvents(game, at);
    for (const event of events) {
      if (event.type === "game_started") seat = event.seats.findIndex((each) => each.player === player);
      const isTaken = ["player_left", "player_removed", "token_replaced"].includes(event.type);
      if (seat < 0 || (isTaken && "seat" in event && event.seat === seat)) return event;
    }
    [at, more] = [at + events.length, has_more];
  }
}

/**
 * Whether somebody else made the token with which this view was read. The seat's number may have changed since.
 * @param {View} view
 */
export async function tokenWasGiven(view) {
  const player = view.seats[view.you ?? -1]?.player;
  const made = await findLast(view, (event) =>
    event.type === "token_replaced"
      ? event.data.player === player || event.data.substitute?.player === player
      : event.type === "seat_taken" && event.data.player === player,
  );
  return made?.type === "token_replaced" && made.data.by !== made.seat;
}
