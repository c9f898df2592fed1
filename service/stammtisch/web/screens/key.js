// The screen behind a link from another device. It asks first: whoever made the link will know this browser's key.

import { asProblem } from "../api/problems.js";
import { Problem } from "../client.js";
import { gameAddress, readAddress } from "../state/address.js";
import { adopt, lookInto } from "../state/key-link.js";
import { isPlayerKey, savedKey } from "../state/player-key.js";
import { prefer } from "../state/preferences.js";
import { forgetInTab } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { isolated } from "../text/names.js";
import { seeThrough } from "../ui/app.js";
import { h } from "../ui/dom.js";

/** @import { AppScreen } from "../ui/app.js" */

/** @returns {AppScreen} */
export function keyScreen() {
  const { key = "", more, game, invite } = readAddress();
  /** @type {Awaited<ReturnType<typeof lookInto>> | Problem | undefined} */
  let found;

  /** @param {string | null} [name] */
  async function goOn(name) {
    await adopt(key, more);
    if (name) prefer("name", name);
    if (game) forgetInTab(game);
    location.replace(gameAddress(game, { invite }));
  }

  async function look() {
    if (key === savedKey() && !more) return goOn();
    found = isPlayerKey(key) ? await lookInto(key, more).catch(asProblem) : { tables: 0 };
  }
  seeThrough(look());

  function content() {
    const back = h("button", { onclick: () => location.replace("#") }, t("Back to the pub"));
    if (!found) return h("p", { role: "status" }, t("Finding your table…"));
    if (found instanceof Problem)
      return [
        h("p", { role: "status" }, found.message),
        h("p.row", h("button", { onclick: look }, t("Try again")), back),
      ];
    const { tables: count, name } = found;
    if (!count) return [h("p", { role: "status" }, t("The key in this link opens no table any more.")), h("p", back)];
    const label = name ? t("Continue as {name}", { name: isolated(name) }) : t("Continue here");
    return [
      h("p", t("This link brings {count:one=one table|other={count} tables} to this browser.", { count })),
      h(
        "p",
        t("Go on only if it is from a device of your own. Whoever made it can see your cards at all your tables."),
      ),
      h("p.row", h("button.primary", { onclick: () => goOn(name) }, label), back),
    ];
  }

  return { draw: () => h("main.lone.paper", h("h1", "Stammtisch"), content()), close() {} };
}
