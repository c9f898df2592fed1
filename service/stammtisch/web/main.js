// Chooses the screen from the address.

import { loadGames } from "./games/catalog.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { keyScreen } from "./screens/key.js";
import { readAddress } from "./state/address.js";
import { loadLanguage } from "./text/language.js";
import { restart, startApp } from "./ui/app.js";

/** @param {import("./games/folders.js").Modules} bundled */
export async function start(bundled) {
  loadGames(bundled);
  // Without its catalogs the page is in English.
  await loadLanguage();
  addEventListener("hashchange", restart);
  startApp(() => {
    const { game, key } = readAddress();
    if (key) return keyScreen();
    return game ? gameScreen(game) : homeScreen();
  });
}
