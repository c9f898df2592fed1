// One step of a replay: the table, and every hand open.

import { cardBack } from "../art/deck.js";
import { t } from "../text/language.js";
import { dotted } from "../text/words.js";
import { h } from "../ui/dom.js";

/** @import { Deck } from "../art/deck.js" */
/** @import { Pile, Player, Scene } from "../state/replay.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** As many as fit side by side on a phone. */
const PILES_SHOWN = 4;

/** @type {(deck: Deck, pile: Pile) => Child} */
const pile = (deck, { label, cards, best }) =>
  h(
    "li",
    { is: { best } },
    h("bdi", label),
    h(
      "span.set",
      cards.map((card) => (card ? deck.card(card) : cardBack())),
    ),
    best && h("span.unseen", t("(decides it)")),
  );

/**
 * Played cards leave empty places at the end, so that the rows below stay where they are.
 * @type {(deck: Deck, player: Player, places: number) => Child}
 */
function openHand(deck, { hand, received = [] }, places) {
  // With two decks, one of two like cards may be new.
  const isNew = (/** @type {number} */ at) =>
    at - hand.indexOf(hand[at]) < received.filter((card) => card === hand[at]).length;
  return h(
    "div.open-hand",
    Array.from({ length: Math.max(places, hand.length) }, (_, at) =>
      h("span", { is: { received: isNew(at) } }, hand[at] && deck.smallCard(hand[at])),
    ),
  );
}

/**
 * `dealt` is the round's first scene.
 * @type {(deck: Deck, scene: Scene, dealt: Scene) => Child}
 */
export const replayScene = (deck, { table, players, actor }, dealt) => [
  h(
    "ol.replay-table",
    { "aria-label": t("On the table") },
    table.slice(-PILES_SHOWN).map((each) => pile(deck, each)),
  ),
  h(
    "ul.replay-hands",
    { tabindex: 0, "aria-label": t("All hands") },
    players.map((player, at) =>
      h(
        "li",
        { key: player.seat, is: { acting: player.seat === actor } },
        h("p", h("bdi", player.name), " ", h("small", dotted(player.role, player.note))),
        openHand(deck, player, dealt.players[at].hand.length),
      ),
    ),
  ),
];
