// One tab's stay at one table: the view as far as it has been shown, the events behind it, and the player's moves.

import * as calls from "../api/calls.js";
import { asProblem, Problem } from "../api/request.js";
import { EventStream } from "../api/stream.js";
import { advance } from "./advance.js";
import { Announcements } from "./announcements.js";
import { changesHands } from "./changes.js";
import { buryInvite, workingInvite } from "./invites.js";
import { winnersOf } from "./log.js";
import { Pacer } from "./pacer.js";
import { PastRounds } from "./past-rounds.js";
import { Presence } from "./presence.js";
import { remember } from "./saved-keys.js";
import { idsOf, Selection } from "./selection.js";
import { Standings } from "./standings.js";
import { Talk } from "./talk.js";

/** @import { Card, KnownEvent, LegalMove, Message, RoundPlayer, View, Winner } from "openapi" */
/** @import { Repeats } from "../api/request.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Keys } from "./saved-keys.js" */

/** @typedef {{ onChange: () => void, onRefusal: (problem: Problem) => void }} SessionListener */

const EVENTS_KEPT = 1000;
const ECHO_MS = 2500;

export class Session {
  /**
   * The latest events, oldest first. The picture may not have reached the last of them yet.
   * @type {KnownEvent[]}
   */
  events = [];
  /**
   * The event being shown just now, if any.
   * @type {KnownEvent | null}
   */
  currentEvent = null;
  selection = new Selection();
  /** @type {LegalMove | null} */
  hinted = null;
  /**
   * The request for a hint, for as long as it is unanswered and still wanted.
   * @type {Promise<unknown> | null}
   */
  hinting = null;
  connected = true;
  /**
   * Once the game is over, and they have been read.
   * @type {Winner[] | undefined}
   */
  winners;

  /**
   * The version at which the player last moved.
   * @type {number | null}
   */
  #movedAt = null;
  #standings = new Standings();
  #stream;
  #pacer;
  #listener;
  #shownId;
  #rereading = false;
  #closed = false;

