// The rules in force, short enough to read at the table.

import { rankPlural } from "../../text/card-names.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { passage } from "../../ui/prose.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../../games/game.js" */

/** @typedef {Partial<View["options"]>} Options Away from a table there are none, which reads as the defaults. */

/** @param {Options} options */
function opening({ twos_high, opening }) {
  if (opening === "any_twos")
    return twos_high
      ? t("The 3 of clubs opens, together with any other 3s that its holder likes.")
      : t("The 2 of clubs opens, together with any other 2s that its holder likes.");
  return twos_high
    ? t("The 3 of clubs opens, together with every other 3 in that hand.")
    : t("The 2 of clubs opens, together with every other 2 in that hand.");
}

/** @param {Options} options */
function play(options) {
  const { twos_high, leader, count, equal_rank, final_pass, revolution, decks } = options;
  const [lowest, highest] = (twos_high ? ["3", "2"] : ["2", "A"]).map(rankPlural);
  return passage(
    t("The play"),
    twos_high
      ? t("Ranks run from 3 up to ace, and then 2. Suits do not matter.")
      : t("Ranks run from 2 up to ace. Suits do not matter."),
    opening(options),
    decks === 2 && t("There are two decks, so the first holder of that card from the dealer’s left opens."),
    leader === "king" && t("Once there are titles, the King opens instead, with any play."),
    leader === "peasant" && t("Once there are titles, the Peasant opens instead, with any play."),
    equal_rank
      ? t("Play one or more cards of one rank. To beat a play you need the same rank or a higher one.")
      : t("Play one or more cards of one rank. To beat a play you need a higher rank."),
    count === "same"
      ? t("You need exactly as many cards as the last play.")
      : t("You need at least as many cards as the last play: three 7s may go on one 6."),
    final_pass
      ? t("If you pass, you are skipped until the table is cleared. On a clean table you must play.")
      : t("You may pass, and still play when your turn comes again. On a clean table you must play."),
    t(
      "When all the others have passed, the table is cleared and the last to play leads. {highest} clear it at once. If the leader is out, the next player leads.",
      { highest: capital(highest) },
    ),
    revolution &&
      t(
        "Four or more cards are a revolution: the ranks are reversed until the next one or the round’s end. Meanwhile {lowest} are highest, and clear the table.",
        { lowest },
      ),
  );
}

/** @param {number | null | undefined} count */
function gameEnd(count) {
  if (count === 0) return t("You play until somebody calls the last round. Then the highest score wins.");
  return count
    ? t("After {count:one=one round|other={count} rounds} the highest score wins.", { count })
    : t("After the last round the highest score wins.");
}

/** @param {Options} options */
const scoring = ({ rounds, vice_titles }) =>
  passage(
    t("The score"),
    t("You score a point for each player who finishes after you."),
    vice_titles === true && t("With four or more, the second out is Vice King and the last but one Vice Peasant."),
    gameEnd(rounds),
  );

/** @param {number} count */
const folding = (count) =>
  count
    ? t(
        "If either folds, both take a sip and draw again. After {count:one=one fold|other={count} folds} both must call until a hand is won.",
        { count },
      )
    : t("At this table nobody may fold.");

/** @param {Options} options */
const duel = ({ duel_wins, duel_fold_limit, exchange }) =>
  passage(
    t("The duel"),
    exchange === 0
      ? t("Between rounds the Peasant may challenge the King. If the King declines, all titles lapse.")
      : t(
          "Between rounds the Peasant may challenge the King. If the King declines, all titles lapse and there is no exchange.",
        ),
    t(
      "Each gets a card on their forehead and sees only the other’s. The Peasant speaks first, and after a call the King does.",
    ),
    folding(duel_fold_limit ?? 5),
    t(
      "If both call, the higher rank wins the hand and the loser takes a shot. The 2 is lowest and the ace highest. Equal ranks draw again.",
    ),
    t(
      "The first to win {count:one=a hand|other={count} hands} wins the duel. If that is the Peasant, the two swap titles.",
      { count: duel_wins ?? 1 },
    ),
    t("Sips and shots are only counted: each table decides what they stand for."),
  );

/** @param {Options} options */
function exchange({ exchange, king_chooses, vice_titles }) {
  const count = exchange ?? 2;
  return passage(
    t("The exchange"),
    king_chooses
      ? t(
          "After the deal the King gets the Peasant’s {count:one=highest card|other={count} highest cards}, and chooses as many to give back. Only those two see which.",
          { count },
        )
      : t(
          "After the deal the King’s {count:one=lowest card|other={count} lowest cards} and the Peasant’s highest change hands. Only those two see which.",
          { count },
        ),
    vice_titles === true && t("The Vice King’s lowest card and the Vice Peasant’s highest change hands too."),
  );
}

const droppingIn = () =>
  passage(
    t("Come and go"),
    t("A latecomer sits out until the next deal, and starts with no points. The table takes up to twelve."),
    t("If you leave, a bot finishes your round. It stays on if there would be fewer than three."),
    t("If the holder of a title leaves, all titles lapse."),
  );

/** @type {Game["rules"]} */
export function rules(view) {
  /** @type {Options} */
  const options = view?.options ?? {};
  return [
    h("p.lead", t("Get rid of your cards. The first out is King, and the last one holding cards is the Peasant.")),
    play(options),
    scoring(options),
    options.duels !== false && duel(options),
    options.exchange !== 0 && exchange(options),
    options.drop_in && droppingIn(),
  ];
}
