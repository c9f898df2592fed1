// Below the table: what has just happened, your hand, and what you can do.

import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { lastLines } from "./history.js";
import { changedRules } from "./house-rules.js";
import { renameForm } from "./own-seat.js";
import { prompt } from "./prompt.js";
import { rematchControls } from "./rematch.js";
import { seating, waysIn } from "./seating.js";
import { standing } from "./standing.js";

/** @import { Reopen } from "../screens/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** Enough to find one that has words. */
const LAST_FEW = 4;

/** @type {(session: Session, reopen: Reopen) => Child} */
function controls(session, reopen) {
  const { game, view, ownSeat } = session;
  if (session.keys.watching) return view.status === "waiting" && changedRules(session);
  if (view.status === "waiting") return seating(session, reopen);
  if (view.status === "finished") return [rematchControls(session), waysIn(session, reopen)];
  if (!ownSeat) return h("div.seating", h("p", t("You are watching.")), waysIn(session, reopen));
  return !ownSeat.sitting_out && !ownSeat.handed_over && game.controls(session);
}

/** @type {(session: Session, reopen: Reopen) => Child} */
export function playerArea(session, reopen) {
  const news = lastLines(session, LAST_FEW).at(-1)?.text;
  const { view, ownSeat, onTurn } = session;
  const is = { "your-turn": onTurn, resting: view.status === "playing" && ownSeat && (view.paused || ownSeat.away) };
  return h(
    "section.player-area",
    { "aria-label": t("Your place"), is },
    h("p.caption", h("span.news", news), " ", h("b.prompt", prompt(session))),
    !ownSeat && standing(session),
    controls(session, reopen),
    ownSeat && standing(session),
    ownSeat && session.keys.asksName && view.status !== "finished" && h("div.seating", renameForm(session, ownSeat)),
  );
}
