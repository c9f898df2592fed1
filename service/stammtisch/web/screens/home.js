// The first screen: your own tables, a game at one click, and the lobby.

import { servedAt } from "../api/paths.js";
import { asProblem } from "../api/problems.js";
import { allGames, learnRulesets } from "../games/catalog.js";
import { deviceButtons, keyForm } from "../parts/devices.js";
import { lobby } from "../parts/lobby.js";
import { openNewTable, playBots, playQuickly } from "../parts/new-table.js";
import { ownTables, turnsAt } from "../parts/own-tables.js";
import { openRules } from "../parts/rules.js";
import { Listing } from "../state/listing.js";
import { OwnTables } from "../state/own-tables.js";
import { t } from "../text/language.js";
import { tellTurns } from "../ui/alerts.js";
import { redraw } from "../ui/app.js";
import { languageField, nameField, paceField } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Game } from "../games/game.js" */
/** @import { AppScreen } from "../ui/app.js" */

const REFRESH_MS = 5000;

/** @param {Game} game */
function offer(game) {
  const { cards, facts, pitch } = game.offer;
  return h(
    "section.offer.paper",
    { key: game.id, "aria-label": game.title },
    h(
      "div.fan",
      { "aria-hidden": true },
      cards.map((code, at) => h("span", { vars: { at: at - 2 } }, game.deck.card(code))),
    ),
    h("h2", game.title),
    h("p.facts", facts),
    h("p.pitch", pitch),
    h(
      "div.row",
      h("button.primary", { onclick: () => playQuickly(game) }, t("Quick play")),
      h("button", { onclick: () => playBots(game) }, t("Play against bots")),
      h("button", { onclick: () => openNewTable(game) }, t("Open a table")),
      h("button", { onclick: () => openRules(game) }, t("Rules")),
    ),
  );
}

/** @returns {AppScreen} */
export function homeScreen() {
  const own = new OwnTables(redraw);
  const [waiting, playing] = [new Listing("waiting"), new Listing("playing")];
  let closed = false;

  async function refresh() {
    if (closed) return;
    // The lobby reports any trouble. A hidden tab still has turns to tell of.
    const reads = [
      own.read(),
      ...(document.hidden ? [] : [learnRulesets().catch(asProblem), waiting.read(), playing.read()]),
    ];
    await Promise.all(reads.map((read) => read.then(redraw)));
    setTimeout(refresh, REFRESH_MS);
  }
  refresh();

  const draw = () =>
    h(
      "main.home",
      h(
        "header",
        h("img", { src: servedAt("table/art/icon.svg"), alt: "" }),
        h("h1", "Stammtisch"),
        h("p", t("Pull up a chair.")),
      ),
      ownTables(own),
      h("div.row.about-you", nameField(false), languageField()),
      h("div.offers", allGames().map(offer)),
      lobby(waiting, playing),
      h(
        "section.slate.tables.stack",
        { "aria-label": t("Your devices") },
        h("h2", t("Your devices")),
        own.tables.length > 0 && h("div.row.buttons", deviceButtons()),
        keyForm(),
        paceField(),
      ),
      h(
        "footer",
        allGames().map(({ offer: { footnote } }) => footnote && `${footnote} `),
        h("a", { href: servedAt("docs") }, t("Build on the API")),
      ),
    );

  return {
    draw,
    afterDraw: () => tellTurns(turnsAt(own)),
    close() {
      closed = true;
      own.close();
    },
  };
}
