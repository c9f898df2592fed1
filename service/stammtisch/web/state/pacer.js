// Lets events through one at a time, slowly enough to follow.

import { serviceNow } from "../api/service.js";
import { required } from "../required.js";
import { paceFactor } from "./preferences.js";

/** @import { View } from "openapi" */
/** @import { TableEvent, Update } from "../api/events.js" */

/** @typedef {{ event: TableEvent, next: View, isLast: boolean }} Step An event, and the view that it leads up to. */
/**
 * @typedef {object} PacerListener
 * @property {(step: Step, readMs: number) => void} onShow `readMs` is the time to read it.
 * @property {() => void} onRest The last hold is over.
 * @property {(event: TableEvent) => number} holdMs
 */

/** For the events that all games have. */
export const COMMON_HOLD_MS = {
  dealt: 1100,
  played: 800,
  round_ended: 6000,
  player_left: 1600,
  player_removed: 1600,
  player_changed: 1600,
  seat_changed: 1200,
  last_round_called: 2000,
};

/** Nobody saw it coming, so it stays this long at any pace. */
const TIMED_OUT_MS = 1800;

// With this many events waiting, the show speeds up or is skipped, until only the last few are left.
const BEHIND = 25;
const FAR_BEHIND = 60;
const LAST_FEW = 4;
/** The part of the time left on the player's own clock that the show may take. */
const SHARE_OF_CLOCK = 0.4;

export class Pacer {
  /** @type {Step[]} */
  #queue = [];
  #backlog = 0;
  /** @type {number | undefined} */
  #timer;
  #listener;

  /** @param {PacerListener} listener */
  constructor(listener) {
    this.#listener = listener;
    document.addEventListener("visibilitychange", this.skip);
  }

  get caughtUp() {
    return this.#queue.length === 0;
  }

  /** @param {Update} update */
  add({ view, events }) {
    this.#queue.push(...events.map((event) => ({ event, next: view, isLast: event === events.at(-1) })));
    if (this.#timer === undefined) this.skip();
  }

  /** Ends the present hold. */
  skip = () => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    while (!this.caughtUp) {
      const step = required(this.#queue.shift());
      const readMs = this.#holdMs(step) * this.#catchingUp();
      this.#listener.onShow(step, readMs);
      const ms = readMs * this.#sparingTheClock(step);
      if (ms) {
        this.#timer = setTimeout(this.skip, ms);
        return;
      }
    }
    this.#listener.onRest();
  };

  close() {
    clearTimeout(this.#timer);
    document.removeEventListener("visibilitychange", this.skip);
  }

  /** @param {Step} step */
  #holdMs({ event }) {
    const ms = this.#listener.holdMs(event) * paceFactor();
    return ms && "timed_out" in event && event.timed_out ? Math.max(ms, TIMED_OUT_MS) : ms;
  }

  #catchingUp() {
    this.#backlog = this.#queue.length > LAST_FEW ? Math.max(this.#backlog, this.#queue.length) : 0;
    if (document.hidden || this.#backlog > FAR_BEHIND) return 0;
    return this.#backlog > BEHIND ? 0.2 : 1;
  }

  /**
   * Below 1 only if all that stands before the player's turn would take too much of it.
   * @param {Step} shown
   */
  #sparingTheClock(shown) {
    const { turn, turn_deadline, you } = this.#queue.at(-1)?.next ?? {};
    if (!turn_deadline || turn !== you) return 1;
    const neededMs = [shown, ...this.#queue.slice(0, -1)].reduce((sum, step) => sum + this.#holdMs(step), 0);
    const sparedMs = SHARE_OF_CLOCK * Math.max(0, Date.parse(turn_deadline) - serviceNow());
    return neededMs > sparedMs ? sparedMs / neededMs : 1;
  }
}
