// A game's views with every event in between, in a tab that may stream and in one that may not.

import { Problem } from "../client.js";
import { MOST_EVENTS } from "./calls.js";
import { asProblem, mayPass } from "./problems.js";
import { gameAt, noteTime } from "./service.js";
import { StreamPermit } from "./tabs.js";

/** @import { View } from "openapi" */
/** @import { Query } from "../client.js" */
/** @import { Events } from "./calls.js" */
/** @import { TableEvent, Update } from "./events.js" */
/** @import { Token } from "./service.js" */

/**
 * @typedef {object} Follower
 * @property {(update: Update) => void} onUpdate
 * @property {(isUp: boolean) => void} onConnection
 * @property {(problem: Problem) => void} onRefusal The end. It is `cursor_ahead` if the store has lost what we had.
 */

const POLL_MS = 1500;

const loss = () => new Problem(409, { code: "cursor_ahead" });

export class Following {
  /** @type {Pick<TableEvent, "id"> & Partial<TableEvent>} */
  #last;
  #attempt = new AbortController();
  #game;
  #follower;
  #permit;

  /**
   * The first update has the latest events before `view` too.
   * @param {View} view
   * @param {Token} token
   * @param {Follower} follower
   */
  constructor({ id, last_event_id }, token, follower) {
    this.#game = gameAt(id, token);
    this.#last = { id: Math.max(0, last_event_id - MOST_EVENTS) };
    /** An event that a reply has told of, and that must therefore be in the log. */
    this.promisedId = last_event_id;
    this.#follower = follower;
    this.#permit = new StreamPermit(this.reconnect);
    this.reconnect();
  }

  reconnect = async () => {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    try {
      await (this.#permit.granted ? this.#stream(signal) : this.#poll(signal));
    } catch (error) {
      if (signal.aborted) return;
      const problem = asProblem(error);
      if (problem.status !== 500 && !mayPass(problem)) return this.#follower.onRefusal(problem);
      this.#follower.onConnection(false);
      setTimeout(() => signal.aborted || this.reconnect(), POLL_MS);
    }
  };

  close() {
    this.#permit.close();
    this.#attempt.abort();
  }

  /** @param {AbortSignal} signal */
  async #stream(signal) {
    let isNew = false;
    /** @param {Response} response */
    const onResponse = (response) => {
      noteTime(response);
      isNew = true;
    };
    const { onConnection } = this.#follower;
    const options = { ...this.#patiently(signal), onRetry() {}, onResponse, onConnection };
    for await (const update of this.#game.follow({ ...options, after: this.#last.id, stay: true })) {
      if (isNew && (this.#last.at || update.view.last_event_id < this.promisedId)) await this.#endOfLog(signal);
      isNew = false;
      await this.#pass(/** @type {Update} */ (update), signal);
    }
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    for (;;) {
      const end = await this.#endOfLog(signal);
      this.#follower.onConnection(true);
      if (end > this.#last.id)
        await this.#pass({ view: await this.#game.view(this.#patiently(signal)), events: [] }, signal);
      await new Promise((resume) => setTimeout(resume, POLL_MS * (document.hidden ? 2 : 1)));
    }
  }

  /**
   * The log's last id. A store that has gone back, as to a backup, may have given our ids to other events.
   * A `wait` keeps the seat online. It is answered at once, since it asks for our last event again.
   * @param {AbortSignal} signal
   */
  async #endOfLog(signal) {
    const [{ id, at }, promisedId] = [this.#last, this.promisedId];
    const { events, last_event_id } = await this.#read({ after_id: Math.max(0, id - 1), limit: 1, wait: 1 }, signal);
    if (last_event_id < promisedId || (at && events[0]?.at !== at)) throw loss();
    return last_event_id;
  }

  /**
   * An update has only the newest events, and the history and the talk need all.
   * @param {Update} update
   * @param {AbortSignal} signal
   */
  async #pass({ view, events: newest }, signal) {
    /** @type {TableEvent[]} */
    const events = [];
    const missing = view.last_event_id - newest.length - this.#last.id;
    while (events.length < missing) {
      const limit = Math.min(MOST_EVENTS, missing - events.length);
      const page = await this.#read({ after_id: this.#last.id + events.length, limit }, signal);
      if (!page.events.length) throw loss();
      events.push(...page.events);
    }
    signal.throwIfAborted();
    events.push(...newest);
    this.#last = events.at(-1) ?? this.#last;
    this.#follower.onConnection(true);
    this.#follower.onUpdate({ view, events });
  }

  /** @type {(query: Query, signal: AbortSignal) => Promise<Events>} */
  #read(query, signal) {
    return this.#game.request("GET", "/events", { ...this.#patiently(signal), query });
  }

  /** @param {AbortSignal} signal */
  #patiently(signal) {
    return { signal, retryMs: Infinity, onRetry: () => this.#follower.onConnection(false) };
  }
}
