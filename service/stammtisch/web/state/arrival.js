// Opening a link to a game: finds the seat that is the visitor's, and the rematch that the table has moved on to.

import { asProblem, CANNOT_OPEN, mayPass, nullIf } from "../api/problems.js";
import { randomHex } from "../api/random.js";
import { gameAt } from "../api/service.js";
import { t } from "../text/language.js";
import { readAddress, rewriteAddress } from "./address.js";
import { causeOfLoss, findTables } from "./finding.js";
import { acceptInvite } from "./invites.js";
import { confirmSeat } from "./joining.js";
import { tokenWasGiven } from "./log.js";
import { finishKeyChange, swapTokens } from "./own-tokens.js";
import { playerKey, savedKey } from "./player-key.js";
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

/** @type {(game: string, token: string, asksName: boolean) => Promise<void>} */
async function acceptToken(game, token, asksName) {
  const view = await gameAt(game, token).view();
  const [{ you, ruleset }, own, saved] = [view, keysOfTab(game), savedLike({ game, token })];
  if (you === null) remember(game, { ruleset, hostToken: token });
  else if (saved) keep(saved);
  else {
    // Whoever made the token could read the seat's cards with it.
    const ownToken = (await tokenWasGiven(view)) ? tokenOf(own) : undefined;
    const isAnother = own.token && (await gameAt(game, own.token).view().catch(nullIf("bad_token")))?.you != null;
    if (!isAnother) forget(own);
    keep({ ...(isAnother ? { game } : own), ruleset, token, ownToken, asksName, lostSeat: false });
  }
}

/** @param {Keys} keys */
const tokenOf = ({ guest }) => (guest ? randomHex(24) : playerKey());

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
    const token = keys.token ?? keys.hostToken;
    const view = await gameAt(game, token).view().catch(nullIf("bad_token"));
    if (view && (view.you !== null || !keys.token)) return view;
    const lostSeat = keys.token ? ((await causeOfLoss(keys)) ?? true) : keys.lostSeat;
    // Another tab may have saved a newer token meanwhile.
    const now = keysOfTab(game);
    if ((now.token ?? now.hostToken) !== token) continue;
    forgetSeat(keys, { lostSeat, ...(!view && keys.hostToken === token && { hostToken: undefined }) });
  }
}

/**
 * A link to a rematch can come to a browser that has only the tokens of a game before it. The key's are listed.
 * @param {View} view
 */
async function inheritKeys({ id, ruleset, created_at }) {
  const latest = allKeys().filter(
    (keys) => keys.ruleset === ruleset && !keys.next && (keys.token ?? keys.hostToken) !== savedKey(),
  );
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
  if ((await acceptSecrets(game, secrets).catch(nullIf("bad_token"))) === null)
    tell(t("The key in this link no longer opens the table."));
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

  if (invite) await acceptInvite(view, invite);
  if (invite || (isNewHere && keysOfTab(game).next)) {
    const movedTo = await followRematches(view, (from, to) => carryOver(keysOfTab(from), to));
    if (movedTo !== game) return { movedTo };
  }

  const { ruleset, you, seats } = view;
  if (you === null) return { keys: remember(game, { ruleset, hidden: false }), view };
  rewriteAddress(game);
  const { token, hostToken } = keysOfTab(game);
  const seat = { token: token ?? hostToken, seat: you, name: seats[you].name, held: heldIn(view) };
  return { keys: remember(game, { ruleset, hidden: false, ...seat }), view };
}
