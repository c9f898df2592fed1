// A finished round as a row of scenes, one for each thing that happened, with all hands open.

import { inOrder, without } from "../cards.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";

/** @import { Card, KnownEvent, Options, View } from "openapi" */
/** @import { Deck } from "../art/deck.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Child } from "../ui/dom-types.js" */
/** @import { PastRound } from "./past-rounds.js" */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name As it was then.
 * @property {Card[]} hand
 * @property {Card[]} received Those of the hand that came with this step.
 * @property {string} [role] What the player is in this round.
 * @property {string} [note] How the player stands just now.
 */
/**
 * Cards that lie together on the table. Null is a card that was never shown.
 * @typedef {{ seat: number, label: string, cards: (Card | null)[], best?: boolean }} Pile
 */
/**
 * @typedef {object} Scene
 * @property {string} sentence
 * @property {number | null} actor The seat that the sentence is about.
 * @property {Player[]} players Those who were dealt in.
 * @property {Pile[]} table
 * @property {boolean} clears Whether the table is cleared before the next step.
 * @property {Child} [fact] What holds for all, until the game changes it.
 */
/**
 * What a game adds to a replay. It is called for each step, after played cards have gone from the hand to the table,
 * and changes the scene in place. A changed hand must be a new array.
 * @typedef {(scene: Scene, event: KnownEvent, round: PastRound & { options: Options, deck: Deck }) => void} GameReplay
 */

const NAME_ONE_SEAT = [
  "seat_taken",
  "seat_changed",
  "token_replaced",
  "player_left",
  "player_removed",
  "seat_opened",
  "player_changed",
];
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

/** @type {(scene: Scene, seat: number) => Player} */
export function playerAt({ players }, seat) {
  const player = players.find((each) => each.seat === seat);
  if (!player) throw new RangeError(`Seat ${seat} was not dealt in.`);
  return player;
}

/** @type {(seats: View["seats"], event: KnownEvent) => View["seats"]} */
function seatsAfter(seats, event) {
  if (event.type === "game_started") return event.seats;
  if (!NAME_ONE_SEAT.includes(event.type)) return seats;
  const { seat, name = null } = /** @type {{ seat: number, name?: string | null }} */ (event);
  // A bot that takes a seat over keeps the name of its person.
  const shown = event.type === "player_changed" && event.bot ? t("{name} (bot)", { name: name ?? "" }) : name;
  return Object.assign([...seats], { [seat]: { ...seats[seat], seat, name: shown } });
}

/** @type {(last: Scene, sentence: string, actor: number | null) => Scene} */
const sceneAfter = (last, sentence, actor) => ({
  sentence,
  actor,
  players: last.players.map((player) => ({ ...player, received: [] })),
  table: last.clears ? [] : last.table.map((pile) => ({ ...pile })),
  clears: false,
  fact: last.fact,
});

/** @type {(scene: Scene, seat: number, cards: Card[]) => void} */
function putDown(scene, seat, cards) {
  const player = playerAt(scene, seat);
  player.hand = without(player.hand, cards);
  scene.table.push({ seat, label: player.name, cards });
}

/** @type {(game: Game, view: View, round: PastRound) => Scene[]} */
export function scenesOf(game, view, round) {
  const ranks = game.animation?.ranks?.(view);
  const dealt = round.record.hands.map((hand, seat) => ({ seat, name: "", hand, received: [] }));
  const players = dealt.filter(({ hand }) => hand.length);
  // A seat that is given up can be taken again before the next deal, by somebody who had no part in this round.
  const stillThere = new Set(players.map(({ seat }) => seat));
  let seats = round.earlier.reduce(seatsAfter, []);
  /** @type {Scene} */
  let scene = { sentence: "", actor: null, players, table: [], clears: false };
  const scenes = [];

  for (const event of round.events) {
    const actor = "seat" in event ? event.seat : null;
    const isOutsider = NAME_ONE_SEAT.includes(event.type) && !stillThere.has(actor ?? -1);
    seats = seatsAfter(seats, event);
    for (const seat of stillThere) if (seats[seat].name === null) stillThere.delete(seat);
    if (isOutsider || BESIDE_THE_PLAY.includes(event.type)) continue;

    const then = { ...view, you: null, seats };
    scene = sceneAfter(scene, game.narrate?.(then, event) ?? event.narration ?? "", actor);
    for (const seat of stillThere) playerAt(scene, seat).name = fullNameOf(then, seat);
    // A game that the page does not know may call its plays anything.
    const move = round.record.moves.find(({ event_id }) => event_id === event.id);
    if (move?.cards.length && (event.type === "played" || !game.replay)) putDown(scene, move.seat, move.cards);
    if (event.type === "round_ended") scene.clears = true;
    game.replay?.(scene, event, { ...round, options: view.options, deck: game.deck });
    for (const player of scene.players) player.hand = inOrder(player.hand, ranks);
    if (scene.sentence) scenes.push(scene);
  }
  return scenes;
}
