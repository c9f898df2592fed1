// The choice between legal moves that differ only in their `args`.

import { isSuitIn } from "../cards.js";
import { inWords, labelFor } from "../text/facts.js";
import { t } from "../text/language.js";
import { capital } from "../text/words.js";
import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveButton } from "./move-buttons.js";

/** @import { LegalMove, Ruleset } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Choice } from "../ui/controls.js" */
/** @import { Child, On } from "../ui/dom-types.js" */
/** @import { Offer } from "./move-buttons.js" */

const MOST_BUTTONS = 6;

/** @param {LegalMove[]} moves */
const namesIn = (moves) => [...new Set(moves.flatMap(({ args }) => Object.keys(args ?? {})))];

/**
 * What is to be chosen, in the ruleset's words.
 * @type {(ruleset: Ruleset, moves: LegalMove[]) => string}
 */
export const question = ({ args }, moves) =>
  args
    .filter(({ move, name }) => move === moves[0].type && namesIn(moves).includes(name))
    .map(({ description }) => description)
    .join(" ");

/** @type {(session: Session, name: string, value: unknown) => string} */
function valueName({ game, view }, name, value) {
  if (value === undefined) return t("None");
  return capital(isSuitIn(name, value) ? game.deck.suitName(value) : inWords(view, name, value));
}

/** @type {(session: Session, offer: Offer, name: string, move: LegalMove) => Child} */
function valueButton(session, offer, name, { args }) {
  const value = args?.[name];
  const label = valueName(session, name, value);
  const content = isSuitIn(name, value) ? [session.game.deck.suitSign(value), h("small", label)] : h("bdi", label);
  return moveButton(session, "button.primary.arg", { ...offer, args }, content);
}

/**
 * A list for each arg, with only the values that go with those before it. So the button's move is always a legal one.
 * @type {(session: Session, offer: Offer, moves: LegalMove[], label: string) => Child}
 */
function lists(session, offer, moves, label) {
  const { selection, view } = session;
  const wanted = selection.args[offer.type] ?? {};
  let left = moves;
  const fields = namesIn(moves).map((name) => {
    const values = [...new Set(left.map(({ args }) => args?.[name]))];
    const chosen = Math.max(0, values.indexOf(wanted[name]));
    left = left.filter(({ args }) => args?.[name] === values[chosen]);
    /** @type {Choice[]} */
    const choices = values.map((value, at) => [at, valueName(session, name, value)]);
    /** @param {On<Event, HTMLSelectElement>} event */
    const onchange = ({ currentTarget: { selectedIndex } }) =>
      session.select(selection.withArgs(offer.type, { ...left[0].args, [name]: values[selectedIndex] }));
    return field(labelFor(view, name), select({ onchange, disabled: session.moving }, choices, chosen));
  });
  return [fields, moveButton(session, "button.primary", { ...offer, args: left[0].args }, label)];
}

/**
 * A few values of one arg get a button each. `label` names the move, and `asked` is its `question`.
 * @type {(session: Session, offer: Offer, moves: LegalMove[], words: { label: string, asked: string }) => Child}
 */
export function argChoice(session, offer, moves, { label, asked }) {
  const [name, ...more] = namesIn(moves);
  const isFew = !more.length && moves.length <= MOST_BUTTONS;
  const title = `${label}: ${asked}`;
  return h(
    "div.arg-choice",
    { key: `${offer.type} ${offer.cards}`, tabindex: -1, role: "group", "aria-label": title },
    h("small.asked", { "aria-hidden": true }, title),
    h(
      "div.row",
      isFew ? moves.map((move) => valueButton(session, offer, name, move)) : lists(session, offer, moves, label),
    ),
  );
}
