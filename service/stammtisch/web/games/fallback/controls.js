// Your hand, and a button for each kind of legal move.

import { inOrder, without } from "../../cards.js";
import { hand } from "../../parts/hand.js";
import { choices, hintButton, moveButton } from "../../parts/move-buttons.js";
import { required } from "../../required.js";
import { cardOfId, held } from "../../state/selection.js";
import { setName } from "../../text/card-names.js";
import { t } from "../../text/language.js";
import { plain, spaced } from "../../text/words.js";

/** @import { LegalMove, View } from "openapi" */
/** @import { Game } from "../game.js" */
/** @import { Session } from "../../state/session.js" */

const MOST_SIDE_BY_SIDE = 5;

/** @param {LegalMove[]} moves */
const typesOf = (moves) => [...new Set(moves.map((move) => move.type))];

/** @type {(view: View, move: LegalMove) => boolean} */
const isFromHand = (view, { cards }) => cards.length > 0 && without(cards, view.hand).length === 0;

/** @param {View} view */
const movesFromHand = (view) => view.legal_moves.filter((move) => isFromHand(view, move));

/** @type {Game["task"]} */
export function task(view) {
  const fromHand = typesOf(movesFromHand(view));
  const ways = typesOf(view.legal_moves).map((type) =>
    fromHand.includes(type) ? t("pick cards to {move}", { move: spaced(type) }) : spaced(type),
  );
  return `${plain(ways.join(t(", or ")))}.`;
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
  const matching = moves.filter(({ cards }) => String(inOrder(cards)) === String(selection.cards));
  const types = typesOf(matching.length ? matching : moves);
  return types.length === 1 && types[0];
}

/** @param {Session} session */
function buttons(session) {
  const { view } = session;
  const fromHand = typesOf(movesFromHand(view));
  const onEnter = typeOnEnter(session);
  // A list of legal moves may leave out suits that do as well, so the service judges the selection.
  const withSelection = fromHand.map((type) =>
    moveButton(
      session,
      "button.choice.primary",
      { type, cards: "raised", shortcut: type === onEnter && "Enter" },
      plain(type),
    ),
  );
  const asListed = view.legal_moves
    .filter((move) => !isFromHand(view, move))
    .map(({ type, cards }) => {
      const label = `${plain(type)} ${setName(cards) || (fromHand.includes(type) ? t("no cards") : "")}`.trim();
      return moveButton(
        session,
        "button.choice",
        { type, cards, shortcut: type === "pass" && !cards.length && "P" },
        label,
      );
    });
  return [withSelection, asListed];
}

/** @type {Game["controls"]} */
export function controls(session) {
  const { view } = session;
  return [
    hand(session, {
      isPlayable: (code) => movesFromHand(view).some(({ cards }) => cards.includes(code)),
      pickUp: (tapped) => pickUp(view, tapped),
      spread: view.hand.length <= MOST_SIDE_BY_SIDE,
    }),
    choices("fallback-actions", hintButton(session), session.onTurn && buttons(session)),
  ];
}
