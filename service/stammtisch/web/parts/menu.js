// The table's menu, with what is wanted most often first.

import { linkTo, WATCH } from "../state/address.js";
import { t } from "../text/language.js";
import { copyField, languageField, paceField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { pairs } from "../ui/prose.js";
import { deviceButtons, keyForm } from "./devices.js";
import { guests } from "./guests.js";
import { hostButtons, tableSettings } from "./hosting.js";
import { inviteField, newInviteButton } from "./invite.js";
import { ownSeatControls, shareTabButton } from "./own-seat.js";
import { botForm, hasRoom } from "./seating.js";
import { turnSettings } from "./turn-settings.js";

/** @import { Reopen } from "../screens/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @type {(title: string, ...content: Child[]) => Child} */
const section = (title, ...content) => h("section.stack", { key: title }, h("h3", title), content);

/** @param {boolean} hints */
function keyboard(hints) {
  const keys = [
    ["← →", t("move along your hand")],
    [t("Space"), t("pick up or put back a card")],
    [t("Enter"), hints ? t("play what is picked up, or the hint") : t("play what is picked up")],
    ["P", t("pass")],
    ...(hints ? [["H", t("hint")]] : []),
  ];
  return h("div.keyboard", section(t("Keyboard"), pairs(keys.map(([key, does]) => [h("kbd", key), does]))));
}

/** @type {(session: Session, reopen: Reopen) => Child} */
export function menu(session, reopen) {
  const { game, view, keys, ownSeat, token } = session;
  const live = view.status !== "finished";
  const runs = live && session.mayHost;
  return [
    token &&
      section(
        t("Your place"),
        live && ownSeat && ownSeatControls(session, ownSeat, reopen),
        h(
          "div.row.buttons",
          deviceButtons(session, reopen),
          ownSeat && hasRoom(view) && shareTabButton(session, reopen),
        ),
      ),
    live && ownSeat && section(t("On your turn"), turnSettings(game)),
    runs &&
      section(
        t("Run the table"),
        hostButtons(session),
        h("details", h("summary", t("Name, clock and settings")), tableSettings(session)),
      ),
    section(
      t("Who is here"),
      guests(session),
      runs && view.status === "playing" && hasRoom(view) && botForm(session),
      token && hasRoom(view) && inviteField(session),
      runs && h("p", newInviteButton(session)),
      copyField(t("Link for watching"), linkTo(view.id, WATCH)),
    ),
    section(
      t("On this device"),
      h("div.fields", languageField(), paceField(), game.settings?.()),
      !keys.watching && !(keys.token && keys.hostToken) && keyForm(session, reopen),
    ),
    !keys.watching && keyboard(view.hints),
  ];
}
