// Your cards. The hand is one tab stop, and the arrow keys move within it.

import { held, Selection } from "../state/selection.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";

/** @import { Card } from "openapi" */
/** @import { PickUp } from "../state/selection.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child, On } from "../ui/dom-types.js" */

/**
 * How a game's hand works.
 * @typedef {object} HandRules
 * @property {(code: Card) => boolean} isPlayable
 * @property {PickUp} pickUp
 * @property {(code: Card, id: string) => CardMarks} [marks]
 * @property {boolean} [spread] Whether the cards lie side by side.
 */

/**
 * @typedef {object} CardMarks
 * @property {string | false} [flag] A word above the card.
 * @property {Child} [overlay] Drawn on the card.
 * @property {string} [spoken] The overlay, for screen readers.
 */

const MOST_IN_A_NARROW_ROW = 13;

let focusedId = "";

/** @type {(session: Session, rules: HandRules, id: string) => void} */
function tap(session, rules, id) {
  if (session.moving) return notify(t("Your move is on its way, and cannot be changed."));
  session.select(session.selection.afterTap(id, rules.pickUp));
}

/** @type {(session: Session, id: string, event: FocusEvent) => void} */
function onFocus(session, id, event) {
  focusedId = id;
  // Moving on to a card turns the hint down, so that Enter there does not pass. The page's own moves come from nowhere.
  if (event.relatedTarget) session.select(session.selection);
}

/** @type {(session: Session, event: On<KeyboardEvent, HTMLElement>) => void} */
function onKey(session, event) {
  const { previousSibling, nextSibling, parentNode } = event.currentTarget;
  const next = {
    ArrowLeft: previousSibling,
    ArrowRight: nextSibling,
    Home: parentNode?.firstChild,
    End: parentNode?.lastChild,
  }[event.key];
  if (next !== undefined) {
    event.preventDefault();
    if (next instanceof HTMLElement) next.focus();
  } else if (event.key === "Escape") session.select(new Selection());
}

/** @type {(session: Session, rules: HandRules) => Child} */
export function hand(session, rules) {
  const { game, view, selection, onTurn } = session;
  const cards = held(view.hand);
  const stop =
    cards.find(({ id }) => id === focusedId) ?? cards.find((each) => rules.isPlayable(each.card)) ?? cards[0];

  // A card that cannot be played can still be tried: the service's refusal says why, better than a dead button.
  const slots = cards.map(({ card: code, id }, at) => {
    const playable = rules.isPlayable(code);
    const { flag, overlay, spoken } = rules.marks?.(code, id) ?? {};
    const label = [game.deck.cardName(code), spoken, flag, onTurn && (playable ? t("playable") : t("not playable"))];
    return h(
      "button.slot",
      {
        key: `${view.round} ${id}`,
        is: { playable, idle: onTurn && !playable },
        vars: { at },
        tabindex: id === stop.id ? 0 : -1,
        "data-card": code,
        "aria-pressed": selection.ids.includes(id),
        onfocus: (event) => onFocus(session, id, event),
        onclick: () => tap(session, rules, id),
        onkeydown: (event) => onKey(session, event),
      },
      h("span.unseen", label.filter(Boolean).join(", ")),
      h("span.lift", { "aria-hidden": true }, game.deck.card(code), overlay),
      flag && h("span.flag", { "aria-hidden": true }, flag),
    );
  });

  const rows = Math.ceil(cards.length / MOST_IN_A_NARROW_ROW) || 1;
  const vars = { count: cards.length || 1, "narrow-count": Math.ceil(cards.length / rows) || 1 };
  return h("div.hand", { role: "group", "aria-label": t("Your hand"), is: { spread: rules.spread }, vars }, slots);
}
