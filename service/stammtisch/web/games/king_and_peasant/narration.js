// This game's events as sentences.

import { required } from "../../required.js";
import { rankName, setName } from "../../text/card-names.js";
import { counted, nameOf, ordinal } from "../../text/words.js";
import { duelOf } from "./section.js";

/** @import { DuelHand, View } from "openapi" */
/** @import { Game } from "../game.js" */

/** @type {(view: View, hand: DuelHand) => string} */
export function duelHandResult(view, { folded_by, winner }) {
  if (folded_by !== null) return `${nameOf(view, folded_by)} folded. A sip each.`;
  if (winner === null) return "Equal ranks. New cards, and nobody drinks.";
  const { king, peasant } = duelOf(view);
  const loser = winner === king ? peasant : king;
  return `${nameOf(view, winner)} won the hand. A shot for ${loser === view.you ? "you" : nameOf(view, loser)}.`;
}

/** @type {(view: View, outcome: string) => string | undefined} */
export function duelOutcome(view, outcome) {
  const { king, peasant } = duelOf(view);
  return {
    waived: `${nameOf(view, peasant)} waived the duel. The titles stand.`,
    declined: `${nameOf(view, king)} declined. Both titles lapse.`,
    king_won: `${nameOf(view, king)} kept the crown.`,
    peasant_won: `${nameOf(view, peasant)} took the crown!`,
    lapsed: "A duellist has gone home. Both titles lapse.",
  }[outcome];
}

/** @type {Game["narrate"]} */
export function narrate(view, event) {
  switch (event.type) {
    case "exchanged":
      return `King and Peasant exchanged ${counted(event.count, "card")}.`;
    case "tribute_paid":
      return `The Peasant handed over ${counted(event.count, "card")}. The King chooses what to give back.`;
    case "vices_exchanged":
      return "Vice King and Vice Peasant swapped a card.";
    case "ranks_reversed":
      return `Revolution! Now the ${rankName(required(event.rank_order.at(-1)))} is highest.`;
    case "passed":
      return `${nameOf(view, event.seat)} passed.`;
    case "table_cleared":
      return `The table is cleared. ${nameOf(view, event.seat)} to lead.`;
    case "went_out":
      return `${nameOf(view, event.seat)} went out ${ordinal(event.place)}${event.place === 1 ? ", as King!" : "."}`;
    case "duel_offered":
      return "The Peasant may challenge the King.";
    case "challenged":
      return `${nameOf(view, event.seat)} challenged the King!`;
    case "accepted":
      return `${nameOf(view, event.seat)} accepted the duel.`;
    case "duel_hand_dealt":
      return event.opponent_card ? `You see ${setName([event.opponent_card])}.` : "Cards to the foreheads.";
    case "called":
      return `${nameOf(view, event.seat)} called.`;
    case "folded":
      return `${nameOf(view, event.seat)} folded.`;
    case "duel_hand_ended":
      return duelHandResult(view, event.duel_hand);
    case "duel_ended":
      return duelOutcome(view, event.outcome);
  }
}
