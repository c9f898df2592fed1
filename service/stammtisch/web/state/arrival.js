// Opening a link to a game: finds the seat that is the visitor's, and the rematch that the table has moved on to.

import { asProblem, CANNOT_OPEN, mayPass, nullIf } from "../api/problems.js";
import { randomHex } from "../api/random.js";
import { gameAt } from "../api/service.js";
import { required } from "../required.js";
import { t } from "../text/language.js";
import { readAddress, rewriteAddress } from "./address.js";
import { replacingToken } from "./changes.js";
import { acceptInvite } from "./invites.js";
import { confirmSeat, noteCommitment } from "./joining.js";
import { tokenWasGiven } from "./log.js";
import {
  allKeys,
  carryOver,
  forget,
  holdsToken,
  keep,
  keysOfTab,
  remember,
  savedLike,
  tabHasBeenAt,
} from "./saved-keys.js";

/** @import { View } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

const LATEST_TABLES = 5;

/** @param {string} id */
const viewIfThere = (id) =>
  gameAt(id)
    .view()
    .catch(nullIf("game_not_found", ...CANNOT_OPEN));

/**
 * Saves a token that has been pasted or has come in a link. One that the service refuses displaces nothing.
 * @type {(game: string, token: string) => Promise<void>}
 */
export async function acceptToken(game, token) {
  const view = await gameAt(game, token).view();
  const [{ you, ruleset }, own, saved] = [view, keysOfTab(game), savedLike({ game, token })];
  if (you === null) remember(game, { ruleset, hostToken: token });
  else if (saved) keep(saved);
  else {
    const ownToken = (await tokenWasGiven(view)) ? randomHex(24) : undefined;
    keep({ ...(own.token ? { game } : own), ruleset, token, ownToken, lostSeat: false });
  }
}

/**
 * Whoever made a token could read the seat's cards with it. Ours was saved first, so a lost reply strands nothing.
 * @param {Keys} keys
 */
async function replaceGivenToken(keys) {
  const { game, token, ownToken } = keys;
  const view = await gameAt(game, token).view().catch(nullIf("bad_token"));
  // The rematch has the given token too, and is where cards will be dealt.
  if (view?.next_game_id) return;
  if (view) await replacingToken({ view, events: [], token }, required(view.you), ownToken)();
  forget(keys);
  keep({ ...keys, token: ownToken, ownToken: undefined });
}

/** @param {string} game */
async function ownView(game) {
  if (keysOfTab(game).ownToken) await replaceGivenToken(keysOfTab(game));
  return gameAt(game, keysOfTab(game).token).view();
}

/** @type {(game: string, tell: (text: string) => void) => Promise<void>} */
async function acceptLink(game, tell) {
  const { seat, host, invite } = readAddress();
  for (const token of [seat, host]) {
    const accepted = token && (await acceptToken(game, token).catch(nullIf("bad_token")));
    if (accepted === null) tell(t("The key in this link no longer opens the table."));
  }
  rewriteAddress(game, { invite });
}

/**
 * A link to a rematch can come to a browser that has only the keys of a game before it.
 * @param {View} view
 */
async function inheritKeys({ id, ruleset, created_at }) {
  const latest = allKeys().filter((keys) => keys.ruleset === ruleset && !keys.next);
  for (const keys of latest.slice(0, LATEST_TABLES)) {
    let earlier = await viewIfThere(keys.game);
    while (earlier?.next_game_id && earlier.created_at <= created_at) {
      if (earlier.next_game_id === id) return carryOver(keys, id);
      earlier = await viewIfThere(earlier.next_game_id);
    }
  }
}

/**
 * The last of the rematches that follow a game, with this tab's keys carried to it.
 * @param {View} view
 */
async function followRematches(view) {
  let latest = view;
  while (latest.next_game_id) {
    const next = await viewIfThere(latest.next_game_id);
    if (!next) break;
    carryOver(keysOfTab(latest.id), next.id);
    latest = next;
  }
  return latest.id;
}

/**
 * `tell` hears of what went wrong without keeping the visitor from the table.
 * @type {(game: string, tell: (text: string) => void) => Promise<{ keys: Keys, view: View } | { movedTo: string }>}
 */
export async function arrive(game, tell) {
  const isNewHere = !tabHasBeenAt(game);
  await acceptLink(game, tell);
  if (keysOfTab(game).joining) {
    const problem = await confirmSeat(keysOfTab(game)).catch(asProblem);
    if (problem && mayPass(problem)) throw problem;
    if (problem) tell(problem.message);
  }

  let view = await ownView(game);
  if (isNewHere && !holdsToken(keysOfTab(game)) && (await inheritKeys(view))) view = await ownView(game);

  const { invite } = readAddress();
  if (invite) await acceptInvite(view, invite);
  if (invite || (isNewHere && keysOfTab(game).next)) {
    const movedTo = await followRematches(view);
    if (movedTo !== game) return { movedTo };
  }

  const { ruleset, you, seats } = view;
  if (you !== null) rewriteAddress(game);
  const keys = remember(game, { ruleset, ...(you !== null && { seat: you, name: seats[you].name }) });
  return { keys: await noteCommitment(keys, view), view };
}
