// Sitting down, and before the deal the say in who plays.

import { gameAt } from "../api/service.js";
import { knownRuleset } from "../games/catalog.js";
import { changingSeat, starting, vacating } from "../state/changes.js";
import { askForSeat, leavers } from "../state/joining.js";
import { allKeys, keep } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { freeBotNames, namesOf, readAlike } from "../text/names.js";
import { confirmThen } from "../ui/app.js";
import { botLevelSelect, formValues, nameField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openWayBack } from "./devices.js";
import { changedRules, changeRulesButton } from "./house-rules.js";
import { inviteField } from "./invite.js";
import { leave } from "./own-seat.js";

/** @import { BotLevel, View } from "openapi" */
/** @import { Reopen } from "../screens/game.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child, On } from "../ui/dom-types.js" */

/** @param {View["seats"][number]} seat */
const isPerson = ({ name, bot }) => name !== null && !bot;

/** @param {View} view */
export const hasRoom = ({ status, open_seats, options, ending }) =>
  status === "waiting" ? open_seats.length > 0 : status === "playing" && Boolean(options.drop_in) && !ending;

/** @type {(session: Session, reopen: Reopen) => Child} */
function joinForm(session, reopen) {
  const { game, view, keys, seatsWillBeDrawn } = session;
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  function join(event) {
    const { name, seat } = formValues(event.currentTarget);
    const sitDown = () => reopen(() => askForSeat(keys, name.trim(), seat ? Number(seat) : null));
    if (keys.guest || !view.seats.some((each) => isPerson(each) && readAlike(each.name, name))) return sitDown();
    const asked = t("Somebody of that name already has a seat here. If that is not you, take one of your own.");
    openWayBack(session, reopen, [h("p", asked), h("p", h("button", { onclick: sitDown }, t("Take another seat")))]);
  }
  return h(
    "form.row",
    { onsubmit: join },
    nameField(true),
    !seatsWillBeDrawn && game.seatField?.(view),
    h("button.primary", t("Take a seat")),
  );
}

/**
 * A seat that a bot has kept can be taken back also where there is no room.
 * @type {(session: Session, reopen: Reopen) => Child[]}
 */
function takeBackButtons({ view, keys }, reopen) {
  const kept = view.status === "playing" ? view.seats.filter(({ bot }) => bot) : [];
  return leavers(view.id).flatMap(({ name, seat }) => {
    if (!name || !kept.some((each) => each.seat === seat && each.name === name)) return [];
    const onclick = () => reopen(() => askForSeat(keys, name));
    return [h("button", { onclick }, t("Take the seat back as {name}", { name }))];
  });
}

/**
 * For a tab without a seat: the browser's own seats here, and a new one. A second seat takes a tab that is `apart`.
 * @type {(session: Session, reopen: Reopen) => Child}
 */
export function waysIn(session, reopen) {
  const { view, keys } = session;
  if (view.you !== null) return null;
  const held = allKeys().filter((other) => other.game === view.id && other.token && !other.joining);
  const returning = held.map((other) =>
    h(
      "button",
      { onclick: () => reopen(() => keep(other)) },
      t("Continue as {name}", { name: other.name ?? t("Guest") }),
    ),
  );
  const isWelcome = view.public || session.invite || keys.hostToken;
  const buttons = [...returning, ...(isWelcome ? takeBackButtons(session, reopen) : [])];
  const mayHaveLost = !buttons.length && !keys.guest && view.status !== "finished" && view.seats.some(isPerson);
  return [
    hasRoom(view) &&
      (!held.length || (keys.apart && !keys.lostSeat)) &&
      (isWelcome ? joinForm(session, reopen) : h("p", t("This table is private. Sitting down takes its invite link."))),
    buttons.length > 0 && h("div.row.actions", buttons),
    mayHaveLost && h("button.link", { onclick: () => openWayBack(session, reopen) }, t("Is one of these seats yours?")),
  ];
}

/** @type {(session: Session, more?: Child) => Child} */
export function botForm(session, more) {
  const { view, token } = session;
  const [name] = freeBotNames(view.seats.map((seat) => seat.name));
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  async function onsubmit(event) {
    await gameAt(view.id, token).join({ name, bot: /** @type {BotLevel} */ (formValues(event.currentTarget).bot) });
    session.catchUp();
  }
  return h(
    "form.row.hosting",
    { onsubmit },
    hasRoom(view) && [
      botLevelSelect({ name: "bot", "aria-label": t("Bot skill") }, knownRuleset(view.ruleset)),
      h("button", t("Seat a bot")),
    ],
    more,
  );
}

/** @type {(session: Session, reopen: Reopen) => Child} */
function awaited(session, reopen) {
  const { view, ownSeat, mayHost } = session;
  if (ownSeat?.away)
    return h(
      "div.row.standing",
      h("p", t("The table is waiting for you.")),
      h("button.primary", { onclick: changingSeat(session, ownSeat.seat, { away: false }) }, t("I’m in")),
      h("button", { onclick: leave(session, reopen) }, t("Not this time")),
    );
  const away = view.seats.filter((seat) => seat.away).map(({ seat }) => seat);
  if (!away.length) return null;
  const names = namesOf(view, away);
  const vacancies = away.map((seat) => vacating(session, seat));
  const stopWaiting = () =>
    confirmThen(t("Stop waiting"), t("The seats kept for {names} become free.", { names }), async () => {
      for (const vacate of vacancies) await vacate();
    });
  return h(
    "div.row.standing",
    h("p", t("No answer yet from {names}.", { names })),
    mayHost && h("button", { onclick: stopWaiting }, t("Stop waiting")),
  );
}

/** @type {(session: Session, reopen: Reopen) => Child} */
export function seating(session, reopen) {
  const { game, view, ownSeat, mayHost, token } = session;
  const mayStart = game.startsEarly && !ownSeat?.away;
  const start = mayStart && h("button", { type: "button", onclick: starting(session) }, t("Start with those present"));
  return h(
    "div.seating",
    changedRules(session),
    awaited(session, reopen),
    ownSeat &&
      !ownSeat.away &&
      !mayHost &&
      h(
        "div.row.standing",
        session.keys.quick && h("p", t("Looking for company. Bots soon take the seats that are left.")),
        h("button", { onclick: leave(session, reopen) }, t("Leave the table")),
      ),
    waysIn(session, reopen),
    token && hasRoom(view) && inviteField(session),
    mayHost && botForm(session, [changeRulesButton(session), start]),
  );
}
