// Karnöffel's ladder, drawn in the trump suit of the round.

import { icon, line } from "../../art/icons.js";
import { cardOf } from "../../cards.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { deck } from "./deck.js";
import { LADDER, powerNamed } from "./powers.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Tool } from "../../games/game.js" */
/** @import { Child } from "../../ui/dom-types.js" */

/** @type {(sign: string, text: string) => Child} */
const plainRung = (sign, text) => h("li.led", h("span.any", { "aria-hidden": true }, sign), text);

/** @param {string} trump */
export function ladder(trump) {
  const rungs = LADDER.map(({ rank, reason }) => {
    const named = powerNamed(reason);
    if (named) return h("li", deck().smallCard(cardOf(rank, trump)), h("b", named.name), " ", h("small", named.power));
    const court = capital(deck().rankName(rank));
    return plainRung(court[0], t("{court} of the suit led", { court }));
  });
  return h("ol.ladder", rungs, plainRung("…", t("10 down to 2 of the suit led")));
}

export const ladderNote = () =>
  h(
    "p",
    t(
      "The highest card on the ladder takes the trick, and any other card never wins. The trump king, {queen}, 10, 9, 8 and an unled 7 are plain cards of their suit.",
      { queen: deck().rankName("Q") },
    ),
  );

/** @returns {Tool} */
export const ladderTool = () => ({
  icon: icon(line("M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10")),
  label: t("Ladder"),
  title: t("The ladder"),
  draw: (view) => [ladder(sectionOf(view).trump ?? "H"), ladderNote()],
});

/** @param {View} view */
export function ladderPanel(view) {
  const { trump } = sectionOf(view);
  const title = t("The ladder");
  return trump && h("section.paper.side-ladder", { tabindex: 0, "aria-label": title }, h("h2", title), ladder(trump));
}
