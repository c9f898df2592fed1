// Draws the current screen and the sheet above it, again after every handler.

import { asProblem } from "../api/problems.js";
import { ICONS } from "../art/icons.js";
import { required } from "../required.js";
import { language, t } from "../text/language.js";
import { wakeSound } from "./alerts.js";
import { h, patch } from "./dom.js";
import { watchInputDevice } from "./focus.js";
import { notify, waitFor } from "./notice.js";
import { busyWith, ignoreHeldKeys, ignoreStrayTaps, isBusy } from "./taps.js";

/** @import { Child, Run } from "./dom-types.js" */

/** @typedef {{ title: string, draw: () => Child }} Sheet */
/**
 * @typedef {object} AppScreen
 * @property {() => Child} draw
 * @property {() => unknown} close
 * @property {() => void} [afterDraw]
 * @property {() => Child} [spoken] For screen readers, which read out what is added.
 * @property {() => string | false} [call] Why an open sheet had better be closed.
 */

/** @param {string} id */
const part = (id) => required(document.getElementById(id));
const dialog = () => required(document.querySelector("dialog"));

/** @type {(() => AppScreen) | null} */
let chooseScreen = null;
/** @type {AppScreen | null} */
let screen = null;
/** @type {Sheet | null} */
let sheet = null;
let due = false;

/** Opens the screen anew, for another address or language. */
export function restart() {
  screen?.close();
  document.documentElement.lang = language();
  screen = required(chooseScreen)();
  closeSheet();
  scrollTo(0, 0);
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    patch(part("screen"), screen?.draw(), attempt);
    patch(part("sheet-content"), sheet && drawSheet(sheet), attempt);
    if (sheet && !dialog().open) dialog().showModal();
    // All outside an open dialog is inert, and would not be read out.
    const heardIn = sheet ? dialog() : document.body;
    if (part("news").parentNode !== heardIn) heardIn.append(part("news"));
    patch(part("voice"), screen?.spoken?.(), attempt);
    screen?.afterDraw?.();
  });
}

/**
 * Tells the player if the answer is late, or in the service's own words if it refuses.
 * @param {unknown} work
 */
export async function seeThrough(work) {
  redraw();
  try {
    await waitFor(work);
  } catch (error) {
    notify(asProblem(error).message);
  } finally {
    redraw();
  }
}

/** @type {Run} */
function attempt(action, event) {
  const { type, currentTarget: control } = event;
  const isTap = type === "click" || type === "submit";
  if (type === "submit") event.preventDefault();
  if (isTap && isBusy(control)) return;
  const outcome = action(event);
  if (isTap && outcome instanceof Promise && control instanceof Element) busyWith(control, outcome);
  seeThrough(outcome);
}

/** @type {(title: string, draw: () => Child) => void} */
export function openSheet(title, draw) {
  dialog().close();
  sheet = { title, draw };
  redraw();
}

export function closeSheet() {
  sheet = null;
  dialog().close();
  redraw();
}

/**
 * For a change whose effect shows at the table, and not in the sheet. A late answer closes no other sheet.
 * @type {(change: () => Promise<unknown>) => () => Promise<void>}
 */
export const thenClose = (change) => async () => {
  const askedIn = sheet;
  await change();
  if (sheet === askedIn) closeSheet();
};

/** @type {(title: string, consequence: string, action: () => unknown) => void} */
export function confirmThen(title, consequence, action) {
  const confirm = () => {
    closeSheet();
    return action();
  };
  openSheet(title, () => [
    h("p", consequence),
    h("p.row", h("button.danger", { onclick: confirm }, title), h("button", { onclick: closeSheet }, t("Not now"))),
  ]);
}

/** @param {Sheet} shown */
function drawSheet({ title, draw }) {
  const call = screen?.call?.();
  return [
    h(
      "header",
      h("h2", { id: "sheet-title" }, title),
      h("button.bare", { onclick: closeSheet, "aria-label": t("Close") }, ICONS.close),
      call && h("p.call", call),
    ),
    h("div.sheet-body", { key: title, tabindex: 0 }, draw()),
  ];
}

/**
 * No module touches the document as it is imported, so that Node can load the games for their tests.
 * @param {() => AppScreen} choose
 */
export function startApp(choose) {
  chooseScreen = choose;
  dialog().addEventListener("cancel", closeSheet);
  // A drag that selects text can end on the backdrop too.
  let pressed = /** @type {EventTarget | null} */ (null);
  dialog().addEventListener("pointerdown", (event) => (pressed = event.target));
  dialog().addEventListener("click", (event) => event.target === dialog() && pressed === dialog() && closeSheet());
  ignoreStrayTaps();
  ignoreHeldKeys();
  watchInputDevice();
  for (const type of ["click", "keydown"]) addEventListener(type, wakeSound);
  restart();
}
