// The tables of this browser's key, as the service lists them. Another device may have sat down at more.

import { listHostedGames } from "../api/calls.js";
import { CANNOT_OPEN, nullIf } from "../api/problems.js";
import { api } from "../api/service.js";
import { findLoss } from "./log.js";
import { finishAll } from "./own-tokens.js";
import { savedKey, saveKey } from "./player-key.js";
import { allKeys, amend, heldIn, save } from "./saved-keys.js";

/** @import { MyGame } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

/**
 * The type of the event that took a seat away. A key that another device has replaced is known to a thief, and is
 * given up here too.
 * @param {Keys} keys
 */
export async function causeOfLoss({ game, held, token }) {
  const event = held && (await findLoss(game, held).catch(nullIf("game_not_found", "cursor_ahead", ...CANNOT_OPEN)));
  if (event?.type === "token_replaced" && event.data.by === event.seat && token === savedKey()) saveKey("");
  return event?.type;
}

/** @type {(game: string | null, key: string) => Keys | undefined} */
const savedFor = (game, key) => allKeys().find((keys) => keys.game === game && (keys.token ?? keys.hostToken) === key);

/** @type {(game: MyGame, key: string, isHost: boolean) => void} */
function note(game, key, isHost) {
  const { id, ruleset, you, seats } = game;
  const { invite, deadInvites, quick } = savedFor(game.previous_game_id, key) ?? {};
  const known = savedFor(id, key);
  const seat = you === null ? {} : { token: key, seat: you, held: heldIn(game), name: known?.name ?? seats[you].name };
  if (known) amend(known, seat);
  else save({ game: id, ruleset, invite, deadInvites, quick, hostToken: isHost ? key : undefined, ...seat });
}

/**
 * Saves them too.
 * @returns {Promise<MyGame[]>}
 */
export async function findTables() {
  await finishAll();
  const key = savedKey();
  if (!key) return [];
  const games = await api().games({ token: key });
  const hosted = games.some(({ id }) => !savedFor(id, key)) ? await listHostedGames(key) : [];
  if (key !== savedKey()) return findTables();
  for (const game of [...games].reverse()) note(game, key, hosted.includes(game.id));
  const last = games.length ? undefined : allKeys().find(({ token, held }) => token === key && held);
  if (last) await causeOfLoss(last);
  return games;
}
