// What has happened at the table, in sentences.

import { t } from "../text/language.js";
import { narrate } from "../text/narration.js";
import { openSheet } from "../ui/app.js";
import { h } from "../ui/dom.js";

/** @import { TableEvent } from "../api/events.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

const LINES_AT_A_GLANCE = 60;

/**
 * The last `count` events that have been shown, oldest first, less those that need no words.
 * @type {(session: Session, count: number) => { event: TableEvent, text: string }[]}
 */
export const lastLines = ({ game, view, history }, count) =>
  history
    .slice(-count)
    .map((event) => ({ event, text: narrate(game, view, event) }))
    .filter(({ text }) => text);

/** @type {(session: Session, count?: number) => Child} */
export function historyLog(session, count = LINES_AT_A_GLANCE) {
  const lines = lastLines(session, count).map(({ event, text }) => {
    const is = { deal: event.type === "dealt", result: event.type === "round_ended" || event.type === "game_ended" };
    return h("li", { key: event.id, is }, text);
  });
  return h("div.log.history", { tabindex: 0, role: "group", "aria-label": t("What happened") }, h("ol", lines));
}

/** @param {Session} session */
export const openHistory = (session) => openSheet(t("History"), () => h("div.chat", historyLog(session, Infinity)));
