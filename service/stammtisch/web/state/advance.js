// Brings a view forward by one event, so that the picture can follow at its own pace. It judges nothing: the
// legal moves always come from the service.

import { inOrder, without } from "../cards.js";

/** @import { DealtEvent, GameStartedEvent, KnownEvent, PlayedEvent, Seat, TableChangedEvent, View } from "openapi" */
/** @import { GameAnimation } from "../games/game.js" */

const OPEN_SEAT = {
  name: null,
  bot: null,
  card_count: 0,
  score: 0,
  away: false,
  sitting_out: false,
  leaving: false,
  ref: null,
  player: null,
  handed_over: false,
};

/**
 * The seat may be a new one at the end.
 * @type {(view: View, seat: number, fields: Partial<Seat>) => void}
 */
function setSeat(view, seat, fields) {
  view.seats[seat] = { ...OPEN_SEAT, ...view.seats[seat], seat, ...fields };
  view.played[seat] ??= [];
  view.open_seats = view.seats.filter((each) => each.name === null).map((each) => each.seat);
}

/** @type {(view: View, event: GameStartedEvent) => void} */
function start(view, { seats, options }) {
  const { you } = view;
  // An early start or a draw gives the seats other numbers.
  if (you !== null) view.you = seats.find(({ player }) => player === view.seats[you].player)?.seat ?? null;
  change(view, { seats, options, status: "playing", open_seats: [], played: seats.map(() => []) });
}

/** @type {(view: View, event: DealtEvent, ranks?: string[]) => void} */
function deal(view, { round, dealer, cards, card_counts }, ranks) {
  change(view, { round, dealer, phase: "play", hand: inOrder(cards, ranks), played: card_counts.map(() => []) });
  for (const seat of view.seats)
    change(seat, { card_count: card_counts[seat.seat], sitting_out: false, handed_over: false });
}

/** @type {(view: View, event: TableChangedEvent) => void} */
function changeTable(view, { settings, data: { changed, title, away_after, options } }) {
  change(view, { ...settings, title, away_after });
  if (changed.includes("options")) view.options = options;
}

/** @type {(view: View, event: PlayedEvent) => void} */
function putDown(view, { seat, cards }) {
  view.table.push({ seat, cards });
  view.played[seat].push(...cards);
  view.seats[seat].card_count -= cards.length;
  if (seat === view.you) view.hand = without(view.hand, cards);
}

/** @type {(view: View, scores: number[]) => void} */
function gatherCards(view, scores) {
  change(view, { hand: [], table: [] });
  for (const seat of view.seats) change(seat, { card_count: 0, score: scores[seat.seat], leaving: false });
}

/** @type {(animation: GameAnimation, view: View, event: KnownEvent) => void} */
function advanceCommon(animation, view, event) {
  switch (event.type) {
    case "seat_taken": {
      const { seat, name, bot, sitting_out, data } = event;
      return setSeat(view, seat, { name, bot, sitting_out, player: data.player });
    }
    case "player_left":
    case "player_removed":
      if (event.name === null) return setSeat(view, event.seat, OPEN_SEAT);
      return setSeat(view, event.seat, { name: event.name, bot: event.bot, leaving: event.leaving, away: false });
    case "seat_opened":
      return setSeat(view, event.seat, OPEN_SEAT);
    case "token_replaced": {
      const { player, handed_over } = event.data;
      return setSeat(view, event.seat, { name: event.name, bot: null, leaving: false, player, handed_over });
    }
    case "player_changed":
      return setSeat(view, event.seat, { name: event.name, bot: event.bot, player: event.data.player });
    case "seat_changed":
      return setSeat(view, event.seat, { name: event.name, away: event.away });
    case "table_changed":
      return changeTable(view, event);
    case "last_round_called":
      return change(view, { ending: true });
    case "game_restored":
      return change(view, { restored_at: event.at });
    case "game_started":
      return start(view, event);
    case "dealt":
      return deal(view, event, animation.ranks?.(view));
    case "played":
      return putDown(view, event);
    case "round_ended":
      view.last_round = event.result;
      return gatherCards(view, event.scores);
    case "game_ended":
      change(view, { end_reason: event.end_reason, winners: event.winners });
      change(view, { status: "finished", phase: "over", paused: false, finished_at: event.at });
      for (const seat of view.seats) seat.handed_over = false;
      return gatherCards(view, event.scores);
    case "rematch":
      return change(view, { next_game_id: event.next_game_id });
  }
}

/**
 * Object.assign, but a misspelt field or a wrong value is a type error.
 * @type {<T extends object>(target: T, fields: Partial<NoInfer<T>>) => void}
 */
export function change(target, fields) {
  Object.assign(target, fields);
}

/**
 * Changes `view` in place. An event's `turn` is true only after the last event of its change.
 * @type {(animation: GameAnimation, view: View, event: KnownEvent, endsChange: boolean) => void}
 */
export function advance(animation, view, event, endsChange) {
  // An event that keeps the version, such as more time on the clock, leaves the moves legal.
  if (event.version !== view.version) view.legal_moves = [];
  change(view, { version: event.version, last_event_id: event.id });
  view.turn = endsChange ? event.turn : null;
  view.turn_deadline = endsChange ? event.turn_deadline : null;
  animation.advance(view, event);
  advanceCommon(animation, view, event);
}
