// The picture between two views. One move can bring many events, and each is shown by itself.
//
// It follows only the cards and the points. All else waits for the next view, which puts any mistake right.

import { inOrder, without } from "../cards.js";
import { changesHands } from "./changes.js";

/** @import { View } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */
/** @import { GameAnimation } from "../games/game.js" */

/**
 * Object.assign, but a misspelt field or a wrong value is a type error.
 * @type {<T extends object>(target: T, fields: Partial<NoInfer<T>>) => void}
 */
export function change(target, fields) {
  Object.assign(target, fields);
}

/**
 * Seats people as in the view to come, with the cards and points that have been shown so far.
 * @type {(view: View, next: View) => void}
 */
function reseat(view, { seats, you, options }) {
  view.played = seats.map(({ seat }) => view.played[seat] ?? []);
  view.seats = seats.map((holder) => {
    const { card_count = 0, score = 0 } = view.seats[holder.seat] ?? {};
    return { ...holder, card_count, score };
  });
  change(view, { you, options });
  if (you !== null && seats[you].handed_over) view.hand = [];
}

/**
 * A copy of `before` after an event on the way to `next`. Nobody is on turn in it.
 * @type {(animation: GameAnimation, before: View, event: TableEvent, next: View) => View}
 */
export function advance(animation, before, event, next) {
  const isOutOfPlay = event.type === "game_ended" || before.status === "finished" || next.status === "waiting";
  // A key that has left and come back can be in another seat, whose hand no event tells.
  const hasMoved = before.status === "playing" && before.you !== next.you;
  if (isOutOfPlay || hasMoved || before === next) return next;
  const view = structuredClone(before);
  change(view, { version: next.version, last_event_id: event.id, turn: null, turn_deadline: null, legal_moves: [] });
  if (changesHands(event) || event.type === "seat_changed" || event.type === "dealt") reseat(view, next);
  animation.advance(view, event);
  switch (event.type) {
    case "seat_opened":
      view.seats[event.seat].score = 0;
      break;
    case "dealt":
      change(view, { status: "playing", phase: "play", round: event.round, dealer: event.dealer });
      change(view, { hand: inOrder(event.cards, animation.ranks?.(view)), played: view.seats.map(() => []) });
      for (const seat of view.seats) seat.card_count = event.card_counts[seat.seat] ?? 0;
      break;
    case "played":
      view.table.push({ seat: event.seat, cards: event.cards });
      view.played[event.seat].push(...event.cards);
      view.seats[event.seat].card_count -= event.cards.length;
      if (event.seat === view.you) view.hand = without(view.hand, event.cards);
      break;
    case "round_ended":
      change(view, { hand: [], table: [], last_round: event.result });
      for (const seat of view.seats) change(seat, { card_count: 0, score: event.scores[seat.seat] ?? 0 });
  }
  return view;
}
