// How this game is dealt and its duels are drawn, for the check of the deals.

import { RANKS } from "../../cards.js";
import { packOf } from "../../state/deal-check.js";
import { t } from "./words.js";

/** @import { GameProof } from "../../state/deal-check.js" */

/** @type {GameProof} */
export const proof = {
  pack({ decks, drop_in }, cardsDealt) {
    const deck = packOf(RANKS);
    // Where people drop in, the decks can follow their number.
    const hasTwo = drop_in ? cardsDealt > deck.length : decks === 2;
    return hasTwo ? [...deck, ...deck] : deck;
  },
  draws: {
    of: ({ round, duel }, shuffle) =>
      (duel?.hands ?? []).map(({ peasant_card, king_card }, hand) => ({
        due: shuffle(`duel/${round}/${hand}`, packOf(RANKS)).slice(0, 2),
        recorded: [peasant_card, king_card],
      })),
    match: (count) => t("The cards of {count:one=1 duel hand|other={count} duel hands} match too.", { count }),
    differ: (round) => t("The cards of the duel after round {round} do not follow from the secret.", { round }),
  },
};
