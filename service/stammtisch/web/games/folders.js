// The games' own pages. Anybody may have written one, so a fault in it costs only that game its page.

import { servedAt } from "../api/paths.js";
import { FOLDERS } from "../served.js";
import { loadStylesheet } from "../ui/dom.js";

/** @import { Game } from "./game.js" */

/** @typedef {Record<string, { game?: Partial<Game> } | undefined>} Modules Those in the bundle, by their address. */

/** A script can wait for ever. One that is only slow takes over from the fallback when it comes. */
const PATIENCE_MS = 10_000;

/** @type {Map<string, Partial<Game>>} */
const pages = new Map();
/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @type {(id: string, fault: unknown) => void} */
function giveUp(id, fault) {
  pages.delete(id);
  console.error(`The page of ${id} is broken, so the fallback plays that game.`, fault);
}

/** @param {string} id */
async function load(id) {
  /** @type {{ game?: Partial<Game> }} */
  const { game } = await import(servedAt(`table/games/${id}/index.js`));
  if (typeof game !== "object" || (game.id ?? id) !== id) throw new Error(`It must export the \`game\` of ${id}.`);
  const loaded = await Promise.all((game.stylesheets ?? []).map(loadStylesheet));
  if (loaded.includes(false)) throw new Error("One of its `stylesheets` cannot be loaded.");
  pages.set(id, game);
}

/**
 * Gives the ids of the built-in games, which are there at once. `onLoad` is called as each package's page comes.
 * @type {(bundled: Modules, onLoad: () => void) => string[]}
 */
export function loadPages(bundled, onLoad) {
  const patience = new Promise((resume) => setTimeout(resume, PATIENCE_MS));
  for (const id of FOLDERS) {
    const game = bundled[`games/${id}/index.js`]?.game;
    if (game) pages.set(id, game);
    else loading.set(id, Promise.race([load(id).then(onLoad, (fault) => giveUp(id, fault)), patience]));
  }
  return [...pages.keys()];
}

/** @param {string} id */
export const pageLoaded = (id) => loading.get(id);

/**
 * What `own` has, with `spare` for all that it lacks or fails at. The same holds within its parts, such as the deck.
 * @type {(id: string, own: () => any, spare: () => any) => any}
 */
function backedUp(id, own, spare) {
  /** @type {(attempt: () => unknown, instead: () => unknown) => unknown} */
  function tried(attempt, instead) {
    try {
      return pages.has(id) ? attempt() : instead();
    } catch (fault) {
      if (!pages.has(id)) throw fault;
      giveUp(id, fault);
      return instead();
    }
  }

  /** @param {string | symbol} name */
  function member(name) {
    const [owner, usual] = [own(), spare()?.[name]];
    const found = owner[name] ?? usual;
    if (found === usual) return usual;
    if (usual !== undefined && found.constructor !== usual.constructor)
      throw new TypeError(`Its \`${String(name)}\` is no ${usual.constructor.name}.`);
    if (typeof found === "function")
      return (/** @type {unknown[]} */ ...args) =>
        tried(
          () => found.apply(owner, args),
          () => usual?.(...args),
        );
    return found.constructor === Object
      ? backedUp(
          id,
          () => found,
          () => usual,
        )
      : found;
  }

  const get = (/** @type {unknown} */ _, /** @type {string | symbol} */ name) =>
    tried(
      () => member(name),
      () => spare()?.[name],
    );
  return new Proxy({}, { get });
}

/** @type {(id: string, fallback: () => Game) => Game} */
export const gameWith = (id, fallback) => backedUp(id, () => pages.get(id), fallback);
