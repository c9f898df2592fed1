// Taking a seat. The token is saved before it is sent, so a lost reply or a reload strands nothing.

import { getFairness } from "../api/calls.js";
import { asProblem, mayPass } from "../api/problems.js";
import { randomHex } from "../api/random.js";
import { gameAt } from "../api/service.js";
import { required } from "../required.js";
import { forgetSeat, keep, savedLike, seatsLeft } from "./saved-keys.js";

/** @import { View } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

/**
 * Those who have left this table from this browser, and are not back.
 * @param {string} game
 */
export const leavers = (game) => seatsLeft().filter((left) => left.game === game && !savedLike(left));

/**
 * The join is sent when the table is next opened. Under the name that one left with, one is the same player again.
 * @type {(keys: Keys, name: string, seat?: number | null) => Keys}
 */
export function askForSeat(keys, name, seat = null) {
  const token = leavers(keys.game).find((left) => left.name === name)?.token ?? randomHex(24);
  return keep({ ...keys, name, token, lostSeat: false, joining: { seat, entropy: randomHex(16) } });
}

/**
 * The first sight of the commitment is what a later check of the deals rests on.
 * @type {(keys: Keys, view: View) => Promise<Keys>}
 */
export async function noteCommitment(keys, view) {
  if (keys.noted || view.seeded || view.restored_at || view.status === "finished") return keys;
  const { commitment, entropy } = await getFairness(view.id);
  return keep({ ...keys, noted: { commitment, entropy, beforeDeal: view.status === "waiting" } });
}

/**
 * Harmless to repeat: the same token finds the same seat. If it is refused, the seat is forgotten.
 * @param {Keys} unconfirmed
 */
export async function confirmSeat(unconfirmed) {
  const view = await gameAt(unconfirmed.game).view();
  const keys = await noteCommitment(unconfirmed, view);
  const { game, name, token, invite, hostToken, noted } = keys;
  const { seat, entropy } = required(keys.joining);
  try {
    await gameAt(game, hostToken).join({ name, token, invite, seat, entropy });
  } catch (error) {
    if (!mayPass(asProblem(error))) forgetSeat(keys, { apart: keys.apart });
    throw error;
  }
  // Entropy counts only before the first deal, so it is expected later only if it is listed now.
  const counts = noted && !view.restored_at && (await getFairness(game)).entropy.includes(entropy);
  keep({ ...keys, joining: undefined, noted: counts ? { ...noted, ownEntropy: entropy } : noted });
}
