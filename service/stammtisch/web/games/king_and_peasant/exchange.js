// The cards that King and Peasant, or their vices, have exchanged, from your side.

import { cardGroup } from "../../parts/last-trick.js";
import { required } from "../../required.js";
import { nameOf } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { sectionOf } from "./section.js";

/** @import { Exchange, KnownEvent, View } from "openapi" */
/** @import { Child } from "../../ui/dom-types.js" */

/**
 * Once it is complete: a King who chooses sees the tribute in the hand.
 * @type {(event?: KnownEvent | null) => Exchange | null}
 */
export const ownExchangeIn = (event) =>
  event?.type === "exchanged" || event?.type === "vices_exchanged" ? event.exchange : null;

/** @type {(view: View, cards: Exchange) => Child} */
export function exchange(view, { gave, received }) {
  const { king, peasant, vice_king, vice_peasant } = sectionOf(view);
  const isVice = view.you !== king && view.you !== peasant;
  const [upper, lower] = isVice ? [vice_king, vice_peasant] : [king, peasant];
  const other = nameOf(view, required(view.you === upper ? lower : upper));
  return [
    h("h3", isVice ? "The vices’ swap" : view.you === king ? "The King’s due" : "The Peasant’s tribute"),
    h(
      "ul.card-groups",
      gave.length > 0 && cardGroup("You gave", gave),
      received.length > 0 && cardGroup(`${other} gave you`, received, true),
    ),
  ];
}
