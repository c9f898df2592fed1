// One tab's stay at one table: the view as far as it has been shown, the events behind it, and the player's moves.

import { Following } from "../api/following.js";
import { asProblem, CANNOT_OPEN, mayPass } from "../api/problems.js";
import { gameAt, repeatedUntil } from "../api/service.js";
import { Problem } from "../client.js";
import { advance } from "./advance.js";
import { Announcements } from "./announcements.js";
import { changesHands } from "./changes.js";
import { buryInvite, workingInvite } from "./invites.js";
import { notesOn } from "./joining.js";
import { winnersOf } from "./log.js";
import { Pacer } from "./pacer.js";
import { Presence } from "./presence.js";
import { remember } from "./saved-keys.js";
import { idsOf, Selection } from "./selection.js";
import { Standings } from "./standings.js";
import { Talk } from "./talk.js";

/** @import { LegalMove, Message, MessageReceipt, RoundPlayer, View, Winner } from "openapi" */
/** @import { TableEvent, Update } from "../api/events.js" */
/** @import { Game } from "../games/game.js" */
/** @import { Step } from "./pacer.js" */
/** @import { Keys } from "./saved-keys.js" */

/** @typedef {{ onChange: () => void, onRefusal: (problem: Problem) => void }} SessionListener */

const EVENTS_KEPT = 1000;
const READ_AGAIN_MS = 2500;

export class Session {
  /**
   * The latest events, oldest first. The picture may not have reached the last of them yet.
   * @type {TableEvent[]}
   */
  events = [];
  /**
   * The event being shown just now, if any.
   * @type {TableEvent | null}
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
   * The player's last move: the version at which it was made, and its last event once that is known.
   * @type {{ version: number, eventId: number } | null}
   */
  #moved = null;
  #standings = new Standings();
  #following;
  #pacer;
  #listener;
  #shownId;
  #stay = new AbortController();

