// The buttons that make moves, for a game to build its controls from.

import { setName } from "../text/card-names.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { dismiss } from "../ui/notice.js";

/** @import { Card, View } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @type {(view: View, type: string) => boolean} */
export const isLegal = (view, type) => view.legal_moves.some((move) => move.type === type);

/** @type {(session: Session, type: string, cards?: Card[]) => Promise<void>} */
export function makeMove(session, type, cards) {
  dismiss();
  return session.move(type, cards);
}

/** @param {Session} session */
export const playSelected = (session) => makeMove(session, "play", session.selection.cards);

/**
 * Not `disabled`, which would throw the keyboard's focus off the button between turns.
 * @type {(selector: string, enabled: boolean, onclick: () => unknown, ...label: Child[]) => Child}
 */
export const actionButton = (selector, enabled, onclick, ...label) =>
  h(selector, { "aria-disabled": !enabled, onclick: enabled ? onclick : null }, label);

/** @param {Session} session */
export const hintButton = (session) => actionButton("button.hint", session.onTurn, () => session.hint(), t("Hint"));

/** @param {Session} session */
export function playButton(session) {
  const { game, onTurn, moving } = session;
  const { cards } = session.selection;
  const label = cards.length > 1 ? t("Play {cards}", { cards: setName(cards, game.deck.cardName) }) : t("Play");
  return actionButton("button.primary.go", onTurn && !moving && cards.length > 0, () => playSelected(session), label);
}
