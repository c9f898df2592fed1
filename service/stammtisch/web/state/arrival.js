// Opening a link to a game: finds the seat that is the visitor's, and the rematch that the table has moved on to.

import { asProblem, CANNOT_OPEN, mayPass, nullIf } from "../api/problems.js";
import { randomHex } from "../api/random.js";
import { gameAt } from "../api/service.js";
import { Problem } from "../client.js";
import { t } from "../text/language.js";
import { readAddress, rewriteAddress } from "./address.js";
import { causeOfLoss, checkedKey, findTables } from "./finding.js";
import { acceptInvite } from "./invites.js";
import { confirmSeat, leavers } from "./joining.js";
import { tokenWasGiven } from "./log.js";
import { finishKeyChange, swapTokens } from "./own-tokens.js";
import { isKeyShared, savedKey } from "./player-key.js";
import {
  allKeys,
  carryOver,
  forget,
  forgetSeat,
  heldIn,
  holdsToken,
  keep,
  keysOfTab,
  remember,
  savedLike,
  tabHasBeenAt,
  tokenIn,
} from "./saved-keys.js";

/** @import { View } from "openapi" */
/** @import { Secrets } from "./address.js" */
/** @import { Keys } from "./saved-keys.js" */

/** @typedef {{ keys: Keys, view: View } | { movedTo: string }} Arrival */

const LATEST_TABLES = 5;

/** @param {string} id */
const viewIfThere = (id) =>
  gameAt(id)
    .view()
    .catch(nullIf("game_not_found", ...CANNOT_OPEN));

/** @param {Keys} keys */
async function hasSeat({ game, token }) {
  const view = token ? await gameAt(game, token).view().catch(nullIf("bad_token")) : null;
  return view !== null && view.you !== null;
}

/**
 * Whoever made a token could read the seat's cards with it. One's own seat comes back after a device was lost, so then
 * a key that other devices have will not do either.
 * @type {(keys: Keys, isSubstitute: boolean) => Promise<string>}
 */
const tokenInPlace = async ({ guest }, isSubstitute) =>
  guest || (isKeyShared() && !isSubstitute) ? randomHex(24) : checkedKey();

/** @type {(game: string, token: string, asksName: boolean) => Promise<void>} */
async function acceptToken(game, token, asksName) {
  const own = keysOfTab(game);
  if (own.formerly?.includes(token)) return;
  const view = await gameAt(game, token).view();
  const [{ you, ruleset }, saved] = [view, savedLike({ game, token })];
  if (you === null) return void remember(game, { ruleset, hostToken: token });
  if (saved) return void keep(saved);
  const [wasGiven, isAnother] = await Promise.all([tokenWasGiven(view), hasSeat(own)]);
  if (wasGiven && isAnother) {
    const detail = t("You have a seat here, so this link is left for somebody else to open.");
    throw new Problem(409, { code: "already_seated", detail });
  }
  const ownToken = wasGiven ? await tokenInPlace(own, asksName) : undefined;
  if (!isAnother) forget(own);
  keep({ ...(isAnother ? { game } : own), ruleset, token, ownToken, asksName, lostSeat: false });
}

/**
 * Saves tokens that have been pasted or have come in a link. One that the service refuses displaces nothing.
 * @type {(game: string, secrets: Secrets) => Promise<void>}
 */
export async function acceptSecrets(game, { seat, host, ask }) {
  const refusals = [];
  for (const token of [seat, host])
    refusals.push(token && (await acceptToken(game, token, Boolean(ask)).catch(asProblem)));
  const refusal = refusals.find(Boolean);
  if (refusal) throw refusal;
}

/**
 * The view with this tab's tokens, less those that open the table no more.
 * @type {(game: string) => Promise<View>}
 */
