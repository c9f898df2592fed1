// Deals a finished game again from its secret, and holds the service to what it said before.

import { getFairness, getRecord } from "../api/calls.js";
import { cardOf } from "../cards.js";
import { commitmentTo, shuffleWith } from "./shuffle.js";

/** @import { Card, Fairness, RecordedRound, Options, View } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */
/** @import { Noted } from "./saved-keys.js" */
/** @import { Shuffle } from "./shuffle.js" */

/**
 * What a game says of its cards, so that they can be dealt again.
 * @typedef {object} GameProof
 * @property {(options: Options, cardsDealt: number) => Card[]} pack In its order before the shuffle.
 * @property {number} [handSize] Without one, the whole pack is dealt.
 * @property {Draws} [draws]
 */
/**
 * Cards that are drawn apart from the deal.
 * @typedef {object} Draws
 * @property {(record: RecordedRound, shuffle: Shuffle) => { due: Card[], recorded: Card[] }[]} of
 * @property {(count: number) => string} match Says that they were right.
 * @property {(round: number) => string} differ
 */
/**
 * @typedef {object} Evidence
 * @property {View} view
 * @property {GameProof} [proof]
 * @property {Noted} [noted]
 * @property {TableEvent<"dealt">[]} ownDeals Those that brought this player cards.
 */
/**
 * @typedef {{ differs: "commitment" | "secret" | "entropy" | "record" | "deal" | "draw" | "hand", round: number }} Fault
 * @typedef {{ deals: number, draws: number, ownHands: number }} Counts
 * @typedef {Counts & { entropy: string[] }} Findings
 */

/** The page is drawn, and takes taps, between two such stretches of work. */
const WORK_MS = 10;

/** @param {string[]} ranks */
export const packOf = (ranks) => ranks.flatMap((rank) => [..."CDHS"].map((suit) => cardOf(rank, suit)));

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(differs: Fault["differs"], round?: number) => Fault} */
const fault = (differs, round = 0) => ({ differs, round });

/**
 * The list only grows, and not at all after the first deal.
 * @type {(noted: Noted, listed: string[]) => boolean}
 */
const keepsEntropy = ({ entropy, beforeDeal, ownEntropy }, listed) =>
  same(entropy, beforeDeal ? listed.slice(0, entropy.length) : listed) && (!ownEntropy || listed.includes(ownEntropy));

/**
 * By seat. `counts` are believed only as to who was dealt in, and as far as the game's pack goes by them.
 * @type {(proof: GameProof, options: Options, shuffle: Shuffle, deal: { round: number, dealer: number }, counts: number[]) => Card[][]}
 */
export function handsDue(proof, options, shuffle, { round, dealer }, counts) {
  const seats = [...counts.keys()].filter((seat) => counts[seat]);
  const inTurn = [...seats.filter((seat) => seat > dealer), ...seats.filter((seat) => seat <= dealer)];
  const cardsDealt = counts.reduce((sum, count) => sum + count, 0);
  const shuffled = shuffle(`deal/${round}`, proof.pack(options, cardsDealt));
  const dealt = proof.handSize ? shuffled.slice(0, proof.handSize * seats.length) : shuffled;
  return counts.map((_, seat) => dealt.filter((_card, place) => inTurn[place % inTurn.length] === seat));
}

/**
 * Page by page, with a rest whenever the caller has worked for long.
 * @param {string} id
 */
async function* recordedRounds(id) {
  /** @type {string | null} */
  let cursor = null;
  do {
    const page = await getRecord(id, cursor);
    let restedAt = performance.now();
    for (const record of page.rounds) {
      yield record;
      if (performance.now() - restedAt < WORK_MS) continue;
      await new Promise((resume) => setTimeout(resume));
      restedAt = performance.now();
    }
    cursor = page.next_cursor;
  } while (cursor);
}

/** @type {(evidence: Evidence, proof: GameProof, shuffle: Shuffle) => Promise<Fault | Counts>} */
async function dealAgain({ view, ownDeals }, proof, shuffle) {
  const counts = { deals: 0, draws: 0, ownHands: ownDeals.length };
  /** @type {Map<number, Card[][]>} */
  const handsByRound = new Map();
  for await (const record of recordedRounds(view.id)) {
    const round = ++counts.deals;
    if (record.round !== round) return fault("record", round);
    const sizes = record.hands.map((hand) => hand.length);
    const hands = handsDue(proof, view.options, shuffle, record, sizes);
    if (!sizes[record.dealer] || !same(hands, record.hands)) return fault("deal", round);
    handsByRound.set(round, hands);
    const draws = proof.draws?.of(record, shuffle) ?? [];
    if (draws.some(({ due, recorded }) => !same(due, recorded))) return fault("draw", round);
    counts.draws += draws.length;
  }
  const finished = view.last_round?.round ?? 0;
  if (counts.deals !== finished) return fault("record", Math.min(counts.deals, finished) + 1);

  for (const deal of ownDeals) {
    // A round that was cut short is not in the record.
    const hands = handsByRound.get(deal.round) ?? handsDue(proof, view.options, shuffle, deal, deal.card_counts);
    if (!same(hands[view.you ?? -1], deal.cards)) return fault("hand", deal.round);
  }
  return counts;
}

/** @type {(fairness: Fairness) => fairness is Fairness & { secret: string }} */
const hasSecret = (fairness) => /^[0-9a-f]{64}$/.test(fairness.secret ?? "");

/**
 * The first fault, or else what was found to hold.
 * @type {(evidence: Evidence) => Promise<Fault | Findings>}
 */
export async function checkDeals(evidence) {
  const { view, proof, noted } = evidence;
  const fairness = await getFairness(view.id);
  const { commitment, entropy } = fairness;
  if (noted && noted.commitment !== commitment) return fault("commitment");
  if (!hasSecret(fairness) || commitmentTo(fairness.secret) !== commitment) return fault("secret");
  if (noted && !keepsEntropy(noted, entropy)) return fault("entropy");
  if (!proof) return { entropy, deals: 0, draws: 0, ownHands: 0 };
  const found = await dealAgain(evidence, proof, shuffleWith(fairness.secret, entropy));
  return "differs" in found ? found : { ...found, entropy };
}
