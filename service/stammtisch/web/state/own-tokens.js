// Replacing tokens that somebody else knows: one that was handed over, or all those on a lost phone.
//
// Each new token is saved before it is sent, so a lost reply strands nothing, and whichever tab comes next finishes.

import { replaceHostToken, replaceKey } from "../api/calls.js";
import { asProblem, CANNOT_OPEN, mayPass, nullIf } from "../api/problems.js";
import { randomHex } from "../api/random.js";
import { gameAt } from "../api/service.js";
import { Problem } from "../client.js";
import { replacingToken } from "./changes.js";
import { newKey, playerKey, savedKey, saveKey } from "./player-key.js";
import { allKeys, amend, carryOver, rekeyLeavers, savedLike } from "./saved-keys.js";
import { thisBrowser } from "./storage.js";

/** @import { View } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

const NOTHING_TO_REPLACE = ["bad_token", "game_not_found"];

/** @type {(keys: Keys, view: View | null) => Promise<Keys>} */
async function swapSeatToken(keys, view) {
  const { token, ownToken } = keys;
  if (!ownToken) return keys;
  const swap = view && view.you !== null && replacingToken({ view, events: [], token }, view.you, ownToken);
  const reply = swap && (await swap().catch(asProblem));
  if (reply instanceof Problem) {
    // A key holds one seat at a table.
    if (reply.code === "already_seated") return swapSeatToken(amend(keys, { ownToken: randomHex(24) }), view);
    if (!NOTHING_TO_REPLACE.includes(reply.code)) throw reply;
  }
  return amend(keys, { token: ownToken, ownToken: undefined, held: undefined });
}

/**
 * Puts the `own…` tokens in place, also in any rematch, which the old ones open too.
 * @type {(keys: Keys) => Promise<Keys>}
 */
export async function swapTokens(keys) {
  const { game, ownToken, ownHostToken, hostToken } = keys;
  if (keys.joining || (!ownToken && !ownHostToken)) return keys;
  const view = await gameAt(game, ownToken ? keys.token : hostToken)
    .view()
    .catch(nullIf(...NOTHING_TO_REPLACE));
  const next = view?.next_game_id;
  if (next) await swapTokens(carryOver(keys, next));
  const swapped = await swapSeatToken(keys, view);
  if (!ownHostToken) return swapped;
  await replaceHostToken(game, hostToken, ownHostToken).catch(nullIf(...NOTHING_TO_REPLACE));
  return amend(swapped, { hostToken: ownHostToken, ownHostToken: undefined });
}

/** Gives the refusal if the old key has kept a seat somewhere. It has lost all the others by then. */
export async function finishKeyChange() {
  const old = thisBrowser.read("oldKey", "");
  if (!old) return;
  const reply = await replaceKey(old, playerKey()).catch(asProblem);
  if (reply instanceof Problem && (mayPass(reply) || reply.status === 500)) throw reply;
  if (thisBrowser.read("oldKey", "") === old) thisBrowser.write("oldKey", "");
  return reply instanceof Problem ? reply : undefined;
}

/** A game that cannot be opened has its turn next time. */
async function swapAll() {
  const waiting = allKeys().filter((keys) => !keys.joining && (keys.ownToken || keys.ownHostToken));
  // Swapping a game's tokens swaps its rematch's.
  for (const keys of waiting) if (savedLike(keys)) await swapTokens(keys).catch(nullIf(...CANNOT_OPEN));
}

/** @type {Promise<unknown>} */
let finishing = Promise.resolve();

/** All that is under way, one caller after another. Gives what `finishKeyChange` does. */
export function finishAll() {
  const done = finishing.then(async () => {
    const refusal = await finishKeyChange();
    await swapAll();
    return refusal;
  });
  finishing = Promise.allSettled([done]);
  return done;
}

/**
 * Makes `key` the browser's, here and at the service. `fieldsFor` gives what changes in each set of keys.
 * @type {(key: string, fieldsFor: (keys: Keys, old: string) => Partial<Keys>) => Promise<Problem | undefined>}
 */
async function changeKey(key, fieldsFor) {
  await finishAll();
  const old = savedKey();
  thisBrowser.write("oldKey", old);
  saveKey(key);
  rekeyLeavers(old, key);
  for (const keys of allKeys().filter(({ guest }) => !guest)) amend(keys, { held: undefined, ...fieldsFor(keys, old) });
  return finishAll();
}

/** The browser gets a new key, which also takes the place of its tokens of single tables. A guest's seat is left alone. */
export async function shutOutOthers() {
  const key = newKey();
  const refusal = await changeKey(key, ({ token, hostToken }, old) => ({
    ...(token && (token === old ? { token: key } : { ownToken: key })),
    ...(hostToken && (hostToken === old ? { hostToken: key } : { ownHostToken: key })),
  }));
  if (refusal) throw refusal;
}

/**
 * Moves this browser's tables to another device's key, so that either device can shut the other out of all.
 * @param {string} key
 * @param {string[]} seatedAt The games in which that key has a seat. There the old one keeps its own.
 */
export async function takeKey(key, seatedAt) {
  const refusal = await changeKey(key, ({ game, token, hostToken }, old) => ({
    ...(token === old && !seatedAt.includes(game) && { token: key }),
    ...(hostToken === old && { hostToken: key }),
  }));
  if (refusal && refusal.code !== "already_seated") throw refusal;
}