async function ownView(game) {
  for (;;) {
    await finishKeyChange();
    const keys = await swapTokens(keysOfTab(game));
    if (!holdsToken(keys)) return gameAt(game).view();
    const token = tokenIn(keys);
    const view = await gameAt(game, token).view().catch(nullIf("bad_token"));
    if (view && (view.you !== null || !keys.token)) return view;
    const lostSeat = keys.token ? (await causeOfLoss(keys)) || keys.lostSeat || true : keys.lostSeat;
    // Another tab may have saved a newer token meanwhile.
    if (tokenIn(keysOfTab(game)) !== token) continue;
    forgetSeat(keys, { lostSeat, ...(!view && keys.hostToken === token && { hostToken: undefined }) });
  }
}

/**
 * A link to a rematch can come to a browser that has only the tokens of a game before it. The key's are listed.
 * @param {View} view
 */
async function inheritKeys({ id, ruleset, created_at }) {
  const latest = allKeys().filter((keys) => keys.ruleset === ruleset && !keys.next && tokenIn(keys) !== savedKey());
  for (const keys of latest.slice(0, LATEST_TABLES)) {
    let earlier = await viewIfThere(keys.game);
    while (earlier?.next_game_id && earlier.created_at <= created_at) {
      if (earlier.next_game_id === id) return carryOver(keys, id);
      earlier = await viewIfThere(earlier.next_game_id);
    }
  }
}

/**
 * The last of the rematches that follow a game.
 * @type {(view: View, onStep?: (from: string, to: string) => unknown) => Promise<string>}
 */
async function followRematches(view, onStep) {
  let latest = view;
  while (latest.next_game_id) {
    const next = await viewIfThere(latest.next_game_id);
    if (!next) break;
    onStep?.(latest.id, next.id);
    latest = next;
  }
  return latest.id;
}

/**
 * A screen for the room shows no hand, whatever keys its browser has.
 * @type {(game: string) => Promise<Arrival>}
 */
export async function arriveToWatch(game) {
  const view = await gameAt(game).view();
  const movedTo = await followRematches(view);
  return movedTo === game ? { keys: { game, watching: true }, view } : { movedTo };
}

/**
 * `tell` hears of what went wrong without keeping the visitor from the table.
 * @type {(game: string, tell: (text: string) => void) => Promise<Arrival>}
 */
export async function arrive(game, tell) {
  const isNewHere = !tabHasBeenAt(game);
  const { invite, ...secrets } = readAddress();
  const refusal = await acceptSecrets(game, secrets).catch(asProblem);
  if (refusal?.code === "bad_token") tell(t("The key in this link no longer opens the table."));
  else if (refusal?.code === "already_seated") tell(refusal.message);
  else if (refusal) throw refusal;
  rewriteAddress(game, { invite });
  if (keysOfTab(game).joining) {
    const problem = await confirmSeat(keysOfTab(game)).catch(asProblem);
    if (problem && mayPass(problem)) throw problem;
    if (problem) tell(problem.message);
  }

  // Another device may have sat down here. Without the list one can still watch, and a second seat is refused.
  const listing = !keysOfTab(game).token && findTables().catch(asProblem);
  let [view] = await Promise.all([ownView(game), listing]);
  if (isNewHere && !holdsToken(keysOfTab(game))) await inheritKeys(view);
  if (view.you === null && keysOfTab(game).token) view = await ownView(game);

  // One who has left may have no link with the invite, as when they opened the table themselves.
  const [left] = leavers(game);
  if (left && !keysOfTab(game).invite) remember(game, { invite: left.invite, inviteAt: left.inviteAt });
  if (invite) await acceptInvite(view, invite);
  if (invite || (isNewHere && keysOfTab(game).next)) {
    const movedTo = await followRematches(view, (from, to) => carryOver(keysOfTab(from), to));
    if (movedTo !== game) return { movedTo };
  }

  const { ruleset, you, seats } = view;
  if (you === null) return { keys: remember(game, { ruleset, hidden: false }), view };
  rewriteAddress(game);
  const { token, hostToken } = keysOfTab(game);
  const seat = { token: token ?? hostToken, seat: you, name: seats[you].name, lostSeat: false, held: heldIn(view) };
  return { keys: remember(game, { ruleset, hidden: false, ...seat }), view };
}
