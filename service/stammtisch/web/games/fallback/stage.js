// The table with the cards on it, and below it the game's other facts and what has happened, since events are not held.

import { cardBack } from "../../art/deck.js";
import { isSuitIn } from "../../cards.js";
import { historyLog } from "../../parts/history.js";
import { roundTable } from "../../parts/stage.js";
import { inWords, labelFor } from "../../text/facts.js";
import { t } from "../../text/language.js";
import { nameOf } from "../../text/names.js";
import { cardCount } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { layOut } from "./section.js";

/** @import { View } from "openapi" */
/** @import { Deck } from "../../art/deck.js" */
/** @import { Fact } from "../../text/facts.js" */
/** @import { Child } from "../../ui/dom-types.js" */
/** @import { Game } from "../game.js" */

/** @type {(label: string, picture: Child) => Child} */
const labelled = (label, picture) => h("li", picture, h("bdi", label));

/** @param {Fact} fact */
const isStock = ([name, value]) => /(^|_)(stock|pile)$/.test(name) && typeof value === "number";

/** @param {number} count */
const stock = (count) =>
  h(
    "span.card.fallback-stock",
    { is: { back: count > 0 }, role: "img", "aria-label": cardCount(count) },
    h("b", count),
  );

/** @type {(deck: Deck, suit: string) => Child} */
const token = (deck, suit) =>
  h("span.fallback-suit", { role: "img", "aria-label": deck.suitName(suit) }, deck.suitSign(suit));

/** @type {(deck: Deck, view: View, layout: ReturnType<typeof layOut>) => Child} */
function middle(deck, view, { piles, facts }) {
  const groups = [
    ...facts.filter(isStock).map(([name, count]) => labelled(labelFor(view, name), stock(Number(count)))),
    ...piles.map(({ label, cards }) => {
      const faces = cards.map((card) => (card ? deck.card(card) : cardBack()));
      return labelled(label, h("span.set", faces));
    }),
    ...facts.flatMap(([name, value]) =>
      isSuitIn(name, value) ? [labelled(labelFor(view, name), token(deck, value))] : [],
    ),
  ];
  const props = { tabindex: groups.length ? 0 : null, role: "group", "aria-label": t("Cards on the table") };
  return h("div.fallback-plays", props, h("ol.card-groups", groups));
}

/** @type {(view: View, facts: Fact[]) => Child} */
function notes(view, facts) {
  const items = facts
    .filter((fact) => !isStock(fact) && !isSuitIn(...fact))
    .map(([name, value]) => h("li", h("b", labelFor(view, name)), " ", inWords(view, name, value)));
  return items.length > 0 && h("ul.fallback-facts", { tabindex: 0, "aria-label": t("State of the game") }, items);
}

/** @type {Game["stage"]} */
export function stage(session) {
  const { game, view } = session;
  const nameAt = (/** @type {number} */ seat) => nameOf(view, seat);
  const plays = view.table.map(({ seat, cards }) => ({ label: nameAt(seat), cards }));
  const layout = layOut(view, view.status === "playing" ? view : {}, plays, nameAt);
  return h(
    "div.fallback",
    roundTable(session, { middle: middle(game.deck, view, layout) }),
    view.status !== "waiting" && h("div.fallback-notes", notes(view, layout.facts), historyLog(session)),
  );
}
