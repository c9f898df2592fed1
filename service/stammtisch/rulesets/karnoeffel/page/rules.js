// The rules in force, short enough to read at the table.

import { h } from "../../ui/dom.js";
import { passage } from "../../ui/prose.js";
import { ladder, ladderNote } from "./ladder.js";
import { t } from "./words.js";

/** @import { Game } from "../../games/game.js" */

/** @param {number | null | undefined} count */
function winning(count) {
  if (count === 0) return t("You play until somebody calls the last round. Then the team with more rounds wins.");
  return count
    ? t("The first team to win {count:one=a round|other={count} rounds} wins the game.", { count })
    : t("The first team to win the agreed number of rounds wins the game.");
}

/** @type {Game["rules"]} */
export function rules(view) {
  const trump = view?.karnoeffel?.trump;
  return [
    h("p.lead", t("Take three of the five tricks with the partner opposite you.")),
    passage(
      t("The play"),
      t(
        "There are no aces. Everyone gets five cards, the first face up. The lowest face-up card names the trump suit.",
      ),
      t("Play any card: nobody has to follow suit. Whoever takes a trick leads the next."),
      t("Only seven trumps have powers, and the 7 only when it is led."),
      view?.options.devil_first_lead === false &&
        t("At this table the trump 7 may not be led to a round’s first trick."),
      t("Partners may advise each other, but the whole table hears it. Bluffing is part of the game."),
      winning(view?.options.rounds_to_win),
    ),
    h("h3", trump ? t("The ladder") : t("The ladder, if hearts are trumps")),
    ladder(trump ?? "H"),
    ladderNote(),
  ];
}
