// The game and any secrets live in the fragment, which a browser never sends to any server.

/** @typedef {{ invite?: string, seat?: string | null, host?: string }} Secrets `seat` and `host` are tokens. */

/** @type {() => { game?: string } & Secrets} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(game: string, secrets?: Secrets) => string} */
export function gameAddress(game, secrets) {
  const given = Object.entries({ game, ...secrets }).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${new URLSearchParams(given)}`;
}

/** @type {(game: string, secrets?: Secrets) => string} */
export const linkTo = (game, secrets) => new URL(gameAddress(game, secrets), location.href).href;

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