  /**
   * `view` was read with `keys.token`.
   * @param {Game} game
   * @param {Keys} keys
   * @param {View} view
   * @param {SessionListener} listener
   */
  constructor(game, keys, view, listener) {
    this.game = game;
    this.keys = keys;
    this.view = view;
    this.#listener = listener;
    this.#shownId = view.last_event_id;
    /** Events up to this one happened before the tab came. */
    this.arrivedAfter = view.last_event_id;
    this.talk = new Talk(view.id, this.#speaker, (message, repeats) => this.#post(message, repeats));
    this.announcements = new Announcements(listener.onChange);
    this.pastRounds = new PastRounds(view.id);
    this.presence = new Presence(view.id);
    if (view.status === "finished") this.presence.close();
    this.#pacer = new Pacer({
      onShow: (event, endsChange, readMs) => this.#show(event, endsChange, readMs),
      onRest: () => this.#update({ currentEvent: null }),
      holdMs: (event) => game.animation?.holdMs(event) ?? 0,
      yourSeat: () => this.view.you,
    });
    this.#stream = new EventStream(view.id, keys.token, Math.max(0, view.last_event_id - EVENTS_KEPT), {
      onEvents: (events) => this.#receive(events),
      onConnection: (connected) => {
        this.#update({ connected });
        if (connected) this.#refresh();
      },
      onRefusal: listener.onRefusal,
    });
  }

  /** The events that the picture has passed, without the talk. */
  get history() {
    return this.events.filter((event) => event.id <= this.#shownId && event.type !== "message");
  }

  get ownSeat() {
    return this.view.you === null ? null : this.view.seats[this.view.you];
  }

  /** The name of this tab's player, for as long as they wait to take the seat over from another. */
  get substitute() {
    const types = ["token_replaced", "seat_changed", "player_changed", "seat_taken"];
    const last = this.history.findLast(
      (each) => types.includes(each.type) && "seat" in each && each.seat === this.view.you,
    );
    return last?.type === "token_replaced" || last?.type === "seat_changed" ? last.data.substitute?.name : undefined;
  }

  /** Only the first event tells. */
  get seatsWillBeDrawn() {
    const [first] = this.events;
    return this.view.status === "waiting" && first?.type === "game_created" && first.data.shuffle_seats;
  }

  /**
   * A view to draw scores and results from: they are the players’, who need not have had their seats all along.
   * @type {(view?: View, players?: (RoundPlayer | null)[]) => View}
   */
  credited(view = this.view, players = []) {
    return this.#standings.applyTo(this.substitute ? { ...view, you: null } : view, players);
  }

  get onTurn() {
    return this.view.legal_moves.length > 0 && !this.ownSeat?.away;
  }

  /** From the press of a move’s button until the move is shown or refused. */
  get moving() {
    return this.#movedAt === this.view.version;
  }

  /** Not while a hint is on its way, which would change the move under the player’s finger. */
  get mayMove() {
    return this.onTurn && !this.moving && !this.hinting;
  }

  /** A host without a seat may speak too. */
  get #speaker() {
    return this.keys.token ?? this.keys.hostToken;
  }

  /** The token that opens the most, for all but moves and talk. */
  get token() {
    return this.keys.hostToken ?? this.keys.token;
  }

  get mayHost() {
    return Boolean(this.keys.hostToken) || (this.view.shared_host && this.view.you !== null);
  }

  get invite() {
    return workingInvite(this.keys, this.events);
  }

  /** @param {Partial<Keys>} fields */
  remember(fields) {
    this.#update({ keys: remember(this.view.id, fields) });
  }

  /** Ends the announcement, and the hold that is for it. */
  carryOn = () => {
    const isHeld = this.announcements.current?.event === this.currentEvent;
    this.announcements.next();
    if (isHeld) this.#pacer.skip();
  };

  /** For after the player's own change to the table, which must not wait its turn behind the show. */
  catchUp() {
    if (this.#closed) return;
    while (!this.#pacer.caughtUp) this.#pacer.skip();
    this.#pacer.skip();
  }

  /**
   * Turns down any hint. A move that is on its way cannot be called back, so its cards stay raised.
   * @param {Selection} selection
   */
  select(selection) {
    if (!this.moving) this.#update({ selection, hinted: null, hinting: null });
  }

  /** @param {{ type: string, cards: Card[] }} move */
  async move({ type, cards }) {
    const { id, version } = this.view;
    if (!cards.length) this.selection = new Selection();
    this.#movedAt = version;
    try {
      this.announcements.clear();
      this.#pacer.skip();
      // Whoever leaves the table and comes back chooses anew.
      const isWanted = () => !this.#closed;
      const after = await calls
        .makeMove(id, this.keys.token, { type, cards, version }, { isWanted })
        .catch(this.#leaveIfDamaged);
      // The move is shown when its event comes, like any other.
      if (this.view.version === version) this.view.legal_moves = [];
      this.#expect(after.last_event_id);
    } catch (problem) {
      if (this.#closed) return;
      if (this.#movedAt === version) this.#movedAt = null;
      if (problem instanceof Problem && problem.code === "stale_version") this.#stream.reconnect();
      throw problem;
    }
  }

  async hint() {
    const hinting = calls.getHint(this.view.id, this.keys.token).catch(this.#leaveIfDamaged);
    this.#update({ hinting, hinted: null, selection: new Selection() });
    try {
      const move = await hinting;
      if (this.hinting === hinting && move.version === this.view.version)
        this.#update({ hinted: move, selection: new Selection(idsOf(move.cards)) });
    } finally {
      if (this.hinting === hinting) this.#update({ hinting: null });
    }
  }

  close() {
    this.#closed = true;
    this.#stream.close();
    this.#pacer.close();
    this.talk.close();
    this.presence.close();
    this.announcements.clear();
  }

  /** @param {Partial<Session>} changes */
  #update(changes) {
    Object.assign(this, changes);
    if (!this.#closed) this.#listener.onChange();
  }

  /**
   * @param {Message} message
   * @param {Repeats} repeats
   */
  async #post(message, repeats) {
    const receipt = await calls.sendMessage(this.view.id, this.#speaker, message, repeats).catch(this.#leaveIfDamaged);
    if (this.view.status === "finished") this.#stream.reconnect();
    else this.#expect(receipt.last_event_id);
    return receipt;
  }

  /**
   * The stream may not meet the same damage, and asking again never helps.
   * @type {(problem: unknown) => never}
   */
  #leaveIfDamaged = (problem) => {
    if (problem instanceof Problem && problem.code === "game_damaged" && !this.#closed)
      this.#listener.onRefusal(problem);
    throw problem;
  };

  /**
   * A stream that does not echo our own write is dead, and there is no need to wait for its heartbeat.
   * @param {number} eventId
   */
  #expect(eventId) {
    setTimeout(() => this.#stream.lastId < eventId && this.#stream.reconnect(), ECHO_MS);
  }

  /** @param {KnownEvent[]} events */
  #receive(events) {
    /** @param {KnownEvent} event */
    const isNew = (event) => event.id > this.arrivedAfter;
    // Talk jumps the queue: advice is no use once the card is played.
    const talk = events.filter((event) => event.type === "message");
    this.talk.heard.push(...talk.map((each) => ({ ...each, heardAt: isNew(each) ? Date.now() : 0 })));
    this.#update({ events: [...this.events.slice(-EVENTS_KEPT), ...events], keys: buryInvite(this.keys, events) });
    this.#pacer.add(events.filter((event) => event.type !== "message" && isNew(event)));
    this.#noteOwnSeat();
    if (talk.length) this.#refresh();
  }

  /**
   * @param {KnownEvent} event
   * @param {boolean} endsChange
   * @param {number} readMs
   */
  #show(event, endsChange, readMs) {
    const { game, view } = this;
    const { hand, turn, you, version } = view;
    if (game.animation) advance(game.animation, view, event, endsChange);
    else if (event.version > version) view.legal_moves = [];
    else if (event.id > view.last_event_id) view.turn_deadline = event.turn_deadline;
    this.#shownId = event.id;

    const ownMove = turn === you && event.version > version && "seat" in event && event.seat === you;
    const announces = readMs > 0 && (event.type === "round_ended" || game.announcement?.(view, event));
    if (announces) this.announcements.add({ event, view: structuredClone(view), ms: readMs });
    // An Enter that comes too late for an announcement must find nothing to play.
    if (ownMove || announces || view.hand !== hand) this.selection = new Selection();
    if (changesHands(event)) this.presence.reset();
    this.#standings.note(event);
    if (event.type === "game_ended") {
      this.presence.close();
      this.winners = event.data.players;
    }
    this.#update({ currentEvent: event, hinted: event.version > version ? null : this.hinted });
    this.#noteOwnSeat();
    this.#refresh();
  }

  #noteOwnSeat() {
    const { ownSeat, keys } = this;
    if (!ownSeat?.name) return;
    const name = this.substitute ?? ownSeat.name;
    if (ownSeat.seat !== keys.seat || name !== keys.name) this.remember({ seat: ownSeat.seat, name });
  }

  /** Reads from the service what the events have not told. */
  async #refresh() {
    try {
      await (this.game.animation ? this.#askForMoves() : this.#reread()).catch(this.#leaveIfDamaged);
      await this.#readPlayers().catch(this.#leaveIfDamaged);
    } catch (problem) {
      // The new connection reports what is wrong, or asks again.
      setTimeout(this.#stream.reconnect, asProblem(problem).retryAfterMs || ECHO_MS);
    }
  }

  async #readPlayers() {
    if (this.#closed) return;
    if (this.view.status === "finished" && !this.winners) this.#update({ winners: await winnersOf(this.view) });
    if (await this.#standings.read(this.view)) this.#update({});
  }

  /** Events do not list legal moves, so on our turn the view is read afresh. */
  async #askForMoves() {
    const { id, you, turn, legal_moves } = this.view;
    if (you === null || turn !== you || legal_moves.length || !this.#pacer.caughtUp) return;
    const view = await calls.getView(id, this.keys.token);
    // A view that is ahead of the picture is dropped. Its events are on their way, and will ask again.
    const level = view.version === this.view.version && view.last_event_id <= this.#stream.lastId;
    if (level && this.#pacer.caughtUp) this.#update({ view });
  }

  /** Without an animation nobody here knows what an event changes, so only the service's own views are shown. */
  async #reread() {
    if (this.#rereading) return;
    this.#rereading = true;
    try {
      while (!this.#closed && this.view.last_event_id < this.#shownId) {
        const view = await calls.getView(this.view.id, this.keys.token);
        const selection = String(view.hand) === String(this.view.hand) ? this.selection : new Selection();
        this.#update({ view, selection });
        this.#noteOwnSeat();
      }
    } finally {
      this.#rereading = false;
    }
  }
}
