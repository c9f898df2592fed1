// How the duel stands, in the few words that fit below the duellists.

import { fullNameOf } from "../../text/names.js";
import { duelOf } from "./section.js";
import { t } from "./words.js";

/** @import { DuelHand, View } from "openapi" */

/** @type {(view: View, hand: DuelHand) => string} */
export function handVerdict(view, { folded_by, winner }) {
  if (folded_by !== null)
    return folded_by === view.you
      ? t("You folded. A sip each.")
      : t("{name} folded. A sip each.", { name: fullNameOf(view, folded_by) });
  if (winner === null) return t("Equal ranks. New cards, and nobody drinks.");
  const { king, peasant } = duelOf(view);
  const loser = winner === king ? peasant : king;
  const [name, other] = [winner, loser].map((seat) => fullNameOf(view, seat));
  if (winner === view.you) return t("You won the hand. A shot for {loser}.", { loser: other });
  if (loser === view.you) return t("{winner} won the hand. A shot for you.", { winner: name });
  return t("{winner} won the hand. A shot for {loser}.", { winner: name, loser: other });
}

/** @param {View} view */
function outcome(view) {
  const { king, peasant, outcome } = duelOf(view);
  switch (outcome) {
    case "waived":
      return t("No duel. The titles stand.");
    case "declined":
      return t("The King declined. The titles lapse.");
    case "king_won":
      return king === view.you
        ? t("You kept the crown.")
        : t("{name} kept the crown.", { name: fullNameOf(view, king) });
    case "peasant_won":
      return peasant === view.you
        ? t("You took the crown!")
        : t("{name} took the crown!", { name: fullNameOf(view, peasant) });
    default:
      return t("Somebody with a title has left. The titles lapse.");
  }
}

/**
 * `shown` is the hand whose cards are face up just now.
 * @type {(view: View, shown?: DuelHand) => string}
 */
export function verdict(view, shown) {
  const duel = duelOf(view);
  if (duel.outcome) return outcome(view);
  if (shown) return handVerdict(view, shown);
  if (view.phase === "duel_offer") return t("Will the Peasant challenge?");
  if (view.phase === "duel_answer") return t("Will the King accept?");
  return duel.folds_left
    ? t("{count:one=1 fold|other={count} folds} left", { count: duel.folds_left })
    : t("No folds left: both must call.");
}
