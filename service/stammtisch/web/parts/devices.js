// Taking one's tables to another device, shutting a lost one out, and getting back in without a key.

import { qrCode } from "../art/qr.js";
import { gameAddress, linkTo } from "../state/address.js";
import { acceptSecrets } from "../state/arrival.js";
import { keyLink } from "../state/key-link.js";
import { shutOutOthers } from "../state/own-tokens.js";
import { isPlayerKey, playerKey } from "../state/player-key.js";
import { t } from "../text/language.js";
import { confirmThen, openSheet } from "../ui/app.js";
import { copyField, field, formValues } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";

/** @import { Reopen } from "../screens/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child, On } from "../ui/dom-types.js" */

/** A longer link makes a code that is too fine to scan from a phone. */
const LONGEST_CODE = 700;

/**
 * `keys` are those in the link, by their labels.
 * @type {(title: string, advice: string, link: string, keys: Record<string, string | null | undefined>) => void}
 */
export function showLink(title, advice, link, keys) {
  const code =
    link.length <= LONGEST_CODE
      ? qrCode(link, t("The link as a QR code"))
      : h("p", t("This link is too long for a QR code."));
  const fields = Object.entries(keys).map(([label, key]) => key && copyField(label, key));
  openSheet(title, () => [
    h("p", advice),
    code,
    copyField(t("Private link"), link),
    h("details", h("summary", t("The keys by themselves")), fields),
  ]);
}

/** @param {Session} [session] */
function showOwnLink(session) {
  const title = t("Continue on another device");
  const { game, token, hostToken, guest } = session?.keys ?? {};
  const single = { [t("Seat key")]: token, [t("Host key")]: hostToken };
  // The browser's key is not a guest's to take along.
  if (guest) {
    const advice = t("Open the link there. Whoever has it can do all that you can, so keep it to yourself.");
    return showLink(title, advice, linkTo(game, { seat: token, host: hostToken, invite: session?.invite }), single);
  }
  const advice = t("Open the link there, and all your tables come along. Whoever has it sees your cards.");
  const others = Object.entries(single).filter(([, each]) => each !== playerKey());
  showLink(title, advice, keyLink(game, session?.invite), {
    [t("Player’s key")]: playerKey(),
    ...Object.fromEntries(others),
  });
}

/** @type {(session?: Session, reopen?: Reopen) => Child} */
export function deviceButtons(session, reopen) {
  const title = t("Shut out other devices");
  const consequence = t(
    "For a lost phone: all your tables get a new key, which only this browser holds. Your other devices then need a new link.",
  );
  async function shutOut() {
    await shutOutOthers();
    notify(t("All your tables have a new key."));
  }
  return [
    h("button", { onclick: () => showOwnLink(session) }, t("Continue on another device")),
    !session?.keys.guest &&
      h(
        "button",
        { onclick: () => confirmThen(title, consequence, () => (reopen ? reopen(shutOut) : shutOut())) },
        title,
      ),
  ];
}

/**
 * Takes a key or a whole link. A page on the home screen has no address bar to put one in.
 * @type {(session?: Session, reopen?: Reopen) => Child}
 */
export function keyForm(session, reopen) {
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  async function claim(event) {
    const [pasted, game] = [formValues(event.currentTarget).token.trim(), session?.view.id];
    const [, fragment] = pasted.split("#");
    const link = Object.fromEntries(new URLSearchParams(fragment));
    if (isPlayerKey(pasted)) location.hash = gameAddress(game, { key: pasted });
    else if (link.key || (link.game && link.game !== game)) location.hash = fragment;
    else if (!game || !reopen) notify(t("That is no link to a table. Paste the whole link."));
    else {
      await acceptSecrets(game, link.seat || link.host ? link : { seat: pasted });
      await reopen();
    }
  }
  const input = h("input", { name: "token", required: true, autocomplete: "off", pattern: "\\s*[!-~]+\\s*" });
  return h("form.row.copy", { onsubmit: claim }, field(t("A link or key"), input), h("button", t("Use the key")));
}

/** @type {(session: Session, reopen: Reopen, otherwise?: Child) => void} */
export function openWayBack(session, reopen, otherwise) {
  const { shared_host } = session.view;
  openSheet(t("Get your seat back"), () => [
    h("p", t("If another device of yours still has the seat, choose “Continue on another device” in its menu.")),
    h(
      "p",
      shared_host
        ? t("If not, ask anybody at the table to choose “Hand over” beside your name in their menu.")
        : t("If not, and the table has a host, ask them to choose “Hand over” beside your name in their menu."),
      " ",
      t("Open the link that they send you. You keep your points, and play from the next deal."),
    ),
    keyForm(session, reopen),
    otherwise,
  ]);
}
