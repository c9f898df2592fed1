// Sorts a game's own section into what lies on the table, and what is written beside it.

import { isSameSet } from "../../cards.js";
import { factsOf, isBySeat, isCardIn, labelFor } from "../../text/facts.js";

/** @import { View } from "openapi" */
/** @import { Pile } from "../../state/replay.js" */
/** @import { Fact } from "../../text/facts.js" */

/**
 * In a list, null is a card that lies face down.
 * @type {(name: string, value: unknown) => Pile["cards"] | null}
 */
function cardsIn(name, value) {
  const items = [value ?? []].flat();
  return items.every((item) => item === null || isCardIn(name, item)) ? items : null;
}

/**
 * Null unless it holds nothing but cards. A list of lists is several piles.
 * @type {(view: View, fact: Fact, nameAt: (seat: number) => string) => Pile[] | null}
 */
function pilesIn(view, [name, value], nameAt) {
  const [label, bySeat] = [labelFor(view, name), isBySeat(name, value)];
  const parts = Array.isArray(value) && (bySeat || value.some(Array.isArray)) ? value : [value];
  /** @type {Pile[]} */
  const piles = [];
  for (const [at, part] of parts.entries()) {
    const cards = cardsIn(name, part);
    if (!cards) return null;
    if (cards.length) piles.push({ label: bySeat ? `${label} (${nameAt(at)})` : label, cards });
  }
  return piles;
}

/** @param {Pile} pile */
const faces = ({ cards }) => cards.filter((card) => card !== null);

/**
 * The section's cards come before the `plays`. Those that are one of the plays only add their label to it.
 * @param {View} view
 * @param {object} holder The view, or a frame. Both have the section under the ruleset's id.
 * @param {Pile[]} plays
 * @param {(seat: number) => string} nameAt
 */
export function layOut(view, holder, plays, nameAt) {
  /** @type {{ piles: Pile[], facts: Fact[] }} */
  const { piles, facts } = { piles: [], facts: [] };
  const played = plays.map((play) => ({ ...play }));
  for (const fact of factsOf(Reflect.get(holder, view.ruleset) ?? {})) {
    const found = pilesIn(view, fact, nameAt);
    if (!found) facts.push(fact);
    for (const pile of found ?? []) {
      const same = played.findLast((play) => isSameSet(faces(play), faces(pile)));
      // A seat's pile has its name already.
      if (same) same.label = isBySeat(...fact) ? pile.label : `${pile.label} (${same.label})`;
      else piles.push(pile);
    }
  }
  return { piles: [...piles, ...played], facts };
}
