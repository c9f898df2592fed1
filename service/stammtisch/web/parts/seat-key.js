// Taking a seat to another device, or handing it to somebody: a link with the key in its fragment.

import { qrCode } from "../art/qr.js";
import { required } from "../required.js";
import { linkTo } from "../state/address.js";
import { acceptToken } from "../state/arrival.js";
import { replacingToken } from "../state/changes.js";
import { forget, keep } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { confirmThen, openSheet } from "../ui/app.js";
import { copyField, field, formValues } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";

/** @import { Reopen } from "../screens/game.js" */
/** @import { Secrets } from "../state/address.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child, On } from "../ui/dom-types.js" */

/** @type {(title: string, advice: string, game: string, secrets: Secrets, more?: Child) => Promise<void>} */
async function showKeys(title, advice, game, secrets, more) {
  const link = linkTo(game, secrets);
  const code = await qrCode(link, t("The link as a QR code"));
  openSheet(title, () => [
    h("p", advice),
    code,
    copyField(t("Private link"), link),
    h(
      "details",
      h("summary", t("The keys by themselves")),
      secrets.seat && copyField(t("Seat key"), secrets.seat),
      secrets.host && copyField(t("Host key"), secrets.host),
    ),
    more,
  ]);
}

/** @type {(session: Session, seat: number, reopen: Reopen) => Child} */
function ownNewKeyButton(session, seat, reopen) {
  const title = t("Shut out other devices");
  const consequence = t("Your seat gets a new key, which only this browser holds. A host key stays as it is.");
  function ask() {
    const replace = replacingToken(session, seat);
    confirmThen(title, consequence, () =>
      reopen(async () => {
        const { token } = await replace();
        forget(session.keys);
        keep({ ...session.keys, token });
        notify(t("Your seat has a new key."));
      }),
    );
  }
  return h("p", h("button", { onclick: ask }, title));
}

/** @type {(session: Session, reopen: Reopen) => Child} */
export function otherDeviceButton(session, reopen) {
  const { view, keys, invite } = session;
  const more = view.you !== null && view.status !== "finished" && ownNewKeyButton(session, view.you, reopen);
  const title = t("Continue on another device");
  const advice = t(
    "Scan the code there, or open the link. Whoever has it can do all that you can, so keep it to yourself.",
  );
  const secrets = { seat: keys.token, host: keys.hostToken, invite };
  return h("button", { onclick: () => showKeys(title, advice, view.id, secrets, more) }, title);
}

/** @type {(session: Session, seat: number) => void} */
export function issueSeatKey(session, seat) {
  const name = fullNameOf(session.view, seat);
  const replace = replacingToken(session, seat);
  const consequence =
    session.view.status === "playing" && !session.view.seeded
      ? t("Whoever plays this seat now loses it. The new key shows no cards until the next deal, and a bot stands in.")
      : t("Whoever plays this seat now loses it, and the seat waits for the holder of the new key.");
  confirmThen(t("New key for {name}", { name }), consequence, async () => {
    const { token } = await replace();
    const advice = t("Pass it on in private. Whoever opens this link first takes the seat, and the key then changes.");
    await showKeys(t("The key for {name}", { name }), advice, session.view.id, { seat: required(token) });
  });
}

/**
 * @param {string} pasted A key, or a whole link.
 */
function tokensIn(pasted) {
  const fragment = new URLSearchParams(pasted.split("#")[1]);
  const tokens = [...fragment.getAll("seat"), ...fragment.getAll("host")];
  return tokens.length ? tokens : [pasted];
}

/** @type {(session: Session, reopen: Reopen) => Child} */
export function keyForm({ view }, reopen) {
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  async function claim(event) {
    for (const token of tokensIn(formValues(event.currentTarget).token.trim())) await acceptToken(view.id, token);
    await reopen();
  }
  const input = h("input", { name: "token", required: true, autocomplete: "off", pattern: "\\s*[!-~]+\\s*" });
  return h(
    "form.row.copy",
    { onsubmit: claim },
    field(t("A seat’s or host’s key"), input),
    h("button", t("Use the key")),
  );
}
