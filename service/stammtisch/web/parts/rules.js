// The rules sheet: a tab for each game, and the house rules of this table.

import { allGames } from "../games/catalog.js";
import { t } from "../text/language.js";
import { optionRows } from "../text/options.js";
import { duration } from "../text/words.js";
import { openSheet } from "../ui/app.js";
import { h } from "../ui/dom.js";
import { pairs } from "../ui/prose.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @type {(game: Game, view: View) => Child} */
function houseRules(game, { options, turn_seconds, away_after, seeded, hints }) {
  const rows = optionRows(game, options);
  if (!hints) rows.push([t("Hints"), t("No")]);
  if (turn_seconds) rows.push([t("Turn clock"), duration(turn_seconds)]);
  if (turn_seconds && away_after)
    rows.push([
      t("Marked away"),
      t("When time runs out {count:one=once|other={count} times in a row}", { count: away_after }),
    ]);
  if (seeded) rows.push([t("Deals"), t("Set up: the host can know every card")]);
  return [h("h3", t("At this table")), pairs(rows)];
}

/**
 * With a `session`, the rules are those of its table.
 * @type {(game: Game, session?: Session) => void}
 */
export function openRules(game, session) {
  let shown = game;
  /** @param {Game} each */
  const tab = (each) =>
    h("button", { "aria-pressed": each.id === shown.id, onclick: () => (shown = each) }, each.title);
  openSheet(t("Rules"), () => {
    const here = session?.view.ruleset === shown.id ? session.view : undefined;
    return [h("div.row.tabs", allGames().map(tab)), shown.rules(here), here && houseRules(shown, here)];
  });
}
