// The table with its trick, the trump suit and the tricks taken.

import { roundTable } from "../../parts/stage.js";
import { namesOf } from "../../text/names.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { deck } from "./deck.js";
import { sectionOf, trumpOf } from "./section.js";
import { TEAM_HUES, TEAMS, teamOf, yourPartner } from "./teams.js";
import { trick } from "./trick.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Game } from "../../games/game.js" */
/** @import { Child } from "../../ui/dom-types.js" */

/**
 * What is seen at a glance is heard as a sentence.
 * @type {(kind: string, spoken: string, ...seen: Child[]) => Child}
 */
const corner = (kind, spoken, ...seen) =>
  h(`p.corner.${kind}`, h("span.unseen", spoken), h("span.glance", { "aria-hidden": true }, seen));

/** @param {View} view */
function trumps(view) {
  const trump = trumpOf(view);
  const suit = capital(deck().suitName(trump));
  return corner(
    "trumps",
    t("{suit} are trumps.", { suit }),
    deck().suitSign(trump),
    h("span", h("small", t("Trumps")), suit),
  );
}

/** @param {View} view */
function tricks(view) {
  const teams = teamOf(view.you ?? 0) ? [1, 0] : [0, 1];
  const [ours, theirs] = teams.map((team) => sectionOf(view).tricks[team]);
  const [names, others] = teams.map((team) => namesOf(view, TEAMS[team]));
  const isWatching = view.you === null;
  const spoken = isWatching
    ? t("Tricks: {names} have {ours}, {others} have {theirs}.", { names, ours, others, theirs })
    : t("Tricks: we have {ours}, they have {theirs}.", { ours, theirs });
  const labels = isWatching ? [t("Blue"), t("Red")] : [t("Us"), t("Them")];
  const counts = [ours, theirs].map((count, at) =>
    h("span", { vars: { hue: TEAM_HUES[teams[at]] } }, labels[at], h("b", count)),
  );
  return corner("tricks", spoken, h("small", t("Tricks")), counts);
}

/** @type {(view: View, seat: number) => Child} */
function faceUp(view, seat) {
  const code = sectionOf(view).face_up[seat];
  if (!code || !view.seats[seat].card_count || view.played[seat].includes(code)) return null;
  const title = t("Dealt face up");
  return h("span.face-up", { title }, h("span.unseen", `${title}:`), deck().smallCard(code));
}

/** @type {Game["stage"]} */
export function stage(session) {
  const { view } = session;
  return roundTable(session, {
    middle: view.phase === "play" && [trick(session), trumps(view), tricks(view)],
    seatMarks: (seat) => ({
      hue: TEAM_HUES[teamOf(seat)],
      tag: !session.seatsWillBeDrawn && seat === yourPartner(view) && t("Partner"),
      openCards: faceUp(view, seat),
    }),
  });
}
