// The service writes index.js, in api/pages.py.

import type { Game } from "./game.js";

/** The installed rulesets that have a page, in the order of the first screen. Any other is played by ./fallback/. */
export const GAMES: Game[];
