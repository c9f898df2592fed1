// After the game: asking for another, and answering.

import { askForRematch } from "../api/calls.js";
import { nullIf } from "../api/problems.js";
import { gameAt } from "../api/service.js";
import { required } from "../required.js";
import { goTo } from "../state/address.js";
import { vacating } from "../state/changes.js";
import { carryOver, forgetSeat } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { shuffleTick } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chosenAt, openRulesForm } from "./house-rules.js";

/** @import { RematchRequest } from "openapi" */
/** @import { Keys } from "../state/saved-keys.js" */
/** @import { Session } from "../state/session.js" */

/**
 * The rematch that we heard of may be deleted. Asking finds it or opens another; a watcher can only look.
 * @type {(session: Session, wish?: Partial<RematchRequest>) => Promise<void>}
 */
async function moveOn(session, wish) {
  const { view, keys, token } = session;
  const asker = view.rematches || view.next_game_id ? (keys.token ?? token) : keys.hostToken;
  // One who names the rules is not counted in at a rematch with others, and sees those first.
  const asked = wish ?? (view.next_game_id ? { options: chosenAt(session) } : {});
  const next = await (token ? askForRematch(view.id, asker, asked) : gameAt(required(view.next_game_id)).view());
  carryOver(keys, next.id);
  goTo(next.id);
}

/** @param {Session} session */
function openOtherRematch(session) {
  let shuffle_seats = false;
  openRulesForm(
    session,
    t("Ask for a rematch"),
    (options) => moveOn(session, { options, shuffle_seats }),
    () => shuffleTick({ checked: shuffle_seats, onchange: () => (shuffle_seats = !shuffle_seats) }),
  );
}

/**
 * Leaves the rematch, so that the others need not wait.
 * @type {(keys: Keys, next: string) => Promise<void>}
 */
async function decline(keys, next) {
  const view = await gameAt(next, keys.token).view().catch(nullIf("bad_token", "game_not_found"));
  if (view?.status === "waiting") {
    await vacating({ view, events: [], token: keys.token }, required(view.you))();
    forgetSeat(carryOver(keys, next));
  }
  goTo(null);
}

/** @param {Session} session */
export function rematchControls(session) {
  const { view, keys, token } = session;
  const next = view.next_game_id;
  const mayOpen = view.rematches ? token : keys.hostToken;
  const label = next ? (keys.token ? t("Join the rematch") : t("Watch the rematch")) : mayOpen && t("Rematch");
  return h(
    "div.row.actions",
    label && h("button.primary", { onclick: () => moveOn(session) }, label),
    !next && mayOpen && session.mayHost && h("button", { onclick: () => openOtherRematch(session) }, t("Other rules")),
    next && keys.token && !keys.next
      ? h("button", { onclick: () => decline(keys, next) }, t("Not this time"))
      : h("a.button", { href: "#" }, t("Back to the pub")),
  );
}
