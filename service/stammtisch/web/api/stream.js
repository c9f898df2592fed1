// Follows a game's events. EventSource cannot send a token, so the stream is read with fetch.

import { required } from "../required.js";
import { gamePath, MOST_EVENTS } from "./calls.js";
import { backOff, Problem, send } from "./request.js";
import { StreamPermit } from "./tabs.js";

/** @import { KnownEvent } from "openapi" */
/** @import { Events } from "./calls.js" */
/** @import { Query, Token } from "./request.js" */

/**
 * @typedef {object} StreamListener
 * @property {(events: KnownEvent[]) => void} onEvents
 * @property {(isUp: boolean) => void} onConnection
 * @property {(problem: Problem) => void} onRefusal After this the stream is dead.
 */

const CONNECT_MS = 10_000;
const SILENCE_MS = 35_000; // two heartbeats missed
const AFTER_THE_END_MS = 3000;
const POLL_MS = 1500;
const ON_PURPOSE = "on purpose";

/**
 * Yields the events of each chunk together. A heartbeat is a comment, and so yields an empty batch.
 * @param {Response} response
 * @returns {AsyncGenerator<KnownEvent[]>}
 */
async function* batches(response) {
  const reader = required(response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
  }
}

export class EventStream {
  #connection = new AbortController();
  #watchdog = 0;
  #failures = 0;
  #endRest = () => {};
  #closed = false;
  /** @type {KnownEvent | undefined} */
  #last;
  #sawTheEnd = false;
  #path;
  #token;
  #listener;
  #permit;

  /**
   * @param {string} gameId
   * @param {Token} token
   * @param {number} afterId
   * @param {StreamListener} listener
   */
  constructor(gameId, token, afterId, listener) {
    this.lastId = afterId;
    this.#path = `${gamePath(gameId)}/events`;
    this.#token = token;
    this.#listener = listener;
    this.#permit = new StreamPermit(this.reconnect);
    for (const type of ["online", "offline"]) addEventListener(type, this.reconnect);
    this.#follow();
  }

  reconnect = () => {
    this.#connection.abort(ON_PURPOSE);
    this.#endRest();
  };

  close() {
    if (this.#closed) return;
    this.#closed = true;
    for (const type of ["online", "offline"]) removeEventListener(type, this.reconnect);
    this.#permit.close();
    this.reconnect();
  }

  async #follow() {
    while (!this.#closed) {
      this.#connection = new AbortController();
      const { signal } = this.#connection;
      let restMs = 0;
      try {
        this.#allowSilence(CONNECT_MS);
        restMs = await (this.#permit.granted ? this.#stream(signal) : this.#poll(signal));
      } catch (error) {
        if (signal.reason === ON_PURPOSE) continue;
        if (error instanceof Problem && error.status < 500 && !error.passing) return this.#listener.onRefusal(error);
        this.#listener.onConnection(false);
        restMs = Math.max(error instanceof Problem ? error.retryAfterMs : 0, backOff(this.#failures++));
      } finally {
        clearTimeout(this.#watchdog);
        this.#connection.abort();
      }
      await new Promise((resume) => {
        this.#endRest = () => resume(null);
        setTimeout(resume, restMs);
      });
    }
  }

  /**
   * Resolves when the service closes the stream, to the time until the next.
   * @param {AbortSignal} signal
   */
  async #stream(signal) {
    if (this.#last && !this.#sawTheEnd) await this.#readOn({ limit: 1 }, signal);
    const headers = { "Last-Event-ID": String(this.lastId) };
    const response = await send("GET", `${this.#path}/stream`, { token: this.#token, headers, signal });
    this.#listener.onConnection(true);
    // The game is over, but talk and a rematch still reach its log: look in now and then.
    this.#sawTheEnd = response.status === 204;
    if (this.#sawTheEnd) return AFTER_THE_END_MS * (document.hidden ? 10 : 1);
    this.#allowSilence(SILENCE_MS);
    for await (const events of batches(response)) this.#pass(events);
    return backOff(0);
  }

  /**
   * A `wait` keeps the seat online. Asking for the last event again has it answered at once, so no connection is held.
   * @param {AbortSignal} signal
   */
  async #poll(signal) {
    const page = await this.#readOn({ limit: MOST_EVENTS, wait: 1 }, signal);
    this.#listener.onConnection(true);
    this.#pass(page.events.filter((event) => event.id > this.lastId));
    return page.has_more ? 0 : POLL_MS * (document.hidden ? 2 : 1);
  }

  /**
   * From the last event that we had. A store that has gone back, as to a backup, gives its ids to other events.
   * @param {Query} query
   * @param {AbortSignal} signal
   */
  async #readOn(query, signal) {
    const after_id = Math.max(0, this.lastId - 1);
    const response = await send("GET", this.#path, { token: this.#token, query: { ...query, after_id }, signal });
    /** @type {Events} */
    const page = await response.json();
    const isRewritten = this.#last && page.events[0]?.at !== this.#last.at;
    if (isRewritten || page.last_event_id < this.lastId) throw new Problem(409, "cursor_ahead", "");
    return page;
  }

  /** @param {KnownEvent[]} events */
  #pass(events) {
    this.#allowSilence(SILENCE_MS);
    this.#failures = 0;
    if (!events.length) return;
    this.#last = required(events.at(-1));
    this.lastId = this.#last.id;
    this.#listener.onEvents(events);
  }

  /** @param {number} ms */
  #allowSilence(ms) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#connection.abort(), ms);
  }
}
