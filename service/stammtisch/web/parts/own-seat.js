// What players can do about their own seats.

import { required } from "../required.js";
import { goTo } from "../state/address.js";
import { changingSeat, vacating } from "../state/changes.js";
import { prefer, preference } from "../state/preferences.js";
import { forgetSeat, keep, noteLeaving } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { confirmThen, thenClose } from "../ui/app.js";
import { field, formValues, NAME_INPUT } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";

/** @import { Seat, View } from "openapi" */
/** @import { Reopen } from "../screens/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child, On } from "../ui/dom-types.js" */

/**
 * What becomes of a seat that is given up.
 * @type {(view: View, seat: Seat) => string}
 */
export function afterwards({ status, options }, { sitting_out }) {
  if (status === "waiting" || sitting_out) return t("The seat becomes free.");
  return options.drop_in
    ? t(
        "A bot finishes the round. If enough players remain, the seat then becomes free. The points stay with the player.",
      )
    : t("A bot plays the seat from here on.");
}

/** @type {(session: Session, reopen: Reopen) => () => Promise<void>} */
export function leave(session, reopen) {
  const vacate = vacating(session, required(session.view.you));
  return () =>
    reopen(async () => {
      await vacate();
      noteLeaving(session.keys);
      forgetSeat(session.keys);
      goTo(null);
    });
}

/**
 * For a substitute who is being asked, it starts with the name that this browser knows.
 * @type {(session: Session, seat: Seat) => Child}
 */
export function renameForm(session, seat) {
  const { asksName } = session.keys;
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  async function rename(event) {
    const name = formValues(event.currentTarget).name.trim();
    await changingSeat(session, seat.seat, { name })();
    prefer("name", name);
    session.remember({ asksName: false });
    notify(t("You are now called {name}.", { name }));
  }
  const input = h("input", {
    ...NAME_INPUT,
    required: true,
    value: asksName ? preference("name") : (session.substitute ?? seat.name),
  });
  return h(
    "form.row.copy",
    { onsubmit: rename },
    field(t("Your name"), input),
    h("button", asksName ? t("That’s me") : t("Rename")),
  );
}

/** @type {(session: Session, seat: Seat, reopen: Reopen) => Child} */
export function ownSeatControls(session, seat, reopen) {
  const { view } = session;
  const toggleAway = thenClose(changingSeat(session, seat.seat, { away: !seat.away }));
  const askToLeave = () => confirmThen(t("Leave the table"), afterwards(view, seat), leave(session, reopen));
  return [
    h(
      "div.row.buttons",
      h("button", { onclick: toggleAway }, seat.away ? t("I’m back") : t("Step away")),
      h("button", { onclick: askToLeave }, t("Leave the table")),
    ),
    renameForm(session, seat),
  ];
}

/**
 * The seat stays with the browser, and this tab can take another.
 * @type {(session: Session, reopen: Reopen) => Child}
 */
export function shareTabButton({ view, invite }, reopen) {
  const onclick = () =>
    reopen(() => keep({ game: view.id, invite, inviteAt: view.last_event_id, apart: true, guest: true }));
  return h("button", { onclick }, t("Use this tab for somebody else"));
}
