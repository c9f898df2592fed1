// Why a person is not playing just now, and the way back in.

import { changingSeat, changingTable } from "../state/changes.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";

/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @param {Session} session */
export function seatLoss({ keys, view }) {
  if (!keys.lostSeat || view.you !== null) return "";
  /** @type {Record<string, string | undefined>} */
  const reasons = {
    player_removed: t("You were removed from the table."),
    player_left: t("You have left the table."),
    token_replaced: t("Your seat has a new key, so yours no longer opens it."),
    game_started: t("The game began without you, as you were away."),
  };
  return reasons[String(keys.lostSeat)] ?? t("You no longer have a seat here.");
}

/**
 * Who paused, if the log still tells.
 * @param {Session} session
 */
function pause({ history }) {
  const event = history.findLast((each) => each.type === "table_changed" && each.data.changed.includes("paused"));
  return event?.narration ?? t("The game is paused.");
}

/** @type {(text: string, button?: Child) => Child} */
const row = (text, button) => h("div.row.standing", { key: text }, h("p", text), button);

/** @param {Session} session */
export function standing(session) {
  const { view, ownSeat, mayHost } = session;
  const loss = seatLoss(session);
  if (view.status !== "playing") return loss && row(loss);
  const allAway = view.seats.every(({ name, bot, away }) => name === null || bot || away);
  return [
    loss && row(loss),
    view.paused &&
      row(
        pause(session),
        mayHost && h("button.primary", { onclick: changingTable(session, { paused: false }) }, t("Resume")),
      ),
    ownSeat?.away &&
      row(
        allAway ? t("Everybody is away, so the game waits.") : t("You are away. A bot plays for you."),
        h("button.primary", { onclick: changingSeat(session, ownSeat.seat, { away: false }) }, t("I’m back")),
      ),
    ownSeat?.handed_over &&
      !ownSeat.sitting_out &&
      row(t("This seat was handed over to you. You play from the next deal.")),
    ownSeat?.sitting_out && row(t("You sit this round out, and are dealt in at the next.")),
  ];
}
