// The tables of this browser's key, as the service lists them. Another device may have sat down at more.

import { asProblem, CANNOT_OPEN, nullIf } from "../api/problems.js";
import { api } from "../api/service.js";
import { findLoss } from "./log.js";
import { finishAll } from "./own-tokens.js";
import { playerKey, savedKey, saveKey } from "./player-key.js";
import { allKeys, amend, heldIn, save, tokenIn } from "./saved-keys.js";

/** @import { MyGame } from "openapi" */
/** @import { Keys } from "./saved-keys.js" */

/** For so long the last listing is taken to show that the key is still good. */
const FRESH_MS = 10_000;

/** @type {{ at: number, games: Promise<MyGame[]> } | undefined} */
let last;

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
const savedFor = (game, key) => allKeys().find((keys) => keys.game === game && tokenIn(keys) === key);

/** @type {(game: MyGame, key: string, isHost: boolean) => void} */
function note(game, key, isHost) {
  const { id, ruleset, you, seats } = game;
  const { invite, deadInvites, quick } = savedFor(game.previous_game_id, key) ?? {};
  const known = savedFor(id, key);
  // A substitute's name comes on the seat only with a deal.
  const keepsName = known?.name && (game.status === "finished" || seats[you ?? -1]?.handed_over);
  const seat =
    you === null ? {} : { token: key, seat: you, held: heldIn(game), name: keepsName ? known.name : seats[you].name };
  if (known) amend(known, seat);
  else save({ game: id, ruleset, invite, deadInvites, quick, hostToken: isHost ? key : undefined, ...seat });
}

/**
 * Nothing tells a device that its key was replaced because a phone was lost, and that a finder may know it. So the
 * tables that it has lost are looked into, and a key that holds no table at all is given up in any case.
 * @type {(key: string, games: MyGame[]) => Promise<void>}
 */
async function dropIfDoubtful(key, games) {
  const own = allKeys().filter(({ token }) => token === key);
  if (!games.length && !own.some(({ joining }) => joining)) return saveKey("");
  for (const keys of own.filter(({ game, held }) => held && !games.some(({ id, you }) => id === game && you !== null)))
    amend(keys, { held: undefined, lostSeat: await causeOfLoss(keys) });
}

/** @returns {Promise<MyGame[]>} */
async function list() {
  await finishAll();
  const key = savedKey();
  if (!key) return [];
  const games = await api().games({ token: key });
  const hosted = games.some(({ id }) => !savedFor(id, key)) ? await api().games({ token: key, host: true }) : [];
  if (key !== savedKey()) return list();
  await dropIfDoubtful(key, games);
  if (key !== savedKey()) return [];
  const hostedIds = new Set(hosted.map(({ id }) => id));
  for (const game of [...games].reverse()) note(game, key, hostedIds.has(game.id));
  return games;
}

/** Saves them too. */
export function findTables() {
  last = { at: Date.now(), games: list() };
  return last.games;
}

/** The key to sit down with. */
export async function checkedKey() {
  const isFresh = last && Date.now() - last.at < FRESH_MS && Array.isArray(await last.games.catch(asProblem));
  if (!isFresh) await findTables();
  return playerKey();
}
