// The buttons that make moves, for a game to build its controls from. Nothing else makes one: a key presses a button.

import { isSameSet } from "../cards.js";
import { setName } from "../text/card-names.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { dismiss } from "../ui/notice.js";

/** @import { Card, LegalMove, View } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/**
 * @typedef {object} Offer
 * @property {string} type
 * @property {Card[] | "raised"} [cards]
 * @property {LegalMove["args"]} [args]
 * @property {boolean} [ready] Whether it can be pressed. By default it can, unless it waits for cards to be raised.
 * @property {boolean} [futile] It looks disabled, but can be pressed for the service’s reason.
 * @property {boolean} [primary]
 * @property {"Enter" | "P" | false} [shortcut]
 */

/** @type {(view: View, type: string) => boolean} */
export const isLegal = (view, type) => view.legal_moves.some((move) => move.type === type);

/** @param {Offer["args"]} args */
const written = (args = {}) => JSON.stringify(args, Object.keys(args).sort());

/** @type {(session: Session, move: Omit<LegalMove, "version">) => boolean} */
const isHinted = ({ hinted }, { type, cards, args }) =>
  hinted?.type === type && isSameSet(hinted.cards, cards) && written(hinted.args) === written(args);

/**
 * Not `disabled`, which would throw the keyboard's focus off the button between turns.
 * @type {(session: Session, selector: string, offer: Offer, ...label: Child[]) => Child}
 */
export function moveButton(session, selector, offer, ...label) {
  const { type, args, futile, primary, shortcut } = offer;
  const cards = offer.cards === "raised" ? session.selection.cards : (offer.cards ?? []);
  const enabled = session.mayMove && (offer.ready ?? (offer.cards !== "raised" || cards.length > 0));
  const hinted = isHinted(session, { type, cards, args });
  // A hint takes Enter for its own button.
  const takesEnter = session.hinted ? hinted : shortcut === "Enter";
  const onclick = () => {
    dismiss();
    return session.move({ type, cards, args });
  };
  const props = {
    // The focus must not stay on a button that has come to mean another move.
    key: `${type} ${offer.cards === "raised" ? "" : cards} ${written(args)}`,
    is: { primary, hinted },
    "data-move": type,
    "aria-keyshortcuts": [takesEnter && "Enter", shortcut === "P" && "P"].filter(Boolean).join(" ") || null,
    "aria-disabled": !enabled || Boolean(futile),
    onclick: enabled && onclick,
  };
  return h(selector, props, label);
}

/**
 * Where there may be no hand, the focus is brought to this row, and never to one of its moves.
 * @type {(kind: string, ...buttons: Child[]) => Child}
 */
export const choices = (kind, ...buttons) =>
  h(`div.row.actions.choices.${kind}`, { tabindex: -1, role: "group", "aria-label": t("Your moves") }, buttons);

/** @param {Session} session */
export function hintButton(session) {
  const enabled = session.onTurn && !session.moving;
  const props = { "aria-keyshortcuts": "H", "aria-disabled": !enabled, onclick: enabled && (() => session.hint()) };
  return session.view.hints && h("button.hint", props, t("Hint"));
}

/**
 * By default the raised cards may be played if they are a listed move.
 * @type {(session: Session, mayBePlayed?: (cards: Card[]) => boolean) => Child}
 */
export function playButton(session, mayBePlayed) {
  const { cards } = session.selection;
  const isListed = session.view.legal_moves.some((move) => move.type === "play" && isSameSet(move.cards, cards));
  const futile = !(isListed || (cards.length > 0 && mayBePlayed?.(cards)));
  const label = cards.length > 1 ? t("Play {cards}", { cards: setName(cards, session.game.deck.cardName) }) : t("Play");
  return moveButton(session, "button.primary.go", { type: "play", cards: "raised", futile, shortcut: "Enter" }, label);
}