  /**
   * `view` was read with the seat's token, or else the host's.
   * @param {Game} game
   * @param {Keys} keys
   * @param {View} view
   * @param {SessionListener} listener
   */
  constructor(game, keys, view, listener) {
    this.game = game;
    this.keys = keys;
    this.view = view;
    /** The newest view that has come. The picture may not have reached it yet. */
    this.latest = view;
    this.#listener = listener;
    this.#shownId = view.last_event_id;
    /** Events up to this one happened before the tab came. */
    this.arrivedAfter = view.last_event_id;
    this.talk = new Talk(view.id, this.#speaker, (message, key) => this.#post(message, key));
    this.announcements = new Announcements(listener.onChange);
    this.presence = new Presence(view.id);
    if (view.status === "finished") this.presence.close();
    this.#pacer = new Pacer({
      onShow: (step, readMs) => this.#show(step, readMs),
      onRest: () => this.#update({ currentEvent: null }),
      holdMs: (event) => game.animation?.holdMs(event) ?? 0,
    });
    this.#following = new Following(view, keys.token ?? keys.hostToken, {
      onUpdate: (update) => this.#receive(update),
      onConnection: (connected) => this.#update({ connected }),
      onRefusal: listener.onRefusal,
    });
    this.#noteCommitment();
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

  /** A view to draw the standings from. Those who have gone home follow the seats, as seats of their own. */
  get standings() {
    return this.#standings.withLeavers(this.credited(), this.winners);
  }

  /**
   * Whether a person of this name has left the table, as far as the log and the standings tell.
   * @param {string | null} name
   */
  hasLeft(name) {
    const left = this.events.some(
      (each) => (each.type === "player_left" || each.type === "player_removed") && each.name === name,
    );
    return left || this.#standings.hasPerson(name);
  }

  get onTurn() {
    return this.view.legal_moves.length > 0 && !this.ownSeat?.away;
  }

  /** From the press of a move’s button until the move is shown or refused. */
  get moving() {
    return this.#moved?.version === this.view.version && this.view.last_event_id < this.#moved.eventId;
  }

  /** Not while a hint is on its way, which would change the move under the player’s finger. */
  get mayMove() {
    return this.onTurn && !this.moving && !this.hinting;
  }

  get #closed() {
    return this.#stay.signal.aborted;
  }

  /** A host without a seat may speak too. */
  get #speaker() {
    return this.keys.token ?? this.keys.hostToken;
  }

  /** For all but moves and talk. Where the seat's token will do, the table learns who it was. */
  get token() {
    const { token, hostToken } = this.keys;
    return this.view.shared_host ? (token ?? hostToken) : (hostToken ?? token);
  }

  get mayHost() {
    return Boolean(this.keys.hostToken) || (this.view.shared_host && this.view.you !== null);
  }

  get invite() {
    return workingInvite(this.keys, this.events);
  }

  /** @param {Partial<Keys>} fields */
  remember(fields) {
    this.#update({ keys: this.keys.watching ? { ...this.keys, ...fields } : remember(this.view.id, fields) });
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

  /** @param {Omit<LegalMove, "version">} move */
  async move({ type, cards, args }) {
    const { id, version } = this.view;
    if (!cards.length) this.selection = new Selection().withArgs(type, args);
    const moved = { version, eventId: Infinity };
    this.#moved = moved;
    try {
      this.announcements.clear();
      this.#pacer.skip();
      // Whoever leaves the table and comes back chooses anew.
      const after = await gameAt(id, this.keys.token)
        .move({ type, cards, args, version }, repeatedUntil(this.#stay.signal))
        .catch(this.#leaveIfDamaged);
      // The move is shown when its event comes, like any other.
      this.#following.promisedId = moved.eventId = after.last_event_id;
      if (this.moving) this.view.legal_moves = [];
    } catch (problem) {
      if (this.#closed) return;
      if (this.#moved === moved) this.#moved = null;
      if (problem instanceof Problem && problem.code === "stale_version") this.#following.reconnect();
      throw problem;
    }
  }

  async hint() {
    const hinting = gameAt(this.view.id, this.keys.token).hint().catch(this.#leaveIfDamaged);
    this.#update({ hinting, hinted: null, selection: new Selection() });
    try {
      const move = await hinting;
      if (this.hinting === hinting && move.version === this.view.version)
        this.#update({ hinted: move, selection: new Selection(idsOf(move.cards)).withArgs(move.type, move.args) });
    } finally {
      if (this.hinting === hinting) this.#update({ hinting: null });
    }
  }

  close() {
    if (this.#closed) return;
    this.#stay.abort();
    this.#following.close();
    this.#pacer.close();
    this.presence.close();
    this.announcements.clear();
  }

  /** @param {Partial<Session>} changes */
  #update(changes) {
    Object.assign(this, changes);
    if (!this.#closed) this.#listener.onChange();
  }

  /** @type {(message: Message, key: string) => Promise<MessageReceipt | null>} */
  #post({ text, move }, key) {
    return gameAt(this.view.id, this.#speaker)
      .say(text, { move: move ?? undefined, key, retryMs: Infinity, signal: this.#stay.signal })
      .catch((problem) => (this.#closed ? null : this.#leaveIfDamaged(problem)));
  }

  /**
   * The stream may not meet the same damage, and asking again never helps.
   * @type {(problem: unknown) => never}
   */
  #leaveIfDamaged = (problem) => {
    if (problem instanceof Problem && CANNOT_OPEN.includes(problem.code) && !this.#closed)
      this.#listener.onRefusal(problem);
    throw problem;
  };

  /** @param {Update} update */
  #receive({ view, events }) {
    // A key that is the host's too keeps its stream when it loses or gains a seat.
    if (Boolean(this.keys.token) !== (view.you !== null))
      return this.#listener.onRefusal(new Problem(401, { code: "bad_token" }));
    /** @param {TableEvent} event */
    const isNew = (event) => event.id > this.arrivedAfter;
    // Talk jumps the queue: advice is no use once the card is played.
    const talk = events.filter((event) => event.type === "message");
    this.talk.heard.push(...talk.map((each) => ({ ...each, heardAt: isNew(each) ? Date.now() : 0 })));
    this.events = [...this.events.slice(-EVENTS_KEPT), ...events];
    this.winners ??= events.find((event) => event.type === "game_ended")?.data.players;
    this.#update({ latest: view, keys: buryInvite(this.keys, events) });
    this.#pacer.add({ view, events: events.filter((event) => event.type !== "message" && isNew(event)) });
    this.#noteOwnSeat();
    this.#readPlayers();
  }

  /** @type {(step: Step, readMs: number) => void} */
  #show({ event, next, isLast }, readMs) {
    const { game, view: before } = this;
    const view = isLast || !game.animation ? next : advance(game.animation, before, event, next);
    // The table has moved on, so these would be refused.
    if (view.version < this.latest.version) view.legal_moves = [];
    this.#shownId = event.id;

    const hasChanged = view.version !== before.version;
    const ownMove = before.turn === before.you && hasChanged && "seat" in event && event.seat === before.you;
    const announces = readMs > 0 && (event.type === "round_ended" || game.announcement?.(view, event));
    if (announces) this.announcements.add({ event, view, ms: readMs });
    // An Enter that comes too late for an announcement must find nothing to play.
    if (ownMove || announces || String(view.hand) !== String(before.hand)) this.selection = new Selection();
    if (changesHands(event)) this.presence.reset();
    this.#standings.note(event);
    if (event.type === "game_ended") this.presence.close();
    this.#update({ view, currentEvent: event, hinted: hasChanged ? null : this.hinted });
    this.#noteOwnSeat();
    this.#readPlayers();
  }

  #noteOwnSeat() {
    const { ownSeat, keys } = this;
    if (!ownSeat?.name) return;
    const name = this.substitute ?? ownSeat.name;
    if (ownSeat.seat !== keys.seat || name !== keys.name) this.remember({ seat: ownSeat.seat, name });
  }

  /** The table is drawn meanwhile. */
  #noteCommitment = async () => {
    try {
      const notes = await notesOn(this.keys, this.view);
      if (!this.#closed) this.remember(notes);
    } catch (problem) {
      if (this.#closed) return;
      if (mayPass(asProblem(problem))) setTimeout(this.#noteCommitment, READ_AGAIN_MS);
      else this.remember({ sentEntropy: undefined });
    }
  };

  /** A view tells only of seats. */
  #readPlayers = async () => {
    if (this.#closed) return;
    try {
      if (this.view.status === "finished" && !this.winners)
        this.#update({ winners: await winnersOf(this.view).catch(this.#leaveIfDamaged) });
      if (await this.#standings.read(this).catch(this.#leaveIfDamaged)) this.#update({});
    } catch (problem) {
      setTimeout(this.#readPlayers, asProblem(problem).retryAfterMs || READ_AGAIN_MS);
    }
  };
}
