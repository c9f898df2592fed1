// How this game is dealt, for the check of the deals.

import { RANKS } from "../../cards.js";
import { packOf } from "../../state/deal-check.js";

/** @import { GameProof } from "../../state/deal-check.js" */

/** @type {GameProof} */
export const proof = {
  pack: () => packOf(RANKS.filter((rank) => rank !== "A")),
  handSize: 5,
};
