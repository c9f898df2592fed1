// Who is online. That makes no event, so it is asked for.

import { getPresence } from "../api/calls.js";
import { asProblem } from "../api/problems.js";
import { Problem } from "../client.js";

const EVERY_MS = 10_000;
/** Long enough for a newcomer's stream to open. */
const SOON_MS = 1500;

export class Presence {
  watchers = 0;
  /** @type {Map<number, boolean>} */
  #online = new Map();
  #timer = 0;
  #closed = false;
  #game;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    this.reset();
  }

  /**
   * Undefined while it is not known.
   * @param {number} seat
   */
  isOnline(seat) {
    return this.#online.get(seat);
  }

  /** For when the seats have changed hands. */
  reset() {
    this.#online.clear();
    this.#askIn(SOON_MS);
  }

  close() {
    this.#closed = true;
    this.#online.clear();
    clearTimeout(this.#timer);
  }

  /** @param {number} ms */
  #askIn(ms) {
    clearTimeout(this.#timer);
    if (!this.#closed) this.#timer = setTimeout(() => this.#ask(), ms);
  }

  async #ask() {
    if (document.hidden) return this.#askIn(SOON_MS);
    const timer = this.#timer;
    // The stream reports any trouble.
    const reply = await getPresence(this.#game).catch(asProblem);
    if (this.#closed || timer !== this.#timer) return;
    const { seats, watchers } = reply instanceof Problem ? { seats: [], watchers: 0 } : reply;
    this.#online = new Map(seats.map(({ seat, online }) => [seat, online]));
    this.watchers = watchers;
    this.#askIn(EVERY_MS);
  }
}
