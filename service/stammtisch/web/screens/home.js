// The first screen: a game at one click, your own tables, and the lobby.

import { listGames } from "../api/calls.js";
import { servedAt } from "../api/paths.js";
import { Problem } from "../api/request.js";
import { card } from "../art/card.js";
import { ICONS } from "../art/icons.js";
import { allGames, learnRulesets, titleOf } from "../games/catalog.js";
import { openNewTable, playBots } from "../parts/new-table.js";
import { openRules } from "../parts/rules.js";
import { gameAddress, goTo } from "../state/address.js";
import { allKeys, forget, keep } from "../state/saved-keys.js";
import { duration } from "../text/words.js";
import { redraw } from "../ui/app.js";
import { nameField, paceField } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Lobby, Summary } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Keys } from "../state/saved-keys.js" */
/** @import { AppScreen } from "../ui/app.js" */

const LOBBY_REFRESH_MS = 5000;

/** @param {Game} game */
function offer(game) {
  const { cards, facts, pitch } = game.offer;
  return h(
    "section.offer.paper",
    { "aria-label": game.title },
    h(
      "div.fan",
      { "aria-hidden": true },
      cards.map((code, at) => h("span", { vars: { at: at - 2 } }, card(code))),
    ),
    h("h2", game.title),
    h("p.facts", facts),
    h("p.pitch", pitch),
    h(
      "div.row",
      h("button.primary", { onclick: () => playBots(game) }, "Play against bots"),
      h("button", { onclick: () => openNewTable(game) }, "Open a table"),
      h("button.bare", { onclick: () => openRules(game) }, "Rules"),
    ),
  );
}

/** @param {Keys} keys */
function ownTable(keys) {
  const what = h(
    "span",
    h("b", keys.ruleset && titleOf(keys.ruleset)),
    h("small", keys.token ? ["as ", h("bdi", keys.name)] : "as host"),
  );
  const goBack = () => {
    keep(keys);
    goTo(keys.game);
  };
  return h(
    "li",
    { key: keys.game + keys.token },
    what,
    h("button", { onclick: goBack }, "Return"),
    h("button.bare", { onclick: () => forget(keys), "aria-label": "Forget this table" }, ICONS.close),
  );
}

/** @param {Summary} summary */
function publicTable({ id, ruleset, seats, open_seats, turn_seconds }) {
  const names = seats.filter((seat) => seat.name !== null).map((seat) => seat.name);
  const facts = [
    `${open_seats.length} of ${seats.length} seats free`,
    turn_seconds && `${duration(turn_seconds)} a turn`,
  ];
  return h(
    "li",
    { key: id },
    h("span", h("b", titleOf(ruleset)), h("small", [...facts, names.join(", ")].filter(Boolean).join(" · "))),
    h("a.button", { href: gameAddress(id) }, "Join or watch"),
  );
}

/** @returns {AppScreen} */
export function homeScreen() {
  /** @type {Summary[]} */
  let tables = [];
  /** @type {string | null | undefined} */
  let cursor = null;
  let pages = 1;
  let knowsRulesets = false;
  let note = "Looking round the room…";

  async function readLobby() {
    try {
      if (!knowsRulesets) await learnRulesets();
      knowsRulesets = true;
      const found = [];
      /** @type {Lobby | null} */
      let page = null;
      for (let left = pages; left && (!page || page.next_cursor); left--) {
        page = await listGames(page?.next_cursor);
        found.push(...page.games);
      }
      [tables, cursor] = [found, page?.next_cursor];
      note = "No public table is waiting. Open one, and it is chalked up here.";
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      [tables, note] = [[], problem.message];
    }
    redraw();
  }

  function readMore() {
    pages++;
    return readLobby();
  }

  let closed = false;
  async function refresh() {
    if (closed) return;
    if (!document.hidden) await readLobby();
    setTimeout(refresh, LOBBY_REFRESH_MS);
  }
  refresh();
  document.title = "Stammtisch";

  function draw() {
    const own = allKeys().slice(0, 5);
    return h(
      "main.home",
      h(
        "header",
        h("img", { src: servedAt("table/art/icon.svg"), alt: "" }),
        h("h1", "Stammtisch"),
        h("p", "Pull up a chair."),
      ),
      h("div.row.about-you", nameField(false), paceField()),
      h("div.offers", allGames().map(offer)),
      h(
        "div.boards",
        h(
          "section.slate",
          { key: "lobby", "aria-label": "Open tables" },
          h("h2", "Open tables"),
          tables.length ? h("ul", tables.map(publicTable)) : h("p", note),
          cursor && h("button", { onclick: readMore }, "More tables"),
        ),
        own.length > 0 &&
          h("section.slate", { "aria-label": "Your tables" }, h("h2", "Your tables"), h("ul", own.map(ownTable))),
      ),
      h(
        "footer",
        allGames().map(({ offer: { footnote } }) => footnote && `${footnote} `),
        h("a", { href: servedAt("docs") }, "Build on the API"),
      ),
    );
  }

  return { draw, close: () => (closed = true) };
}
