// The game and any secrets live in the fragment, which a browser never sends to any server.

/**
 * @typedef {object} Secrets
 * @property {string} [invite]
 * @property {string | null} [seat] A seat's token.
 * @property {string} [host] The host's token.
 * @property {string} [ask] With `seat`: it is for a substitute, who is asked for a name.
 * @property {string} [key] A player's key.
 * @property {string} [more] With `key`: the tokens of tables that it does not open.
 * @property {string} [watch] For a screen that all can see. It uses no key.
 */

/** @type {() => { game?: string } & Secrets} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(game?: string, secrets?: Secrets) => string} */
export function gameAddress(game, secrets) {
  const given = Object.entries({ game, ...secrets }).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${new URLSearchParams(given)}`;
}

/** @type {(game?: string, secrets?: Secrets) => string} */
export const linkTo = (game, secrets) => new URL(gameAddress(game, secrets), location.href).href;

export const WATCH = { watch: "1" };

/** @param {string | null} game */
export function goTo(game) {
  location.hash = game ? gameAddress(game) : "";
}

/**
 * Changes what the address bar shows for this game, and stays on the screen.
 * @type {(game: string, secrets?: Secrets) => void}
 */
export function rewriteAddress(game, secrets) {
  if (readAddress().game === game) history.replaceState(null, "", gameAddress(game, secrets));
}
