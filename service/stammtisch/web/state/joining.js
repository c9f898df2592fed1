// Taking a seat. The token is saved before it is sent, so a lost reply or a reload strands nothing.

import { getFairness, getSummary } from "../api/calls.js";
import { asProblem, mayPass } from "../api/problems.js";
import { randomHex } from "../api/random.js";
import { gameAt } from "../api/service.js";
import { required } from "../required.js";
import { checkedKey } from "./finding.js";
import { forgetSeat, keep, savedLike, seatsLeft } from "./saved-keys.js";

/** @import { Summary, View } from "openapi" */
/** @import { Keys, Noted } from "./saved-keys.js" */

/**
 * Those who have left this table from this browser, and are not back.
 * @param {string} game
 */
export const leavers = (game) => seatsLeft().filter((left) => left.game === game && !savedLike(left));

/**
 * The join is sent when the table is next opened. Under the name that one left with, one is the same player again, and
 * under another one is not. Where that takes another token than the key, the key replaces it afterwards.
 * @type {(keys: Keys, name: string, seat?: number | null) => Promise<Keys>}
 */
export async function askForSeat(keys, name, seat = null) {
  const [key, left] = [await checkedKey(), leavers(keys.game)];
  const mayUseKey = !keys.guest && !savedLike({ game: keys.game, token: key });
  const isNewToKey = mayUseKey && !left.some(({ token }) => token === key);
  const token = left.find((each) => each.name === name)?.token ?? (isNewToKey ? key : randomHex(24));
  const ownToken = mayUseKey && token !== key ? key : undefined;
  return keep({ ...keys, name, token, ownToken, lostSeat: false, joining: { seat, entropy: randomHex(16) } });
}

/**
 * The first sight of the commitment is what a later check of the deals rests on.
 * @type {(keys: Keys, game: Summary) => Promise<Noted | undefined>}
 */
export async function commitmentOf({ noted }, { id, seeded, restored_at, status }) {
  if (noted || seeded || restored_at || status === "finished") return noted;
  const { commitment, entropy } = await getFairness(id);
  return { commitment, entropy, beforeDeal: status === "waiting" };
}

/**
 * Harmless to repeat: the same token finds the same seat. If it is refused, the seat is forgotten.
 * @type {(unconfirmed: Keys) => Promise<void>}
 */
export async function confirmSeat(unconfirmed) {
  const noted = unconfirmed.noted ?? (await commitmentOf(unconfirmed, await getSummary(unconfirmed.game)));
  const keys = keep({ ...unconfirmed, noted });
  const { game, name, token, invite, hostToken } = keys;
  const { seat, entropy } = required(keys.joining);
  try {
    await gameAt(game, hostToken).request("POST", "/seats", { body: { name, token, invite, seat, entropy } });
  } catch (error) {
    if (!mayPass(asProblem(error))) forgetSeat(keys, { apart: keys.apart });
    throw error;
  }
  keep({ ...keys, joining: undefined, sentEntropy: entropy });
}

/**
 * What the check of the deals will need. Entropy counts only before the first deal, so it is expected later only if it
 * is listed now.
 * @type {(keys: Keys, view: View) => Promise<Partial<Keys>>}
 */
export async function notesOn(keys, view) {
  const { sentEntropy } = keys;
  const noted = await commitmentOf(keys, view);
  const isListed =
    noted && sentEntropy && !view.restored_at && (await getFairness(view.id)).entropy.includes(sentEntropy);
  return { noted: isListed ? { ...noted, ownEntropy: sentEntropy } : noted, sentEntropy: undefined };
}
