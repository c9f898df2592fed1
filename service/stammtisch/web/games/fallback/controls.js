// Your hand, and a button for each kind of legal move.

import { ICONS } from "../../art/icons.js";
import { inOrder, isSameSet, rankOf, without } from "../../cards.js";
import { argChoice, question } from "../../parts/arg-choice.js";
import { hand } from "../../parts/hand.js";
import { choices, hintButton, moveButton } from "../../parts/move-buttons.js";
import { required } from "../../required.js";
import { cardOfId, held, Selection } from "../../state/selection.js";
import { setName } from "../../text/card-names.js";
import { labelFor, wordFor } from "../../text/facts.js";
import { t } from "../../text/language.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";

/** @import { Card, LegalMove, Ruleset, View } from "openapi" */
/** @import { Offer } from "../../parts/move-buttons.js" */
/** @import { Child } from "../../ui/dom-types.js" */
/** @import { Session } from "../../state/session.js" */

const MOST_SIDE_BY_SIDE = 5;

/** @param {LegalMove[]} moves */
const typesOf = (moves) => [...new Set(moves.map((move) => move.type))];

/** @type {(view: View, move: LegalMove) => boolean} */
const isFromHand = (view, { cards }) => cards.length > 0 && without(cards, view.hand).length === 0;

/** @param {View} view */
const movesFromHand = (view) => view.legal_moves.filter((move) => isFromHand(view, move));

/**
 * The legal moves of this type that the raised cards make. A list may leave out suits that do as well.
 * @type {(view: View, selection: Selection, type: string) => LegalMove[]}
 */
function raisedMoves(view, { cards: raised }, type) {
  const moves = movesFromHand(view).filter((move) => move.type === type);
  /** @param {Card[]} cards */
  const ranks = (cards) => String(inOrder(cards).map(rankOf));
  const listed =
    moves.find(({ cards }) => isSameSet(cards, raised)) ?? moves.find(({ cards }) => ranks(cards) === ranks(raised));
  return moves.filter(({ cards }) => listed && isSameSet(cards, listed.cards));
}

/** @param {LegalMove[]} moves */
const hasArgs = (moves) => moves.some(({ args }) => args);

/**
 * The moves to choose between, if the raised cards leave nothing else to decide.
 * @type {(view: View, selection: Selection) => LegalMove[] | undefined}
 */
function openChoice(view, selection) {
  const moves = typesOf(view.legal_moves).flatMap((type) => raisedMoves(view, selection, type));
  return typesOf(moves).length === 1 && hasArgs(moves) ? moves : undefined;
}

/** @type {(view: View, selection: Selection, ruleset: Ruleset) => string} */
export function task(view, selection, ruleset) {
  const open = openChoice(view, selection);
  if (open) return t("Choose: {question}", { question: question(ruleset, open) });
  const fromHand = typesOf(movesFromHand(view));
  const ways = typesOf(view.legal_moves).map((type) =>
    fromHand.includes(type) ? t("pick cards to {move}", { move: wordFor(view, type) }) : wordFor(view, type),
  );
  return `${capital(ways.join(t(", or ")))}.`;
}

/**
 * Adds to the selection where moves take several cards. A first tap picks up the smallest move that has the card.
 * @type {(view: View, tapped: string[]) => string[]}
 */
function pickUp(view, tapped) {
  const moves = movesFromHand(view);
  const id = required(tapped.at(-1));
  if (moves.length && moves.every(({ cards }) => cards.length === 1)) return [id];
  if (tapped.length > 1) return tapped;
  const code = cardOfId(id);
  const [smallest] = moves.filter(({ cards }) => cards.includes(code)).sort((a, b) => a.cards.length - b.cards.length);
  const ids = [id];
  for (const fellow of without(smallest?.cards ?? [], [code])) {
    ids.push(required(held(view.hand).find((each) => each.card === fellow && !ids.includes(each.id))).id);
  }
  return ids;
}

/**
 * Enter makes a move only where there is no doubt which is meant.
 * @param {Session} session
 */
function typeOnEnter({ view, selection }) {
  const moves = movesFromHand(view);
  const matching = moves.filter(({ cards }) => isSameSet(cards, selection.cards));
  const types = typesOf(matching.length ? matching : moves);
  return types.length === 1 && types[0];
}

/**
 * A button, or where the `moves` have args the choice between them.
 * @type {(session: Session, ruleset: Ruleset, offer: Offer, moves: LegalMove[], label: string) => Child}
 */
function offered(session, ruleset, { type, cards, shortcut }, moves, label) {
  if (hasArgs(moves)) return argChoice(session, { type, cards }, moves, { label, asked: question(ruleset, moves) });
  return moveButton(
    session,
    "button.choice",
    { type, cards, shortcut, primary: cards === "raised", futile: !moves.length },
    label,
  );
}

/** @type {(session: Session, ruleset: Ruleset, type: string) => Child} */
function withSelection(session, ruleset, type) {
  const { view, selection } = session;
  // Cards that make no listed move are sent all the same, for the service to judge.
  /** @type {Offer} */
  const offer = { type, cards: "raised", shortcut: type === typeOnEnter(session) && "Enter" };
  return offered(session, ruleset, offer, raisedMoves(view, selection, type), labelFor(view, type));
}

/** @type {(session: Session, ruleset: Ruleset) => Child} */
function buttons(session, ruleset) {
  const { view } = session;
  const fromHand = typesOf(movesFromHand(view));
  /** @type {Map<string, LegalMove[]>} */
  const others = new Map();
  for (const move of view.legal_moves.filter((each) => !isFromHand(view, each))) {
    const key = `${move.type} ${move.cards}`;
    others.set(key, [...(others.get(key) ?? []), move]);
  }
  const asListed = [...others.values()].map((moves) => {
    const [{ type, cards }] = moves;
    const label = `${labelFor(view, type)} ${setName(cards) || (fromHand.includes(type) ? t("no cards") : "")}`.trim();
    return offered(session, ruleset, { type, cards, shortcut: type === "pass" && !cards.length && "P" }, moves, label);
  });
  return [fromHand.map((type) => withSelection(session, ruleset, type)), asListed];
}

/** @type {(session: Session, ruleset: Ruleset) => Child} */
export function controls(session, ruleset) {
  const { view, selection, onTurn } = session;
  const open = onTurn && openChoice(view, selection);
  const putBack = { "aria-keyshortcuts": "Escape", onclick: () => session.select(new Selection()) };
  return [
    hand(session, {
      isPlayable: (code) => movesFromHand(view).some(({ cards }) => cards.includes(code)),
      pickUp: (tapped) => pickUp(view, tapped),
      spread: view.hand.length <= MOST_SIDE_BY_SIDE,
    }),
    open
      ? choices(
          "fallback-actions.choosing",
          withSelection(session, ruleset, open[0].type),
          h("button.put-back", { ...putBack, title: t("Put back"), "aria-label": t("Put back") }, ICONS.close),
        )
      : choices("fallback-actions", hintButton(session), onTurn && buttons(session, ruleset)),
  ];
}
