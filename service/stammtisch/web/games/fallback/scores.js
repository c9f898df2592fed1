// The standings, and the points of a round.

import { bestFirst, scoreRow, scoreTable, winnerMark } from "../../parts/score-table.js";
import { allInWords } from "../../text/facts.js";
import { t } from "../../text/language.js";
import { roundResult } from "../../text/narration.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";

/** @import { Game } from "../game.js" */

const signed = new Intl.NumberFormat("en-GB", { signDisplay: "always" });

/** @type {Game["scores"]} */
export function scores(view) {
  const rows = bestFirst(view).map(({ seat, score }) =>
    scoreRow(view, [seat], [score], { mark: winnerMark(view, seat) }),
  );
  return scoreTable([t("Player"), t("Points")], rows);
}

/** @type {Game["roundSummary"]} */
export function roundSummary(view, result) {
  const rows = bestFirst(view).map(({ seat, score }) =>
    scoreRow(view, [seat], [signed.format(result.points[seat] ?? 0), score]),
  );
  const facts = capital(allInWords(view, Reflect.get(result, "data")));
  return [
    h("h3", roundResult(view, result)),
    facts && h("p", facts),
    scoreTable([t("Player"), t("Round"), t("Total")], rows),
  ];
}
