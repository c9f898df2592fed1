// The games on offer: what the service says of each, and the page that plays it.

import { listRulesets } from "../api/calls.js";
import { Problem } from "../client.js";
import { language, t } from "../text/language.js";
import { isolated } from "../text/names.js";
import { dotted, plain } from "../text/words.js";
import { redraw } from "../ui/app.js";
import { fallbackGame } from "./fallback/index.js";
import { gameWith, loadPages, pageLoaded } from "./folders.js";

/** @import { Ruleset } from "openapi" */
/** @import { Game } from "./game.js" */

/** @type {Map<string, Game>} */
const games = new Map();
/** @type {Map<string, Ruleset>} */
const rulesets = new Map();
let learntIn = "";
/** @type {Promise<void> | undefined} */
let learning;

/**
 * A blank until the service has described it, as it has for any game that `findGame` gave.
 * @type {(id: string) => Ruleset}
 */
export const knownRuleset = (id) =>
  rulesets.get(id) ?? {
    ...{ id, title: plain(id), description: "", min_players: 1, max_players: 1 },
    ...{ options: [], presets: [], bot_levels: [], args: [], how_to_play: [] },
  };

/** @param {string} id */
function gameOf(id) {
  const game = games.get(id) ?? gameWith(id, () => fallbackGame(knownRuleset(id)));
  games.set(id, game);
  return game;
}

/** @param {import("./folders.js").Modules} bundled */
export const loadGames = (bundled) => loadPages(bundled, redraw).map(gameOf);

/** The built-in ones, and after `learnRulesets` the service's others too. */
export const allGames = () => [...games.values()];

/** @param {string} id */
export const titleOf = (id) => games.get(id)?.title ?? plain(id);

/** @type {(table: { title?: string | null, ruleset?: string }) => string} */
export const nameOfTable = ({ title, ruleset }) => dotted(title && isolated(title), ruleset && titleOf(ruleset));

/** @returns {Promise<void>} */
async function readRulesets() {
  const askedIn = language();
  const listed = await listRulesets();
  if (askedIn !== language()) return readRulesets();
  learntIn = askedIn;
  for (const ruleset of listed.rulesets) {
    rulesets.set(ruleset.id, ruleset);
    gameOf(ruleset.id);
  }
}

/** Asks the service once for each language, however many want to know. */
export async function learnRulesets() {
  if (learntIn === language()) return;
  learning ??= readRulesets().finally(() => (learning = undefined));
  await learning;
}

/** @param {string} id */
export async function rulesetOf(id) {
  await Promise.all([learnRulesets(), pageLoaded(id)]);
  if (!rulesets.has(id)) await readRulesets();
  const found = rulesets.get(id);
  if (!found) throw new Problem(404, { code: "unknown_ruleset", detail: t("The service does not offer that game.") });
  return found;
}

/** @param {string} id */
export const findGame = async (id) => gameOf((await rulesetOf(id)).id);
