// What the check of the deals found, and how much that shows. docs/fairness.md gives the reasons.

import { t } from "./language.js";

/** @import { Evidence, Fault, Findings } from "../state/deal-check.js" */

/** @type {(evidence: Evidence, fault: Fault) => string} */
export function faultInWords({ proof }, { differs, round }) {
  switch (differs) {
    case "commitment":
      return t("The service now gives another seal for its secret than the one this browser noted.");
    case "secret":
      return t("The secret that the service has published does not fit its seal.");
    case "entropy":
      return t("The players’ random text is not what this browser noted or sent.");
    case "record":
      return t("The record does not match the rounds that were played, from round {round} on.", { round });
    case "deal":
      return t("The hands of round {round} do not follow from the secret.", { round });
    case "hand":
      return t("The hand that you were dealt in round {round} does not follow from the secret.", { round });
    case "draw":
      return proof?.draws?.differ(round) ?? "";
  }
}

/** @type {(evidence: Evidence, findings: Findings) => string} */
export function verdictInWords({ noted }, { deals, ownHands }) {
  if (!deals && !ownHands) return t("The secret fits its seal, but no deal could be checked.");
  if (!deals) return t("Your own hand checks out.");
  return noted?.beforeDeal ? t("The deals check out.") : t("The deals fit the secret that the service has published.");
}

/**
 * How many strings have come since this browser noted the list, other than its own.
 * @type {(evidence: Evidence, findings: Findings) => number}
 */
const unseenEntropy = ({ noted }, { entropy }) =>
  entropy.slice(noted?.beforeDeal ? noted.entropy.length : 0).filter((text) => text !== noted?.ownEntropy).length;

/** @type {(evidence: Evidence, findings: Findings) => (string | false | undefined)[]} */
export function checked(evidence, findings) {
  const { noted, proof } = evidence;
  const { deals, draws, ownHands } = findings;
  const nobodyPicked = noted?.ownEntropy && deals > 0 && !unseenEntropy(evidence, findings);
  return [
    noted?.beforeDeal
      ? t("The secret fits the seal that this browser noted before the first deal.")
      : noted
        ? t("The secret fits the seal that this browser noted during the game.")
        : t("The secret fits the seal that the service gives now."),
    deals > 0 &&
      t("All hands of {count:one=1 round|other={count} rounds} were dealt again here, and match the record.", {
        count: deals,
      }),
    draws > 0 && proof?.draws?.match(draws),
    ownHands > 0 &&
      t("The cards that you were dealt match in {count:one=1 round|other={count} rounds}.", { count: ownHands }),
    nobodyPicked
      ? t("Your browser’s random text went into the shuffle last, so nobody could pick the deals.")
      : noted?.ownEntropy && t("Your browser’s random text is among those for the shuffle."),
  ];
}

/** @type {(evidence: Evidence, findings: Findings) => (string | false | undefined)[]} */
export function notChecked(evidence, findings) {
  const { noted, proof, view, ownDeals } = evidence;
  const count = unseenEntropy(evidence, findings);
  const { round } = view;
  const cutShort =
    ownDeals.at(-1)?.round === round
      ? t("The other hands of round {round}, which was cut short and is not in the record.", { round })
      : t("Round {round}, which was cut short and is not in the record.", { round });
  return [
    proof ? round > findings.deals && cutShort : t("The hands, since this page does not know how this game is dealt."),
    !noted?.beforeDeal && t("That the secret was fixed before the first deal. This browser was not there to see."),
    !noted?.ownEntropy &&
      t("That the service did not try secrets until it liked the deals. This browser added no random text."),
    count > 0 &&
      t("That {count:one=1 random text|other={count} random texts} really came from other players.", { count }),
    t("That the cards stayed hidden. The service knew them all along."),
    t("The seating, the moves and the scores."),
  ];
}
