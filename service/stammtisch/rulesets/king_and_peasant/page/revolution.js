// A revolution: announced when it is made, and marked on the table while it lasts.

import { FRENCH } from "../../art/french.js";
import { icon, line } from "../../art/icons.js";
import { cardOf } from "../../cards.js";
import { required } from "../../required.js";
import { rankPlural } from "../../text/card-names.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { isReversed } from "./ranks.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../../games/game.js" */

const UPSIDE_DOWN = icon(line("M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4"));

/** @param {View} view */
const topRanks = (view) => capital(rankPlural(required(sectionOf(view).rank_order.at(-1))));

/** @type {NonNullable<Game["announcement"]>} */
export function revolutionAnnouncement(view, event) {
  if (event.type !== "ranks_reversed") return null;
  const label = isReversed(view) ? t("Revolution!") : t("Counter-revolution!");
  const ranks = topRanks(view);
  const text = isReversed(view)
    ? t("The ranks are reversed: lower beats higher. {ranks} are highest.", { ranks })
    : t("The ranks are as they were. {ranks} are highest.", { ranks });
  /** @param {string} rank */
  const picture = (rank) => FRENCH.smallCard(cardOf(rank, "S"));
  const order = [event.rank_order.slice(0, 2).map(picture), "…", event.rank_order.slice(-2).map(picture)];
  return { label, content: [h("h3", label), h("p.rank-order", { "aria-hidden": true }, order), h("p", text)] };
}

/** @param {View} view */
export const revolutionMarker = (view) =>
  isReversed(view) &&
  h(
    "p.revolution",
    h("b", UPSIDE_DOWN, t("Revolution")),
    " ",
    h("span", t("{ranks} are highest", { ranks: topRanks(view) })),
  );
