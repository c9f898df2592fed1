// The bar above the table. All that explains the game is one tap from here.

import { servedAt } from "../api/paths.js";
import { ICONS } from "../art/icons.js";
import { t } from "../text/language.js";
import { openSheet } from "../ui/app.js";
import { h } from "../ui/dom.js";
import { openHistory } from "./history.js";
import { lastRound } from "./last-round.js";
import { menu } from "./menu.js";
import { lookBackButton } from "./overlay.js";
import { openRules } from "./rules.js";
import { openTalk, unread } from "./talk.js";

/** @import { Tool } from "../games/game.js" */
/** @import { Reopen } from "../screens/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @param {Session} session */
function progress({ game, view, connected }) {
  // Here it covers nothing, and moves nothing.
  if (!connected) return h("b.offline", t("Reconnecting…"));
  if (view.status === "playing") return view.ending ? h("b", t("Last round")) : game.progress(view);
  return view.status === "waiting" ? t("Taking seats") : t("Game over");
}

/** @type {(icon: Child, label: string, onclick: () => unknown, more?: { kind?: string, badge?: number }) => Child} */
const button = (icon, label, onclick, { kind, badge = 0 } = {}) =>
  h(
    kind ? `button.tool.${kind}` : "button.tool",
    { key: label, onclick },
    icon,
    h("span", label),
    badge > 0 && h("b.badge", badge),
  );

/** @type {(session: Session) => Tool} */
const scoresTool = (session) => ({
  icon: ICONS.tally,
  label: t("Scores"),
  title: t("Scores"),
  needsDeal: true,
  draw: (view) => [
    session.game.scores(session.standings),
    lastRound(session),
    view.last_round && h("p", { key: "back" }, lookBackButton(session)),
  ],
});

/** @type {(session: Session, reopen: Reopen) => Child} */
export function toolbar(session, reopen) {
  const { game, view } = session;
  const tools = [...(game.tools?.() ?? []), scoresTool(session)].filter((tool) => view.round > 0 || !tool.needsDeal);
  return h(
    "header.toolbar",
    h(
      "a.brand",
      { href: "#", "aria-label": t("Back to the pub") },
      h("img", { src: servedAt("table/art/icon.svg"), alt: "" }),
    ),
    h("div.heading", h("h1", view.title ? h("bdi", view.title) : game.title), h("p", progress(session))),
    h(
      "nav",
      { "aria-label": t("Table") },
      // A sheet outlives this drawing, so it reads the session's view afresh each time.
      tools.map(({ icon, label, title, draw }) =>
        button(icon, label, () => openSheet(title, () => draw(session.view))),
      ),
      button(ICONS.history, t("History"), () => openHistory(session)),
      button(ICONS.book, t("Rules"), () => openRules(game, session)),
      button(ICONS.talk, t("Talk"), () => openTalk(session), { kind: "talk-tool", badge: unread(session) }),
      button(ICONS.menu, t("Menu"), () => openSheet(t("This table"), () => menu(session, reopen))),
    ),
  );
}
