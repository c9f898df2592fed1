// The tokens that this browser holds, and what it remembers with them.
//
// The browser has a set of keys for each seat, and drops one only when told to. A tab notes which set it plays with.
// The tokens are the player's key, unless a link brought them, an older page saved them, or the key has another seat.

import { thisBrowser, thisTab } from "./storage.js";

/** @import { Summary } from "openapi" */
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
 * @property {string} [ownHostToken] Likewise for `hostToken`.
 * @property {string[]} [formerly] The last few tokens that this browser has replaced here.
 * @property {Held} [held]
 * @property {string} [invite]
 * @property {number} [inviteAt] The last event when we got the invite, to tell if it has been replaced since.
 * @property {string[]} [deadInvites]
 * @property {{ seat: number | null, entropy: string }} [joining] A join with `token` that is not confirmed yet.
 * @property {Noted} [noted]
 * @property {string} [sentEntropy] That of the join, until it is known whether it counts.
 * @property {string} [next] The rematch that these keys were carried to.
 * @property {boolean} [apart] Whether the tab keeps from the browser's other seats.
 * @property {boolean} [guest] Whether the seat is of somebody else, who has borrowed a tab.
 * @property {string | boolean} [lostSeat] The type of the event that took it, if that is known.
 * @property {boolean} [asksName] Whether this is a substitute who has yet to give a name.
 * @property {boolean} [quick] Whether it is a table of quick play.
 * @property {boolean} [over] Whether the game has been seen finished.
 * @property {boolean} [hidden] Whether it is kept off the first screen.
 * @property {boolean} [watching] Whether this is a screen for the room. Such keys are never saved.
 */

/** @typedef {{ seat: number, player: number | null, at: number }} Held The seat as of an event at which it was ours. */

/**
 * What the service said of its deals before the game was over.
 * @typedef {{ commitment: string, entropy: string[], beforeDeal: boolean, ownEntropy?: string }} Noted
 */

const MOST_LEFT = 20;
const MOST_FORMER = 3;

/**
 * The one that the table is read with.
 * @param {Keys} keys
 */
export const tokenIn = ({ token, hostToken }) => token ?? hostToken ?? "";

/**
 * Whether `keys` hold all that makes the `other` set what it is. Two seats can share a host's token.
 * @type {(keys: Keys, other: Keys) => boolean}
 */
const covers = (keys, other) =>
  keys.game === other.game && (other.token ? keys.token === other.token : keys.hostToken === other.hostToken);

/** @param {Keys} keys */
export const holdsToken = (keys) => Boolean(keys.token || keys.hostToken);

/** @type {(game: Summary & { you: number | null }) => Held | undefined} */
export const heldIn = ({ you, seats, last_event_id: at }) =>
  you === null ? undefined : { seat: you, player: seats[you].player, at };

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
  const saved = allKeys().filter((other) => other.game === game);
  // Another tab may have replaced our token.
  if (holdsToken(own)) return savedLike(own) ?? saved.find(({ formerly }) => formerly?.includes(tokenIn(own))) ?? own;
  const found = own.apart ? undefined : (saved.find(({ guest }) => !guest) ?? saved[0]);
  return found ? { invite: own.invite, inviteAt: own.inviteAt, ...found } : own;
}

/**
 * For the browser, and not for this tab.
 * @param {Keys} keys
 */
export function save(keys) {
  if (holdsToken(keys)) thisBrowser.write("keys", [keys, ...allKeys().filter((other) => !covers(keys, other))]);
}

/** @param {Keys} keys */
export function keep(keys) {
  thisTab.write(`keys.${keys.game}`, keys);
  save(keys);
  return keys;
}

/**
 * Changes the browser's copy of a set where it stands, its tokens too.
 * @type {(keys: Keys, fields: Partial<Keys>) => Keys}
 */
export function amend(keys, fields) {
  const changed = { ...(savedLike(keys) ?? keys), ...fields };
  if (tokenIn(changed) !== tokenIn(keys))
    changed.formerly = [tokenIn(keys), ...(keys.formerly ?? [])].slice(0, MOST_FORMER);
  const isSame = (/** @type {Keys} */ other) => holdsToken(other) && covers(keys, other);
  if (isSame(thisTab.read(`keys.${keys.game}`, { game: "" }))) thisTab.write(`keys.${keys.game}`, changed);
  const all = allKeys();
  const own = all.findIndex(isSame);
  const others = (/** @type {Keys[]} */ list) => list.filter((other) => !isSame(other) && !covers(changed, other));
  if (own >= 0) thisBrowser.write("keys", [...others(all.slice(0, own)), changed, ...others(all.slice(own))]);
  return changed;
}

/** @param {string} game */
export const forgetInTab = (game) => thisTab.write(`keys.${game}`, null);

/** @type {(game: string, fields: Partial<Keys>) => Keys} */
export const remember = (game, fields) => keep({ ...keysOfTab(game), ...fields });

/** @param {Keys} keys */
export function forget(keys) {
  forgetInTab(keys.game);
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
  return keep({
    ...keys,
    token: null,
    ownToken: undefined,
    joining: undefined,
    held: undefined,
    asksName: false,
    formerly: [],
    apart: true,
    ...fields,
  });
}

/**
 * The seats that were left from this browser, the latest first. A join with the same token is the same player.
 * @type {() => Pick<Keys, "game" | "name" | "seat" | "token" | "invite" | "inviteAt">[]}
 */
export const seatsLeft = () => thisBrowser.read("left", []);

/** @param {Keys} keys */
export function noteLeaving({ game, name, seat, token, invite, inviteAt }) {
  const others = seatsLeft().filter((other) => other.game !== game || other.token !== token);
  thisBrowser.write("left", [{ game, name, seat, token, invite, inviteAt }, ...others].slice(0, MOST_LEFT));
}

/**
 * The service does the same when a key is replaced.
 * @type {(old: string, key: string) => void}
 */
export function rekeyLeavers(old, key) {
  const left = seatsLeft().map((each) => (each.token === old ? { ...each, token: key } : each));
  thisBrowser.write("left", left);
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
  const { ruleset, name, asksName, invite, deadInvites, apart, guest, quick } = keys;
  const { token, ownToken, hostToken, ownHostToken } = keys;
  const tokens = { token, ownToken, hostToken, ownHostToken };
  const carried = { game: next, ruleset, name, asksName, ...tokens, invite, deadInvites, apart, guest, quick };
  if (!holdsToken(carried)) return keep({ invite, deadInvites, ...keysOfTab(next) });
  return keep(savedLike(carried) ?? (keys.next === next ? seatTakenAnew(keys.game, next) : undefined) ?? carried);
}
