// The cards that King and Peasant, or their vices, have exchanged, from your side.

import { FRENCH } from "../../art/french.js";
import { cardGroup } from "../../parts/last-trick.js";
import { required } from "../../required.js";
import { fullNameOf } from "../../text/names.js";
import { h } from "../../ui/dom.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { Exchange, View } from "openapi" */
/** @import { TableEvent } from "../../api/events.js" */
/** @import { Game } from "../../games/game.js" */
/** @import { Child } from "../../ui/dom-types.js" */

/** @param {View} view */
export const cardsToGive = (view) => required(view.options.exchange);

/**
 * Once you have given. A King who has yet to choose sees the tribute in the hand.
 * @type {(event: TableEvent) => Exchange | null}
 */
export const ownExchangeIn = (event) => ("exchange" in event && event.exchange?.gave.length ? event.exchange : null);

/** @type {(view: View, cards: Exchange) => Child} */
export function exchange(view, { gave, received }) {
  const { king, peasant, vice_king, vice_peasant } = sectionOf(view);
  const isVice = view.you !== king && view.you !== peasant;
  const [upper, lower] = isVice ? [vice_king, vice_peasant] : [king, peasant];
  const name = fullNameOf(view, required(view.you === upper ? lower : upper));
  return [
    h("h3", isVice ? t("The vices’ swap") : view.you === king ? t("The King’s due") : t("The Peasant’s tribute")),
    h(
      "ul.card-groups",
      gave.length > 0 && cardGroup(FRENCH, t("You gave"), gave),
      received.length > 0 && cardGroup(FRENCH, t("From {name}", { name }), received, true),
    ),
  ];
}

/** @type {NonNullable<Game["announcement"]>} */
export function exchangeAnnouncement(view, event) {
  const cards = ownExchangeIn(event);
  return cards && { label: t("The exchange"), content: exchange(view, cards) };
}
