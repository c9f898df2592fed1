// How things stand at the tables that this browser has keys to.

import { asProblem, mayPass } from "../api/problems.js";
import { gameAt } from "../api/service.js";
import { Problem } from "../client.js";
import { winnersOf } from "./log.js";
import { allKeys, forget } from "./saved-keys.js";

/** @import { View, Winner } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

/** @typedef {{ keys: Keys, found?: View | Problem, winners?: Winner[] }} OwnTable `found` is missing until it has been read. */

/** So many finished games are read again, in case of a rematch. */
const LATEST = 5;

/** @param {Keys} keys */
export const idOf = ({ game, token }) => `${game} ${token}`;

/** @param {OwnTable} table */
const isOver = ({ found }) => (found instanceof Problem ? !mayPass(found) : found?.status === "finished");

export class OwnTables {
  /** @type {Map<string, View | Problem>} */
  #found = new Map();
  /** @type {Map<string, Winner[]>} */
  #winners = new Map();
  #closed = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Those that are over come last, and a game gives way to its rematch.
   * @returns {OwnTable[]}
   */
  get tables() {
    const all = allKeys();
    return all
      .filter(({ next }) => !all.some(({ game }) => game === next))
      .map((keys) => ({ keys, found: this.#found.get(idOf(keys)), winners: this.#winners.get(keys.game) }))
      .sort((a, b) => Number(isOver(a)) - Number(isOver(b)));
  }

  /** One at a time, to leave connections for the player's own taps. */
  async read() {
    for (const [at, table] of this.tables.entries()) {
      if (this.#closed) return;
      if (isOver(table) && (at >= LATEST || table.found instanceof Problem)) continue;
      const { keys } = table;
      const found = await this.#look(keys).catch(asProblem);
      if (found instanceof Problem && found.code === "game_not_found") forget(keys);
      this.#found.set(idOf(keys), found);
      this.#onChange();
      if (found instanceof Problem && mayPass(found)) return;
    }
  }

  /** @param {Keys} keys */
  async #look({ game, joining, token }) {
    const view = await gameAt(game, joining ? null : token).view();
    if (view.status === "finished" && !this.#winners.has(game)) this.#winners.set(game, await winnersOf(view));
    return view;
  }

  close() {
    this.#closed = true;
  }
}
