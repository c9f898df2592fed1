// Which invite to hand out. The service says that one was replaced, but never whether ours is the new one.

import { getEvents } from "../api/calls.js";
import { holdsToken, keysOfTab, remember } from "./saved-keys.js";

/** @import { View } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */
/** @import { Keys } from "./saved-keys.js" */

/** @type {(keys: Keys, events: TableEvent[]) => boolean} */
const replacedIn = ({ inviteAt = 0 }, events) =>
  events.some(({ id, type }) => type === "invite_replaced" && id > inviteAt);

/** @type {(keys: Keys, events: TableEvent[]) => string | undefined} */
export const workingInvite = (keys, events) =>
  keys.invite && !keys.deadInvites?.includes(keys.invite) && !replacedIn(keys, events) ? keys.invite : undefined;

/**
 * Notes a replaced invite for good, since events are not kept for ever. Another tab may have saved the new one.
 * @type {(keys: Keys, events: TableEvent[]) => Keys}
 */
export function buryInvite(keys, events) {
  const { game, invite, deadInvites = [] } = keys;
  if (!invite || deadInvites.includes(invite) || !replacedIn(keys, events)) return keys;
  const { deadInvites: saved = [] } = keysOfTab(game);
  return remember(game, { deadInvites: [...new Set([...saved, invite])] });
}

/** @param {Keys} keys */
async function hasWorkingInvite(keys) {
  for (let after = keys.inviteAt ?? 0; workingInvite(keys, []); ) {
    const { events, has_more } = await getEvents(keys.game, after);
    if (replacedIn(keys, events)) break;
    if (!has_more) return true;
    after += events.length;
  }
  return false;
}

/**
 * A link may be older than the invite that a player has, and then does not displace it.
 * @type {(view: View, invite: string) => Promise<void>}
 */
export async function acceptInvite({ id, last_event_id }, invite) {
  const known = keysOfTab(id);
  if (invite === known.invite || known.deadInvites?.includes(invite)) return;
  if (holdsToken(known) && (await hasWorkingInvite(known))) return;
  const dead = holdsToken(known) && known.invite ? [known.invite] : [];
  remember(id, { invite, inviteAt: last_event_id, deadInvites: [...new Set([...(known.deadInvites ?? []), ...dead])] });
}
