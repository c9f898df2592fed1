// What only a game's log tells.

import { getEvents, MOST_EVENTS } from "../api/calls.js";

/** @import { View, Winner } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */

const FIRST_LOOK = 20;

/** @type {(view: View, isWanted: (event: TableEvent) => boolean) => Promise<TableEvent | undefined>} */
async function findLast({ id, last_event_id }, isWanted) {
  for (let end = last_event_id, count = FIRST_LOOK; end > 0; end -= count, count = MOST_EVENTS) {
    const found = (await getEvents(id, Math.max(0, end - count))).events.findLast(isWanted);
    if (found) return found;
  }
}

/**
 * A view has only the seats that the winners still hold.
 * @type {(view: View) => Promise<Winner[]>}
 */
export async function winnersOf(view) {
  const ended = await findLast(view, ({ type }) => type === "game_ended");
  return ended?.type === "game_ended" ? ended.data.players : [];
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
