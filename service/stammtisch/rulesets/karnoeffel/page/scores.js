// The standings of the two teams, and how a round ended.

import { bestFirst, scoreRow, scoreTable, winnerMark } from "../../parts/score-table.js";
import { roundResult } from "../../text/narration.js";
import { h } from "../../ui/dom.js";
import { TEAM_HUES, TEAMS } from "./teams.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../../games/game.js" */
/** @import { Child } from "../../ui/dom-types.js" */

/** @type {Game["progress"]} */
export const progress = ({ round, options: { rounds_to_win: goal } }) =>
  goal ? t("Round {round}, first to {goal}", { round, goal }) : t("Round {round}", { round });

/** @type {(view: View, cellsBefore: (team: number) => Child[]) => Child[]} */
const teamRows = (view, cellsBefore) =>
  TEAMS.map((seats, team) => {
    const looks = { hue: TEAM_HUES[team], mark: winnerMark(view, seats[0]) || winnerMark(view, seats[1]) };
    return scoreRow(view, seats, [...cellsBefore(team), view.seats[seats[0]].score], looks);
  });

/** @type {Game["scores"]} */
export function scores(view) {
  const leavers = bestFirst(view).filter(({ seat }) => !TEAMS.flat().includes(seat));
  const rows = leavers.map(({ seat, score }) => scoreRow(view, [seat], [score], { mark: winnerMark(view, seat) }));
  return scoreTable([t("Team"), t("Rounds")], [...teamRows(view, () => []), ...rows]);
}

/** @type {Game["roundSummary"]} */
export function roundSummary(view, result) {
  const rows = teamRows(view, (team) => [result.tricks[team]]);
  return [h("h3", roundResult(view, result)), scoreTable([t("Team"), t("Tricks"), t("Rounds")], rows)];
}
