// What the player on turn is asked to do, by the rules in force.

import { rankOf } from "../../cards.js";
import { required } from "../../required.js";
import { setName, theRank } from "../../text/card-names.js";
import { fullNameOf } from "../../text/names.js";
import { cardsToGive } from "./exchange.js";
import { isReversed, uprightRanks } from "./ranks.js";
import { duelOf, sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { Card, View } from "openapi" */
/** @import { Game } from "../../games/game.js" */

/** @param {View} view */
function opening(view) {
  const { opening, twos_high } = view.options;
  const [lowest] = uprightRanks(view);
  if (view.hand.filter((card) => rankOf(card) === lowest).length === 1)
    return twos_high ? t("Open with the 3 of clubs.") : t("Open with the 2 of clubs.");
  if (opening === "all_twos") return twos_high ? t("Open with every 3 you hold.") : t("Open with every 2 you hold.");
  return twos_high
    ? t("Open with the 3 of clubs, and any other 3s.")
    : t("Open with the 2 of clubs, and any other 2s.");
}

/** @param {View} view */
export function opensWithClub(view) {
  const hasTitledLeader = view.options.leader !== "lowest_club" && sectionOf(view).king !== null;
  return !hasTitledLeader && view.played.every((cards) => !cards.length);
}

/** @type {(view: View, last: Card[]) => string} */
function answering(view, last) {
  const cards = last.length > 1 ? setName(last) : theRank(rankOf(last[0]));
  if (view.legal_moves.length === 1) return t("You cannot beat {cards}.", { cards });
  if (view.options.equal_rank)
    return isReversed(view)
      ? t("Match {cards} or go lower, or pass.", { cards })
      : t("Match or beat {cards}, or pass.", { cards });
  return isReversed(view) ? t("Go lower than {cards}, or pass.", { cards }) : t("Beat {cards}, or pass.", { cards });
}

/** @type {Game["task"]} */
export function task(view) {
  const last = view.table.at(-1);
  switch (view.phase) {
    case "exchange":
      return t("Give {count:one=a card|other={count} cards} to {name}, in return for the Peasant’s tribute.", {
        name: fullNameOf(view, required(sectionOf(view).peasant)),
        count: cardsToGive(view),
      });
    case "duel_offer":
      return t("Do you want the crown?");
    case "duel_answer":
      return t("Do you accept the duel?");
    case "duel":
      return duelOf(view).folds_left ? t("Is your card the higher?") : t("You must call.");
    default:
      if (last) return answering(view, last.cards);
      return opensWithClub(view) ? opening(view) : t("Lead what you like.");
  }
}

/** @type {NonNullable<Game["moveName"]>} */
export const moveName = ({ type, cards }) =>
  type === "give"
    ? t("give {cards}", { cards: setName(cards) })
    : {
        challenge: t("challenge"),
        waive: t("waive"),
        accept: t("accept"),
        decline: t("decline"),
        call: t("call"),
        fold: t("fold"),
      }[type];
