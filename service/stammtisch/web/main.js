// Chooses the screen from the address.

import { loadGames } from "./games/catalog.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { readAddress } from "./state/address.js";
import { loadLanguage } from "./text/language.js";
import { restart, startApp } from "./ui/app.js";

// Without its catalogs the page is in English.
await Promise.all([loadGames(), loadLanguage()]);
addEventListener("hashchange", restart);
startApp(() => {
  const { game } = readAddress();
  return game ? gameScreen(game) : homeScreen();
});
