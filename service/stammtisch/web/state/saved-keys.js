// The tokens that this browser holds, and what it remembers with them.
//
// The browser has a set of keys for each seat, and drops one only when told to. A tab notes which set it plays with.

import { thisBrowser, thisTab } from "./storage.js";

/** @import { Token } from "../api/service.js" */

/**
 * @typedef {object} Keys
 * @property {string} game
 * @property {string} [ruleset]
 * @property {string | null} [name]
 * @property {number | null} [seat] As last seen, also after the token is lost.
 * @property {Token} [token]
 * @property {string} [ownToken] To take the place of a `token` that somebody else made, and so knows.
 * @property {string} [hostToken]
 * @property {string} [invite]
 * @property {number} [inviteAt] The last event when we got the invite, to tell if it has been replaced since.
 * @property {string[]} [deadInvites]
 * @property {{ seat: number | null, entropy: string }} [joining] A join with `token` that is not confirmed yet.
 * @property {Noted} [noted]
 * @property {string} [next] The rematch that these keys were carried to.
 * @property {boolean} [apart] Whether the tab keeps from the browser's other seats.
 * @property {boolean} [lostSeat]
 */

/**
 * What the service said of its deals before the game was over.
 * @typedef {{ commitment: string, entropy: string[], beforeDeal: boolean, ownEntropy?: string }} Noted
 */

const MOST_LEFT = 20;

/**
 * Whether `keys` hold all that makes the `other` set what it is. Two seats can share a host's token.
 * @type {(keys: Keys, other: Keys) => boolean}
 */
const covers = (keys, other) =>
  keys.game === other.game && (other.token ? keys.token === other.token : keys.hostToken === other.hostToken);

/** @param {Keys} keys */
export const holdsToken = (keys) => Boolean(keys.token || keys.hostToken);

/**
 * The one used last comes first.
 * @type {() => Keys[]}
 */
export const allKeys = () => thisBrowser.read("keys", []);

/**
 * The browser's copy of these keys, which another tab may have added to.
 * @param {Keys} keys
 */
export const savedLike = (keys) => allKeys().find((other) => holdsToken(keys) && covers(other, keys));

/** @param {string} game */
export const tabHasBeenAt = (game) => thisTab.read(`keys.${game}`, null) !== null;

/**
 * A tab that has no token takes up the browser's, so that a link opened anew leads to the same seat.
 * @type {(game: string) => Keys}
 */
export function keysOfTab(game) {
  /** @type {Keys} */
  const own = thisTab.read(`keys.${game}`, { game });
  if (holdsToken(own)) return savedLike(own) ?? own;
  return (!own.apart && allKeys().find((other) => other.game === game)) || own;
}

/** @param {Keys} keys */
export function keep(keys) {
  thisTab.write(`keys.${keys.game}`, keys);
  if (holdsToken(keys)) thisBrowser.write("keys", [keys, ...allKeys().filter((other) => !covers(keys, other))]);
  return keys;
}

/** @type {(game: string, fields: Partial<Keys>) => Keys} */
export const remember = (game, fields) => keep({ ...keysOfTab(game), ...fields });

/** @param {Keys} keys */
export function forget(keys) {
  thisTab.write(`keys.${keys.game}`, null);
  thisBrowser.write(
    "keys",
    allKeys().filter((other) => !covers(keys, other)),
  );
}

/**
 * Gives up the seat, and keeps the host's token and the invite.
 * @type {(keys: Keys, fields?: Partial<Keys>) => Keys}
 */
export function forgetSeat(keys, fields) {
  forget(keys);
  return keep({ ...keys, token: null, ownToken: undefined, joining: undefined, apart: true, ...fields });
}

/**
 * The seats that were left from this browser, the latest first. A join with the same token is the same player.
 * @type {() => Pick<Keys, "game" | "name" | "seat" | "token">[]}
 */
export const seatsLeft = () => thisBrowser.read("left", []);

/** @param {Keys} keys */
export function noteLeaving({ game, name, seat, token }) {
  const others = seatsLeft().filter((other) => other.game !== game || other.token !== token);
  thisBrowser.write("left", [{ game, name, seat, token }, ...others].slice(0, MOST_LEFT));
}

/**
 * The keys of one who gave up their seat in a rematch, and then sat down after all.
 * @type {(game: string, next: string) => Keys | undefined}
 */
const seatTakenAnew = (game, next) =>
  allKeys().find((keys) => keys.game === next && keys.token && !savedLike({ game, token: keys.token }));

/**
 * A game's tokens and invite also open its rematch.
 * @type {(keys: Keys, next: string) => Keys}
 */
export function carryOver(keys, next) {
  keep({ ...keys, next });
  const { ruleset, name, token, ownToken, hostToken, invite, deadInvites, apart } = keys;
  const carried = { game: next, ruleset, name, token, ownToken, hostToken, invite, deadInvites, apart };
  if (!holdsToken(carried)) return keep({ invite, deadInvites, ...keysOfTab(next) });
  return keep(savedLike(carried) ?? (keys.next === next ? seatTakenAnew(keys.game, next) : undefined) ?? carried);
}
