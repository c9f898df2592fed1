// Opening a link to a game: finds the seat that is the visitor's, and the rematch that the table has moved on to.

import { getView } from "../api/calls.js";
import { asProblem, nullIf } from "../api/request.js";
import { t } from "../text/language.js";
import { readAddress, rewriteAddress } from "./address.js";
import { acceptInvite } from "./invites.js";
import { confirmSeat, noteCommitment } from "./joining.js";
import { allKeys, carryOver, holdsToken, keep, keysOfTab, remember, savedLike, tabHasBeenAt } from "./saved-keys.js";

/** @import { View } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

const LATEST_TABLES = 5;

/** @param {string} id */
const viewIfThere = (id) => getView(id).catch(nullIf("game_not_found", "game_damaged"));

/**
 * Saves a token that has been pasted or has come in a link. One that the service refuses displaces nothing.
 * @type {(game: string, token: string) => Promise<void>}
 */
export async function acceptToken(game, token) {
  const { you, ruleset } = await getView(game, token);
  const own = keysOfTab(game);
  if (you === null) remember(game, { ruleset, hostToken: token });
  else keep(savedLike({ game, token }) ?? { ...(own.token ? { game } : own), ruleset, token, lostSeat: false });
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
    if (problem?.passing) throw problem;
    if (problem) tell(problem.message);
  }

  let view = await getView(game, keysOfTab(game).token);
  if (isNewHere && !holdsToken(keysOfTab(game)) && (await inheritKeys(view)))
    view = await getView(game, keysOfTab(game).token);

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
