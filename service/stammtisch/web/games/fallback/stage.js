// The table with the cards on it, and below it the game's own facts and what has happened, since events are not held.

import { FRENCH } from "../../art/french.js";
import { historyLog } from "../../parts/history.js";
import { cardGroup } from "../../parts/last-trick.js";
import { roundTable } from "../../parts/stage.js";
import { t } from "../../text/language.js";
import { nameOf } from "../../text/names.js";
import { plain } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { factsOf, inWords } from "./facts.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../game.js" */

/** @param {View} view */
function plays(view) {
  const groups = view.table.map(({ seat, cards }) => cardGroup(FRENCH, nameOf(view, seat), cards));
  const props = { tabindex: groups.length ? 0 : null, role: "group", "aria-label": t("Cards on the table") };
  return h("div.fallback-plays", props, h("ol.card-groups", groups));
}

/**
 * A view has the game's own part under the ruleset's id.
 * @param {View} view
 */
function facts(view) {
  /** @type {unknown} */
  const section = Reflect.get(view, view.ruleset);
  const known = section && typeof section === "object" ? factsOf(section) : [];
  const items = known.map(([name, value]) => h("li", h("b", plain(name)), " ", inWords(value)));
  return items.length > 0 && h("ul.fallback-facts", { tabindex: 0, "aria-label": t("State of the game") }, items);
}

/** @type {Game["stage"]} */
export function stage(session) {
  const { view } = session;
  return h(
    "div.fallback",
    roundTable(session, { middle: plays(view) }),
    view.status !== "waiting" && h("div.fallback-notes", view.status === "playing" && facts(view), historyLog(session)),
  );
}
