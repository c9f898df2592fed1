// Your hand and buttons: one card at a time, each marked with its power.

import { cardOf } from "../../cards.js";
import { hand } from "../../parts/hand.js";
import { hintButton, playButton } from "../../parts/move-buttons.js";
import { h } from "../../ui/dom.js";
import { advisedCard, openAdvice } from "./advice.js";
import { hyphenated, powerOf } from "./powers.js";
import { trumpOf } from "./section.js";
import { t } from "./words.js";

/** @import { Card, View } from "openapi" */
/** @import { Game } from "../../games/game.js" */
/** @import { CardMarks } from "../../parts/hand.js" */
/** @import { Session } from "../../state/session.js" */

/** @type {(view: View, code: Card) => boolean} */
const isPlayable = (view, code) => view.legal_moves.some((move) => move.cards[0] === code);

/** @type {Game["task"]} */
export function task(view) {
  if (view.table.length) return t("Play any card.");
  const devil = cardOf("7", trumpOf(view));
  return view.hand.includes(devil) && !isPlayable(view, devil)
    ? t("Lead a card, but not the Devil.")
    : t("Lead a card.");
}

/** @type {(session: Session, code: Card) => CardMarks} */
function marks(session, code) {
  const power = powerOf(code, trumpOf(session.view));
  return {
    flag: code === advisedCard(session) && t("Advised"),
    overlay: power && h("span.power", h("b", hyphenated(power.name)), h("span", power.power)),
    spoken: power && `${power.name}, ${power.power}`,
  };
}

/** @type {Game["controls"]} */
export const controls = (session) => [
  hand(session, {
    isPlayable: (code) => isPlayable(session.view, code),
    pickUp: (tapped) => tapped.slice(-1),
    marks: (code) => marks(session, code),
    spread: true,
  }),
  h(
    "div.row.actions",
    hintButton(session),
    playButton(session),
    h("button", { onclick: () => openAdvice(session) }, t("Advise")),
  ),
];
