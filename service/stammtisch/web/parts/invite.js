// Asking friends to the table.

import { replaceInvite } from "../api/calls.js";
import { gameAt } from "../api/service.js";
import { qrCode } from "../art/qr.js";
import { linkTo } from "../state/address.js";
import { t } from "../text/language.js";
import { confirmThen, openSheet } from "../ui/app.js";
import { copyField } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Session } from "../state/session.js" */

/** @param {string} link */
function showInvite(link) {
  const code = qrCode(link, t("The link as a QR code"));
  openSheet(t("Invite friends"), () => [code, copyField(t("Invite link"), link)]);
}

/** @param {Session} session */
export function newInviteButton(session) {
  const { id } = session.view;
  async function replace() {
    const { invite } = await replaceInvite(id, session.token);
    session.remember({ invite, inviteAt: (await gameAt(id).view()).last_event_id });
    showInvite(linkTo(id, { invite }));
  }
  const ask = () =>
    confirmThen(t("New invite"), t("The old invite link stops working. Those who are seated stay."), replace);
  return h("button", { onclick: ask }, t("New invite"));
}

/** @param {Session} session */
export function inviteField(session) {
  const { view, invite } = session;
  if (!invite && !view.public)
    return h("p", t("This browser has no invite that works. The menu lets a host make a new one."));
  const link = linkTo(view.id, { invite });
  return copyField(t("Invite link"), link, h("button", { onclick: () => showInvite(link) }, t("QR code")));
}
