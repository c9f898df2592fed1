// The rules, short enough to read at the table.

import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { passage } from "../../ui/prose.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../game.js" */

/** @typedef {Partial<View["options"]>} Options Away from a table there are none, which reads as the defaults. */

/** @param {Options} options */
function play({ twos_high, opening, leader, count, equal_rank, final_pass, revolution }) {
  const [lowest, highest] = twos_high ? ["3", "2s"] : ["2", "Aces"];
  const rank = equal_rank ? "the same rank or a higher one," : "a higher rank";
  return passage(
    "Play",
    `Ranks run from ${twos_high ? "3 up to ace, and then 2" : "2 up to ace"}. Suits do not matter.`,
    `The ${lowest} of clubs opens, together with ${opening === "any_twos" ? "any" : "every"} other ${lowest} in that hand.`,
    (leader === "king" || leader === "peasant") &&
      `Once there are titles, the ${capital(leader)} opens instead, with any play.`,
    `Play one or more cards of one rank. To beat a play you need ${rank} and ${count === "same" ? "exactly as many cards." : "at least as many cards: three 7s may go on one 6."}`,
    `${final_pass ? "If you pass, you are skipped until the table is cleared." : "You may pass, and still play when your turn comes again."} On a clean table you must play.`,
    `When all the others have passed, the table is cleared and the last to play leads. ${highest} clear it at once. If the leader is out, the next player leads.`,
    revolution &&
      `Four or more cards are a revolution: the ranks are reversed until the next one or the round’s end, and then ${lowest}s clear the table.`,
    "You score a point for each player who finishes after you. After the last round the highest score wins.",
  );
}

const duel = () =>
  passage(
    "The duel",
    "Between rounds the Peasant may challenge the King. If the King declines, both titles lapse and there is no exchange.",
    "Each gets a card on their forehead and sees only the other’s. The Peasant calls or folds, and after a call the King does.",
    "If either folds, both take a sip and draw again. Once the folds are used up, both must call until a hand is won.",
    "If both call, the higher rank wins the hand and the loser takes a shot. Equal ranks draw again.",
    "A Peasant who wins the duel swaps titles with the King.",
    "Sips and shots are only counted. Your table decides what they stand for.",
  );

/** @param {Options} options */
const exchange = ({ king_chooses, vice_titles }) =>
  passage(
    "The exchange",
    king_chooses
      ? "After the deal the King gets the Peasant’s highest cards, and gives back as many of any kind. Only those two see which."
      : "After the deal the King’s lowest cards and the Peasant’s highest change hands. Only those two see which.",
    vice_titles &&
      "With four or more, the second out is Vice King and the last but one Vice Peasant. They swap one card, lowest for highest.",
  );

/** @type {Game["rules"]} */
export function rules(view) {
  /** @type {Options} */
  const options = view?.options ?? {};
  return [
    h("p.lead", "Get rid of your cards. The first out is King, and the last one holding cards is the Peasant."),
    play(options),
    options.duels !== false && duel(),
    options.exchange !== 0 && exchange(options),
  ];
}
