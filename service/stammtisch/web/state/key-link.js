// The link that takes all of a browser's tables to another device.

import { api } from "../api/service.js";
import { linkTo } from "./address.js";
import { findTables } from "./finding.js";
import { takeKey } from "./own-tokens.js";
import { noteKeyShared, playerKey, savedKey } from "./player-key.js";
import { allKeys, save, savedLike } from "./saved-keys.js";

/** @import { Keys } from "./saved-keys.js" */

const NONE = "-";

/**
 * The seats and host's tokens that the key does not open, such as those that an app gave out. Finished games would make
 * the link too long for a QR code.
 * @type {(key: string, here?: string) => Keys[]}
 */
function besideTheKey(key, here) {
  const own = allKeys().filter(
    ({ game, guest, next, hidden, over }) => !guest && (game === here || !(next || hidden || over)),
  );
  const isFirstThere = (/** @type {Keys} */ keys) => own.find(({ game }) => game === keys.game) === keys;
  return own.filter((keys) => isFirstThere(keys) && [keys.token, keys.hostToken].some((each) => each && each !== key));
}

/** @type {(game?: string, invite?: string) => string} */
export function keyLink(game, invite) {
  const key = playerKey();
  noteKeyShared();
  const more = besideTheKey(key, game).flatMap(({ game, token, hostToken }) => [
    game,
    token ?? NONE,
    hostToken ?? NONE,
  ]);
  return linkTo(game, { key, invite, more: more.join(" ") });
}

/** @type {(more?: string) => Keys[]} */
function keysIn(more = "") {
  const given = (/** @type {string} */ token) => (token === NONE ? undefined : token);
  return [...more.matchAll(/([0-9a-f]{32}) ([!-~]+) ([!-~]+)/g)].map(([, game, token, hostToken]) => ({
    game,
    token: given(token),
    hostToken: given(hostToken),
  }));
}

/**
 * What a link brings. With no tables, its key may be one that was shut out.
 * @type {(key: string, more?: string) => Promise<{ tables: number, name?: string | null }>}
 */
export async function lookInto(key, more) {
  const games = await api().games({ token: key });
  const name = games.map(({ seats, you }) => seats[you ?? -1]?.name).find(Boolean);
  return { tables: new Set([...games.map(({ id }) => id), ...keysIn(more).map(({ game }) => game)]).size, name };
}

/** @type {(key: string, more?: string) => Promise<void>} */
export async function adopt(key, more) {
  await findTables();
  if (key !== savedKey()) {
    const seatedAt = (await api().games({ token: key })).filter(({ you }) => you !== null).map(({ id }) => id);
    await takeKey(key, seatedAt);
  }
  noteKeyShared();
  for (const keys of keysIn(more)) save(savedLike(keys) ?? keys);
  await findTables();
}
