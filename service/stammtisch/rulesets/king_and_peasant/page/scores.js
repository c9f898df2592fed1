// The standings, and how a round ended.

import { bestFirst, scoreRow, scoreTable } from "../../parts/score-table.js";
import { roundResult } from "../../text/narration.js";
import { ordinal } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { DRINKS, titleBadge } from "./icons.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { Game } from "../../games/game.js" */
/** @import { Child } from "../../ui/dom-types.js" */

/** @type {Game["progress"]} */
export const progress = ({ round, options: { rounds } }) =>
  rounds ? t("Round {round} of {rounds}", { round, rounds }) : t("Round {round}", { round });

/** @type {(label: string, picture: Child) => Child} */
const pictureHead = (label, picture) => h("span", { title: label }, picture, h("span.unseen", label));

/** @type {Game["scores"]} */
export function scores(view) {
  const { sips, shots } = sectionOf(view);
  const { duels } = view.options;
  const drinkHeads = [pictureHead(t("Sips"), DRINKS.sip), pictureHead(t("Shots"), DRINKS.shot)];
  const rows = bestFirst(view).map(({ seat, score }) =>
    scoreRow(view, [seat], [...(duels ? [sips[seat], shots[seat]] : []), score], { mark: titleBadge(view, seat) }),
  );
  return scoreTable([t("Player"), ...(duels ? drinkHeads : []), t("Points")], rows);
}

/** @type {Game["roundSummary"]} */
export function roundSummary(view, result) {
  const { order, points, king, peasant } = result;
  const rows = order.map((seat, at) => {
    const place = seat === king ? t("King") : seat === peasant ? t("Peasant") : ordinal(at + 1);
    return scoreRow(view, [seat], [`+${points[seat]}`, view.seats[seat].score], { mark: h("small", place) });
  });
  return [h("h3", roundResult(view, result)), scoreTable([t("Player"), t("Round"), t("Total")], rows)];
}
