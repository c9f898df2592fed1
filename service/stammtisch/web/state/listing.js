// The public tables of one status where somebody is online.

import { listGames } from "../api/calls.js";
import { asProblem } from "../api/problems.js";

/** @import { Summary } from "openapi" */

export class Listing {
  /**
   * Null until it has been read.
   * @type {Summary[] | null}
   */
  tables = null;
  hasMore = false;
  trouble = "";
  #pages = 1;
  #status;

  /** @param {"waiting" | "playing"} status */
  constructor(status) {
    this.#status = status;
  }

  async read() {
    try {
      const tables = [];
      /** @type {string | null} */
      let cursor = null;
      for (let page = 0; page < this.#pages && (cursor || !page); page++) {
        const found = await listGames({ status: this.#status, online: true, cursor });
        tables.push(...found.games);
        cursor = found.next_cursor;
      }
      Object.assign(this, { tables, hasMore: Boolean(cursor), trouble: "" });
    } catch (error) {
      Object.assign(this, { tables: [], hasMore: false, trouble: asProblem(error).message });
    }
  }

  readMore() {
    this.#pages++;
    return this.read();
  }
}
