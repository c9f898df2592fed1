// How things stand at this browser's tables. Those of its key come on one stream, and any others are asked for.

import { asProblem, mayPass } from "../api/problems.js";
import { api, gameAt } from "../api/service.js";
import { StreamPermit } from "../api/tabs.js";
import { Problem } from "../client.js";
import { findTables } from "./finding.js";
import { winnersOf } from "./log.js";
import { savedKey } from "./player-key.js";
import { allKeys, amend, forget, tokenIn } from "./saved-keys.js";

/** @import { Summary, Winner } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

/** @typedef {Summary & { you: number | null }} Seen */
/** @typedef {{ keys: Keys, found?: Seen | Problem, winners?: Winner[] }} OwnTable `found` is missing until it has been read. */

/** So many finished games of other tokens are read again, in case of a rematch. */
const LATEST = 5;

/** @param {Keys} keys */
export const idOf = (keys) => `${keys.game} ${tokenIn(keys)}`;

/** @param {OwnTable} table */
export const hasLostSeat = ({ keys, found }) =>
  found instanceof Problem ? found.code === "bad_token" : Boolean(keys.token) && !keys.joining && found?.you === null;

/** @param {OwnTable} table */
export function isOver(table) {
  const { keys, found } = table;
  if (found instanceof Problem) return hasLostSeat(table);
  // The key's rematches are found by themselves.
  const leadsOn = found?.next_game_id && !keys.next && tokenIn(keys) !== savedKey();
  return (found?.status === "finished" && !leadsOn) || (hasLostSeat(table) && !keys.hostToken);
}

export class OwnTables {
  /** Whether the finished games are on show, so that their winners are wanted. */
  unfolded = false;
  /** @type {Map<string, Seen | Problem>} */
  #found = new Map();
  /** @type {Map<string, Winner[]>} */
  #winners = new Map();
  /** The ids of the tables that the service lists for the key. Null if that is to be asked again. */
  #listed = /** @type {Set<string> | null} */ (null);
  /** @type {{ key: string, stop: AbortController, isUp?: boolean } | null} */
  #stream = null;
  #permit = new StreamPermit(() => this.#follow());
  #reading = Promise.resolve();
  #closed = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * A game gives way to its rematch.
   * @returns {OwnTable[]}
   */
  get tables() {
    const all = allKeys();
    const ids = new Set(all.map(({ game }) => game));
    return all
      .map((keys) => ({ keys, found: this.#found.get(idOf(keys)), winners: this.#winners.get(keys.game) }))
      .filter(({ keys, found }) => {
        const next = (found instanceof Problem ? undefined : found?.next_game_id) ?? keys.next;
        return !keys.hidden && !ids.has(next ?? "");
      });
  }

  /** One request at a time, to leave connections for the player's own taps. */
  read() {
    this.#reading = this.#reading.then(async () => {
      if (this.#closed) return;
      this.#follow();
      if (!this.#listed || !this.#stream?.isUp) await this.#list().catch(asProblem);
      this.#follow();
      await this.#askForTheRest();
    });
    return this.#reading;
  }

  close() {
    this.#closed = true;
    this.#permit.close();
    this.#follow();
  }

  async #list() {
    this.#listed = null;
    const games = await findTables();
    const key = savedKey();
    this.#listed = new Set(games.map((game) => this.#note(key, game)));
    this.#onChange();
  }

  /** @type {(key: string, game: Seen) => string} */
  #note(key, game) {
    const id = idOf({ game: game.id, token: key });
    const known = this.#found.get(id);
    if (!known || known instanceof Problem || known.last_event_id <= game.last_event_id) this.#found.set(id, game);
    return id;
  }

  async #askForTheRest() {
    const key = savedKey();
    for (const [at, table] of this.tables.entries()) {
      const { keys } = table;
      // The list is read anew once the key has changed.
      if (this.#closed || savedKey() !== key) return;
      const isSettled = table.found instanceof Problem ? !mayPass(table.found) : isOver(table) && at >= LATEST;
      const found = await this.#look(table, isSettled || Boolean(this.#listed?.has(idOf(keys)))).catch(asProblem);
      if (found instanceof Problem && found.code === "game_not_found") forget(keys);
      else if (!keys.over && found && !(found instanceof Problem) && found.status === "finished" && !found.next_game_id)
        amend(keys, { over: true });
      if (found) this.#found.set(idOf(keys), found);
      this.#onChange();
      if (found instanceof Problem && mayPass(found)) return this.#tellAll(found);
    }
  }

  /** @param {Problem} problem */
  #tellAll(problem) {
    for (const { keys, found } of this.tables) if (!found) this.#found.set(idOf(keys), problem);
    this.#onChange();
  }

  /** @type {(table: OwnTable, isKnown: boolean) => Promise<Seen | undefined>} */
  async #look({ keys: { game, joining, token }, found }, isKnown) {
    const view = isKnown ? undefined : await gameAt(game, joining ? null : token).view();
    const seen = view ?? (found instanceof Problem ? undefined : found);
    if (this.unfolded && seen?.status === "finished" && !this.#winners.has(game))
      this.#winners.set(game, await winnersOf(seen));
    return view;
  }

  /** Starts, changes or ends the stream, as the key and the tab's permit have it. */
  async #follow() {
    const key = this.#permit.granted ? savedKey() : "";
    if (key === (this.#stream?.key ?? "")) return;
    this.#stream?.stop.abort();
    this.#stream = key ? { key, stop: new AbortController() } : null;
    const stream = this.#stream;
    this.#listed = /** @type {Set<string> | null} */ (null);
    if (!stream) return;
    // What ends while the stream is down is never told on it.
    const onConnection = (/** @type {boolean} */ isUp) => {
      if (isUp && stream.isUp === false) this.#listed = null;
      stream.isUp = isUp;
    };
    try {
      for await (const { game_id, view } of api().follow({ token: key, signal: stream.stop.signal, onConnection })) {
        const id = idOf({ game: game_id, token: key });
        const known = this.#found.get(id);
        if (view) this.#found.set(id, view);
        this.#onChange();
        const isAsListed = view && !(known instanceof Problem) && known?.you === view.you && this.#listed?.has(id);
        if (isAsListed || !this.#listed) continue;
        this.#listed = null;
        this.read();
      }
    } catch (error) {
      // The next read asks instead, and tries the stream again.
      if (!stream.stop.signal.aborted && asProblem(error)) this.#stream = null;
    }
  }
}
