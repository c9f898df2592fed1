// A finished round as a row of scenes, one for each thing that happened. The service's frames say how the cards lay.

import { without } from "../cards.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";

/** @import { Card, View } from "openapi" */
/** @import { Frame, TableEvent } from "../api/events.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Child } from "../ui/dom-types.js" */
/** @import { PastRound } from "./past-rounds.js" */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name As it was then.
 * @property {Card[]} hand
 * @property {Card[]} [received] Those of the hand that came with this step.
 * @property {string} [role] What the player is in this round.
 * @property {string} [note] How the player stands just now.
 */
/**
 * Cards that lie together on the table. Null is a card that was never shown.
 * @typedef {{ label: string, cards: (Card | null)[], best?: boolean }} Pile
 */
/**
 * @typedef {object} Scene
 * @property {string} sentence
 * @property {number | null} actor The seat that the sentence is about.
 * @property {Player[]} players Those who were dealt in.
 * @property {Pile[]} table
 * @property {Child} [fact] What holds for all just now.
 */
/**
 * @typedef {object} Moment
 * @property {View} view The present one, with the names of that time and nobody as `you`.
 * @property {TableEvent} event
 * @property {Frame} frame The one that tells of the event. After the round's end it is the last.
 * @property {Frame} before The one before that, or at the deal the same.
 * @property {PastRound} round
 * @property {(seat: number) => string} nameAt
 */
/**
 * What a game adds to a scene that has the frame's hands and table. It changes the scene in place.
 * @typedef {(scene: Scene, moment: Moment) => void} GameReplay
 */

const TABLE_NEWS = ["seat_taken", "seat_changed", "player_left", "player_removed", "seat_opened", "game_restored"];
const BESIDE_THE_PLAY = [
  "message",
  "table_changed",
  "clock_extended",
  "invite_replaced",
  "token_replaced",
  "host_token_replaced",
  "player_changed",
  "last_round_called",
  "game_ended",
  "rematch",
];

/** @param {TableEvent} event */
const seatOf = (event) => ("seat" in event ? event.seat : null);

/** @param {TableEvent} event */
const emptiesSeat = (event) =>
  event.type === "seat_opened" ||
  ((event.type === "player_left" || event.type === "player_removed") && event.name === null);

/**
 * A frame shows nothing of a move that clears the table or ends the round, so that is laid onto the frame before.
 * @type {(frame: Frame, before?: Frame) => Frame}
 */
function beforeClearing(frame, before) {
  if (!before || frame.table.length) return frame;
  const move = frame.events.find((event) => "timed_out" in event);
  // Cards that only change hands are not laid down.
  const isLaid = move && "cards" in move && move.cards.length && frame.hands.flat().length < before.hands.flat().length;
  const left = before.hands.map((hand, seat) => (isLaid && seat === move.seat ? without(hand, move.cards) : hand));
  return {
    ...frame,
    hands: frame.turn === null ? left : frame.hands,
    table: isLaid ? [...before.table, move] : before.table,
  };
}

/** @type {(game: Game, then: View, event: TableEvent, frame: Frame) => string} */
function sentenceOf(game, then, event, { secrets }) {
  // Where the service has no words, the game's own are for what one seat saw.
  const told = event.narration ? [] : secrets.filter((secret) => secret.event.id === event.id);
  const seen = told.length ? told.map(({ seat, event }) => ({ seat, ...event })) : [event];
  return seen.map((each) => game.narrate?.(then, each) ?? event.narration).join(" ");
}

/** @type {(game: Game, view: View, round: PastRound) => Scene[]} */
export function scenesOf(game, view, round) {
  const frames = round.frames.map((frame, at) => beforeClearing(frame, round.frames[at - 1]));
  frames.push({ ...frames[frames.length - 1], events: round.afterwards, table: [] });
  const { hands } = frames[0];
  // A game may begin with no cards in any hand.
  const dealtIn = [...hands.keys()].filter((seat) => hands[seat].length || !hands.flat().length);
  // A seat that is given up can be taken again before the next deal, by somebody who had no part in this round.
  const stillThere = new Set(dealtIn);
  /** @type {Scene[]} */
  const scenes = [];

  for (const [at, frame] of frames.entries()) {
    const seats = frame.names.map((name, seat) => ({
      ...view.seats[seat],
      name: frame.taken_over.includes(seat) ? t("{name} (bot)", { name: name ?? "" }) : name,
    }));
    const then = { ...view, you: null, seats };
    const nameAt = (/** @type {number} */ seat) => fullNameOf(then, seat);

    for (const event of frame.events) {
      const actor = seatOf(event);
      if (BESIDE_THE_PLAY.includes(event.type) || (actor !== null && !stillThere.has(actor))) continue;
      if (actor !== null && emptiesSeat(event)) stillThere.delete(actor);
      if (event.type === "seat_changed") seats[event.seat].name = event.name;

      const sentence = sentenceOf(game, then, event, frame);
      const last = scenes.at(-1);
      if (last && TABLE_NEWS.includes(event.type)) {
        // It came between two moves, so the cards lie as the first of them left them.
        const players = last.players.map((player) => ({ ...player, name: nameAt(player.seat) }));
        scenes.push({ ...last, sentence, actor, players });
        continue;
      }
      const players = dealtIn.map((seat) => ({ seat, name: nameAt(seat), hand: frame.hands[seat] }));
      const table = frame.table.map(({ seat, cards }) => ({ label: nameAt(seat), cards }));
      const scene = { sentence, actor, players, table };
      game.replay?.(scene, { view: then, event, frame, before: frames[at - 1] ?? frame, round, nameAt });
      if (sentence) scenes.push(scene);
    }
  }
  return scenes;
}
