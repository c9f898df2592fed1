// What lies over the table: a round's summary, a game's own announcement, or the result.

import { t } from "../text/language.js";
import { gameResult } from "../text/narration.js";
import { h } from "../ui/dom.js";
import { dealVerdict } from "./deal-verdict.js";
import { openReplay } from "./replay.js";

/** @import { Announcement } from "../state/announcements.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child, Props } from "../ui/dom-types.js" */

/**
 * What is too long scrolls above the buttons, and never under them.
 * @type {(key: string | number, label: string, content: Child, buttons?: Child) => Child}
 */
const paper = (key, label, content, buttons) =>
  h(
    "section.announcement.paper",
    { key, tabindex: -1, "aria-label": label },
    h("div.announced", { tabindex: 0 }, content),
    buttons && h("p.row", buttons),
  );

/** @type {(session: Session, round?: number, props?: Props) => Child} */
export const lookBackButton = (session, round, props) =>
  h("button", { ...props, onclick: () => openReplay(session, round) }, t("Look back"));

/** @type {(session: Session, announcement: Announcement) => Child} */
function announcement(session, { event, view }) {
  const { game, announcements } = session;
  // It stays while one of its buttons has the focus, or the key that is meant for that would land on something else.
  const stays = { onfocus: announcements.stopTimer, onblur: announcements.startTimer };
  const carryOn = h("button.primary", { ...stays, onclick: session.carryOn }, t("Continue"));
  if (event.type === "round_ended") {
    const buttons = [lookBackButton(session, event.result.round, stays), carryOn];
    return paper(event.id, t("Round summary"), game.roundSummary(session.credited(view), event.result), buttons);
  }
  const own = game.announcement?.(view, event);
  return own && paper(event.id, own.label, own.content, carryOn);
}

/** @param {Session} session */
function result(session) {
  const { game, winners } = session;
  const view = session.standings;
  return paper("result", t("Result"), [
    h("h2", gameResult(session.credited(), winners)),
    view.end_reason === "ended_by_host" && h("p", t("The game was ended early.")),
    view.end_reason === "abandoned" && h("p", t("Nobody was playing any more, so the game was ended.")),
    view.round > 0 && [game.scores(view), dealVerdict(session)],
    view.last_round && h("p.row", lookBackButton(session)),
  ]);
}

/** @param {Session} session */
export function overlay(session) {
  const { current } = session.announcements;
  if (current) return announcement(session, current);
  if (session.view.paused) return h("p.paused", t("Paused"));
  return session.view.status === "finished" && result(session);
}
