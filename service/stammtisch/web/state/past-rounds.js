// A game's finished rounds, read from the service as they are asked for.

import { getEvents, getRecord } from "../api/calls.js";

/** @import { KnownEvent, RecordedRound } from "openapi" */

/**
 * @typedef {object} PastRound
 * @property {RecordedRound} record
 * @property {KnownEvent[]} events As a spectator sees them, from its deal up to the next.
 * @property {KnownEvent[]} earlier All events before its deal.
 */

export class PastRounds {
  /** @type {Map<number, RecordedRound>} */
  #records = new Map();
  /** @type {string | null} */
  #cursor = null;
  /** @type {KnownEvent[]} */
  #log = [];
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();
  #id;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
  }

  /**
   * Null if the round has not been played to its end.
   * @param {number} round
   */
  get(round) {
    return this.#inTurn(() => this.#read(round));
  }

  /** @param {number} round */
  recordOf(round) {
    return this.#inTurn(() => this.#recordOf(round));
  }

  /**
   * One at a time, since each goes on reading where the last one stopped.
   * @type {<T>(work: () => Promise<T>) => Promise<T>}
   */
  #inTurn(work) {
    const read = this.#reading.then(work);
    this.#reading = read.catch(() => {});
    return read;
  }

  /** @type {(round: number) => Promise<PastRound | null>} */
  async #read(round) {
    // The record comes first, so that the log is sure to reach the round's end.
    const record = await this.#recordOf(round);
    if (!record) return null;
    await this.#readLogPast(round);
    const [from, to] = [this.#dealOf(round), this.#dealOf(round + 1)];
    return { record, events: this.#log.slice(from, to < 0 ? undefined : to), earlier: this.#log.slice(0, from) };
  }

  /** @param {number} round */
  async #recordOf(round) {
    while (!this.#records.has(round)) {
      const { rounds, next_cursor } = await getRecord(this.#id, this.#cursor);
      for (const record of rounds) this.#records.set(record.round, record);
      // The last page can still grow, so its cursor is kept.
      if (!next_cursor) break;
      this.#cursor = next_cursor;
    }
    return this.#records.get(round);
  }

  /**
   * From the very first event, since only the log tells who sat where at the time.
   * @param {number} round
   */
  async #readLogPast(round) {
    while (this.#dealOf(round + 1) < 0) {
      const { events, has_more } = await getEvents(this.#id, this.#log.at(-1)?.id ?? 0);
      this.#log.push(...events);
      if (!has_more) break;
    }
  }

  /** @param {number} round */
  #dealOf(round) {
    return this.#log.findIndex((event) => event.type === "dealt" && event.round === round);
  }
}
