// Where the service's narration will not do: it does not know which deck the player has chosen.

import { required } from "../../required.js";
import { deck, usualDeck } from "./deck.js";
import { t } from "./words.js";

/** @import { Card } from "openapi" */
/** @import { TableEvent } from "../../api/events.js" */
/** @import { Game } from "../../games/game.js" */

/**
 * The rest of the sentence stays, since only the service knows what the players were called at the time.
 * @type {(event: TableEvent, card: Card) => string | undefined}
 */
const inChosenSuits = ({ narration }, card) => narration?.replace(usualDeck().cardName(card), deck().cardName(card));

/** @type {NonNullable<Game["narrate"]>} */
export function narrate(_view, event) {
  switch (event.type) {
    case "dealt":
      return t("Round {round} is dealt, and {suit} are trumps.", {
        round: event.round,
        suit: deck().suitName(required(event.trump)),
      });
    case "played":
      return inChosenSuits(event, event.cards[0]);
    case "trick_won":
      return inChosenSuits(event, event.card);
  }
}
