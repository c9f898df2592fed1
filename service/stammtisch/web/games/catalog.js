// Finds the game for a ruleset: its own page if it has one, and otherwise the fallback.

import { listRulesets } from "../api/calls.js";
import { Problem } from "../client.js";
import { t } from "../text/language.js";
import { plain } from "../text/words.js";
import { FALLBACK_STYLESHEET, fallbackGame } from "./fallback/index.js";
import { GAMES } from "./index.js";

/** @import { Ruleset } from "openapi" */

export const STYLESHEETS = [...GAMES.flatMap((game) => game.stylesheets), FALLBACK_STYLESHEET];

const games = new Map(GAMES.map((game) => [game.id, game]));

/** @type {Map<string, Ruleset>} */
const rulesets = new Map();

/** Those with a page, and after `learnRulesets` the service's others too. */
export const allGames = () => [...games.values()];

/** @param {string} id */
export const titleOf = (id) => games.get(id)?.title ?? plain(id);

export async function learnRulesets() {
  for (const ruleset of (await listRulesets()).rulesets) {
    rulesets.set(ruleset.id, ruleset);
    if (!games.has(ruleset.id)) games.set(ruleset.id, fallbackGame(ruleset));
  }
}

/** @type {<T>(known: Map<string, T>, id: string) => Promise<T>} */
async function lookUp(known, id) {
  if (!known.has(id)) await learnRulesets();
  const found = known.get(id);
  if (!found) throw new Problem(404, { code: "unknown_ruleset", detail: t("The service does not offer that game.") });
  return found;
}

/** @param {string} id */
export const findGame = (id) => lookUp(games, id);

/** @param {string} id */
export const rulesetOf = (id) => lookUp(rulesets, id);
