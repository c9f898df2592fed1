// What a player wants to happen on their turn.

import { prefer, preference } from "../state/preferences.js";
import { t } from "../text/language.js";
import { canNotify, chime, notifier, notifies, wakeSound } from "../ui/alerts.js";
import { tick } from "../ui/controls.js";
import { notify } from "../ui/notice.js";

/** @import { Game } from "../games/game.js" */
/** @import { On } from "../ui/dom-types.js" */

/** @param {"sound" | "notify" | "autoPass"} name */
const toggle = (name) => prefer(name, preference(name) ? "" : "on");

async function toggleSound() {
  toggle("sound");
  await wakeSound();
  chime();
}

/** @param {On<Event, HTMLInputElement | HTMLSelectElement>} event */
async function toggleNotifications({ currentTarget: box }) {
  if (notifies()) return toggle("notify");
  const isAllowed = (await Notification.requestPermission()) === "granted";
  prefer("notify", isAllowed ? "on" : "");
  if (isAllowed) return notifier();
  Object.assign(box, { checked: false });
  notify(t("This browser does not allow notifications from here. Its settings for this site can change that."));
}

/** @param {Game} game */
export const turnSettings = (game) => [
  tick(t("Play a sound"), { checked: Boolean(preference("sound")), onchange: toggleSound }),
  tick(
    t("Show a notification"),
    { checked: notifies(), disabled: !canNotify(), onchange: toggleNotifications },
    canNotify()
      ? t("While this page is open and you are looking elsewhere.")
      : t("That takes an https address, and on an iPhone the page on the home screen."),
  ),
  game.hasPass &&
    tick(
      t("Pass for me when I cannot play"),
      { checked: Boolean(preference("autoPass")), onchange: () => toggle("autoPass") },
      t("It waits as long as you usually think, so that nobody can tell."),
    ),
];
