// What this game's events do to a view, and how long each is shown.

import { inOrder, without } from "../../cards.js";
import { required } from "../../required.js";
import { change } from "../../state/advance.js";
import { COMMON_HOLD_MS } from "../../state/pacer.js";
import { ownExchangeIn } from "./exchange.js";
import { uprightRanks } from "./ranks.js";
import { duelOf, sectionOf } from "./section.js";

/** @import { Duel, Exchange, View } from "openapi" */
/** @import { TableEvent } from "../../api/events.js" */
/** @import { GameAnimation } from "../../games/game.js" */

/** @type {Partial<Record<TableEvent["type"], number>>} */
const HOLD_MS = {
  ...COMMON_HOLD_MS,
  seat_opened: 1400,
  titles_lapsed: 2200,
  vices_named: 1600,
  exchanged: 1400,
  tribute_paid: 1400,
  gave: 1000,
  vices_exchanged: 1400,
  ranks_reversed: 3600,
  passed: 550,
  went_out: 900,
  table_cleared: 900,
  duel_offered: 1200,
  challenged: 1300,
  waived: 1300,
  accepted: 1000,
  declined: 1300,
  duel_hand_dealt: 1200,
  called: 1100,
  folded: 900,
  duel_hand_ended: 3600,
  duel_ended: 2800,
};
const OWN_EXCHANGE_MS = 4500;
const LATECOMER_MS = 1600;
const NO_VICES = { vice_king: null, vice_peasant: null };

/**
 * Each event tells of all that has moved so far.
 * @type {(view: View, exchange: Exchange | null) => void}
 */
function swapCards(view, exchange) {
  if (!exchange) return;
  const section = sectionOf(view);
  const before = section.exchange ?? { gave: [], received: [] };
  const held = [...view.hand, ...before.gave, ...exchange.received];
  view.hand = inOrder(without(held, [...exchange.gave, ...before.received]), uprightRanks(view));
  section.exchange = exchange;
}

/** @type {(view: View, from: number, to: number, count: number) => void} */
function handOver({ seats }, from, to, count) {
  seats[from].card_count -= count;
  seats[to].card_count += count;
}

/** @type {GameAnimation["advance"]} */
function advanceExchange(view, event) {
  switch (event.type) {
    case "tribute_paid":
      view.phase = "exchange";
      handOver(view, event.peasant, event.king, event.count);
      return swapCards(view, event.exchange);
    case "exchanged":
      if (view.phase === "exchange") handOver(view, event.king, event.peasant, event.count);
      view.phase = "play";
      return swapCards(view, event.exchange);
    case "vices_exchanged":
      return swapCards(view, event.exchange);
  }
}

/** @type {GameAnimation["advance"]} */
function advanceRound(view, event) {
  const section = sectionOf(view);
  switch (event.type) {
    case "game_started":
      section.rank_order = uprightRanks(view);
      return change(section, { sips: event.seats.map(() => 0), shots: event.seats.map(() => 0) });
    case "seat_taken":
    case "seat_opened":
      section.sips[event.seat] = section.shots[event.seat] = 0;
      return;
    case "titles_lapsed":
      return change(section, { king: null, peasant: null, ...NO_VICES });
    case "vices_named":
      return change(section, { vice_king: event.vice_king, vice_peasant: event.vice_peasant });
    case "ranks_reversed":
      return change(section, { rank_order: event.rank_order });
    case "dealt":
      return change(section, { king: event.king, peasant: event.peasant, out: [], last_table: [] });
    case "played":
      if (!view.options.final_pass) section.passed = [];
      return;
    case "passed":
      return change(section, { passed: [...section.passed, event.seat] });
    case "went_out":
      return change(section, { out: [...section.out, event.seat] });
    case "table_cleared":
      change(section, { last_table: view.table, passed: [] });
      return change(view, { table: [] });
    case "round_ended":
      change(section, { king: event.result.king, peasant: event.result.peasant, ...NO_VICES });
      return change(section, { last_table: view.table, passed: [], exchange: null, rank_order: uprightRanks(view) });
  }
}

/** @type {(view: View, event: TableEvent<"duel_offered">) => Duel} */
const offered = ({ options }, { round, king, peasant }) => ({
  round,
  king,
  peasant,
  turn: null,
  wins_needed: required(options.duel_wins),
  folds_left: required(options.duel_fold_limit),
  king_wins: 0,
  peasant_wins: 0,
  hands: [],
  outcome: null,
  opponent_card: null,
});

/** @type {(duel: Duel, event: TableEvent<"duel_hand_ended">) => void} */
function endHand(duel, { duel_hand, folds_left }) {
  change(duel, { folds_left, opponent_card: null, hands: [...duel.hands, duel_hand] });
  if (duel_hand.winner !== null) duel[duel_hand.winner === duel.king ? "king_wins" : "peasant_wins"] += 1;
}

/** @type {GameAnimation["advance"]} */
function advanceDuel(view, event) {
  const section = sectionOf(view);
  switch (event.type) {
    case "token_replaced":
      if (section.duel && event.seat === view.you && event.data.handed_over) section.duel.opponent_card = null;
      return;
    case "duel_offered":
      section.duel = offered(view, event);
      return change(view, { phase: "duel_offer" });
    case "challenged":
      return change(view, { phase: "duel_answer" });
    case "duel_hand_dealt":
      change(duelOf(view), { folds_left: event.folds_left, opponent_card: event.opponent_card });
      return change(view, { phase: "duel" });
    case "duel_hand_ended":
      endHand(duelOf(view), event);
      return change(section, { sips: event.sips, shots: event.shots });
    case "duel_ended":
      change(duelOf(view), { outcome: event.outcome, opponent_card: null });
      if (event.king === null) change(section, NO_VICES);
      return change(section, { king: event.king, peasant: event.peasant });
  }
}

/** @type {GameAnimation} */
export const animation = {
  advance(view, event) {
    advanceRound(view, event);
    advanceExchange(view, event);
    advanceDuel(view, event);
  },
  ranks: uprightRanks,
  holdMs(event) {
    if (ownExchangeIn(event)) return OWN_EXCHANGE_MS;
    // Before the deal there is no play to drown it out.
    if (event.type === "seat_taken") return event.sitting_out ? LATECOMER_MS : 0;
    return HOLD_MS[event.type] ?? 0;
  },
};
