// A look back at the cards last cleared away.

import { ICONS } from "../art/icons.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { h } from "../ui/dom.js";

/** @import { Card, Play, View } from "openapi" */
/** @import { Deck } from "../art/deck.js" */
/** @import { Tool } from "../games/game.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @type {(deck: Deck, label: string, cards: Card[], best?: boolean) => Child} */
export const cardGroup = (deck, label, cards, best) =>
  h("li", { is: { best } }, h("span.set", cards.map(deck.card)), h("bdi", label));

/**
 * The game says below it who took them, and why.
 * @type {(deck: Deck, view: View, plays: Play[], winner?: Play) => Child}
 */
export const lastTrick = (deck, view, plays, winner) =>
  winner
    ? h(
        "ol.card-groups",
        plays.map((play) => cardGroup(deck, nameOf(view, play.seat), play.cards, play === winner)),
      )
    : h("p", t("No cards have been cleared away yet."));

/** @type {(draw: Tool["draw"]) => Tool} */
export const lastTrickTool = (draw) => ({
  icon: ICONS.back,
  label: t("Last trick"),
  title: t("Last trick"),
  needsDeal: true,
  draw,
});
