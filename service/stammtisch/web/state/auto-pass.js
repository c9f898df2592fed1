// Passes for a player who cannot play, if they have asked for that.
//
// A pass that came at once would tell the table that it was forced. So it takes as long as this player's own choices do.

import { serviceNow } from "../api/service.js";
import { preference } from "./preferences.js";

/** @import { View } from "openapi" */
/** @import { Session } from "./session.js" */

/** Until the player has made as many choices, these stand in for them. */
const USUAL_MS = [1500, 2000, 2600, 3400, 4500];
const MOST_KEPT = 20;
const LONGEST_MS = 10_000;

/** @param {View} view */
const mustPass = ({ legal_moves: [first, ...others] }) =>
  first?.type === "pass" && !first.cards.length && !first.args && !others.length;

/**
 * Where a pass has failed, the turn is the player's again.
 * @type {WeakSet<View>}
 */
const tried = new WeakSet();

/** @param {Session} session */
export const passesByItself = ({ view, onTurn, moving }) =>
  onTurn && mustPass(view) && Boolean(preference("autoPass")) && (moving || !tried.has(view));

export class AutoPass {
  /** @type {number[]} */
  #choicesMs = [];
  #turn = "";
  /** When the player was given the choice that they have yet to make. */
  #askedAt = 0;
  #timer = 0;
  #pass;

  /** @param {() => unknown} pass */
  constructor(pass) {
    this.#pass = pass;
  }

  /**
   * After each drawing.
   * @param {Session} session
   */
  watch(session) {
    const { view, onTurn, moving, announcements } = session;
    if (moving && this.#askedAt) this.#choicesMs = [Date.now() - this.#askedAt, ...this.#choicesMs].slice(0, MOST_KEPT);
    if (moving) return this.close();
    const turn = onTurn && !announcements.current ? `${view.id} ${view.version} ${passesByItself(session)}` : "";
    if (turn === this.#turn) return;
    this.close();
    this.#turn = turn;
    if (turn && !mustPass(view)) this.#askedAt = Date.now();
    if (turn && passesByItself(session))
      this.#timer = setTimeout(() => tried.add(session.view) && this.#pass(), this.#pauseMs(view));
  }

  close() {
    clearTimeout(this.#timer);
    [this.#turn, this.#askedAt] = ["", 0];
  }

  /** @param {View} view */
  #pauseMs({ turn_deadline }) {
    const times = [...this.#choicesMs, ...USUAL_MS.slice(this.#choicesMs.length)];
    const ms = times[Math.floor(Math.random() * times.length)];
    const leftMs = turn_deadline ? Date.parse(turn_deadline) - serviceNow() : Infinity;
    return Math.min(ms, LONGEST_MS, leftMs / 2) * (0.8 + 0.4 * Math.random());
  }
}
