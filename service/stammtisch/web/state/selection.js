// The cards that are picked up from a hand. With two decks a card can be held twice, so each has an id.

import { inOrder } from "../cards.js";

/** @import { Card, LegalMove } from "openapi" */

/** @typedef {(tapped: string[]) => string[]} PickUp What these taps pick up, the newest being last. */

/** @param {Card[]} hand */
export const held = (hand) => hand.map((card, at) => ({ card, id: `${card}/${at - hand.indexOf(card)}` }));

/** @param {string} id */
export const cardOfId = (id) => /** @type {Card} */ (id.split("/")[0]);

/** @param {Card[]} cards */
export const idsOf = (cards) => held(cards).map(({ id }) => id);

/** A tap can pick up more than its card. Those give way to later taps, so tapping each card of a set picks that set. */
export class Selection {
  #tapped;
  /**
   * What has been chosen to go with the cards, by type of move.
   * @type {Record<string, LegalMove["args"]>}
   */
  args = {};

  /** @param {string[]} ids */
  constructor(ids = [], tapped = ids) {
    this.ids = ids;
    this.#tapped = tapped;
  }

  get cards() {
    return inOrder(this.ids.map(cardOfId));
  }

  /** @type {(type: string, args: LegalMove["args"]) => Selection} */
  withArgs(type, args) {
    return Object.assign(new Selection(this.ids, this.#tapped), { args: { ...this.args, [type]: args } });
  }

  /**
   * @param {string} id
   * @param {PickUp} pickUp
   */
  afterTap(id, pickUp) {
    const putsBack = this.#tapped.includes(id);
    const tapped = putsBack ? this.#tapped.filter((other) => other !== id) : [...this.#tapped, id];
    const ids = tapped.length ? pickUp(tapped) : [];
    // The others cannot do without it, so all go back.
    if (putsBack && ids.includes(id)) return new Selection();
    return new Selection(
      ids,
      tapped.filter((each) => ids.includes(each)),
    );
  }
}
