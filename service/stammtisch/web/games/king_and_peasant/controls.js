// Your hand and buttons: sets of one rank in play, the King’s gift, and two choices in a duel.

import { rankOf } from "../../cards.js";
import { hand } from "../../parts/hand.js";
import { actionButton, hintButton, isLegal, makeMove, playButton, playSelected } from "../../parts/move-buttons.js";
import { required } from "../../required.js";
import { cardOfId, idsOf } from "../../state/selection.js";
import { rankName, setName } from "../../text/card-names.js";
import { capital, counted } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { isReversed, uprightRanks } from "./ranks.js";
import { duelOf, sectionOf } from "./section.js";

/** @import { Card, LegalMove, View } from "openapi" */
/** @import { Game } from "../game.js" */
/** @import { HandRules } from "../../parts/hand.js" */
/** @import { Session } from "../../state/session.js" */

/** @type {Record<string, Record<string, string>>} */
const DUEL_CHOICES = {
  duel_offer: { challenge: "Duel for the crown", waive: "Stay Peasant" },
  duel_answer: { accept: "Defend the crown", decline: "Both titles lapse" },
  duel: { call: "Loser takes a shot", fold: "A sip each" },
};

/** @param {View} view */
function opening(view) {
  const { leader, opening } = view.options;
  if (leader !== "lowest_club" && sectionOf(view).king !== null) return "Lead what you like.";
  const [rank] = uprightRanks(view);
  const isOneOfSeveral = view.hand.filter((card) => rankOf(card) === rank).length > 1;
  return opening === "all_twos" && isOneOfSeveral
    ? `Open with every ${rank} you hold.`
    : `Open with the ${rank} of clubs.`;
}

/** @param {View} view */
const cardsToGive = (view) => required(view.options.exchange);

/** @type {Game["task"]} */
export function task(view) {
  if (view.phase === "exchange") return `Pick ${counted(cardsToGive(view), "card")} to give.`;
  if (view.phase === "duel") return "Is your card the higher?";
  if (view.phase !== "play") return "";
  if (view.played.every((cards) => !cards.length)) return opening(view);
  const cards = view.table.at(-1)?.cards;
  if (!cards) return "Lead what you like.";
  const last = cards.length > 1 ? setName(cards) : `the ${rankName(rankOf(cards[0]))}`;
  if (view.legal_moves.length === 1) return `You cannot beat ${last}.`;
  return `${view.options.equal_rank ? "Match or beat" : "Beat"} ${last}${isReversed(view) ? " with a lower rank" : ""}, or pass.`;
}

/**
 * The legal plays that `card` could be part of. The service lists one set of suits for each rank and count.
 * @type {(view: View, card: Card) => LegalMove[]}
 */
const playsWith = (view, card) =>
  view.legal_moves.filter((move) => move.type === "play" && rankOf(move.cards[0]) === rankOf(card));

/**
 * The first tap on a rank picks up as many as it takes.
 * @type {(session: Session, id: string) => string[]}
 */
function pickUp({ view, selected }, id) {
  const card = cardOfId(id);
  /** @param {string} other */
  const sameRank = (other) => rankOf(cardOfId(other)) === rankOf(card);
  if (selected.some(sameRank)) return [...selected, id];

  const counts = playsWith(view, card).map((move) => move.cards.length);
  const fellows = idsOf(view.hand).filter((other) => other !== id && sameRank(other));
  return [id, ...fellows].slice(0, counts.length ? Math.min(...counts) : 1);
}

/** @type {(view: View) => HandRules["marks"]} */
function newCards(view) {
  const hasPlayed = view.you !== null && view.played[view.you].length > 0;
  const received = idsOf(hasPlayed ? [] : (sectionOf(view).exchange?.received ?? []));
  return (_, id) => ({ flag: received.includes(id) && "New" });
}

/** @param {Session} session */
function giveControls(session) {
  const { view, onTurn, moving, selected } = session;
  const count = cardsToGive(view);
  const give = () => makeMove(session, "give", session.selectedCards);
  return [
    hand(session, {
      isPlayable: () => onTurn,
      pickUp: (id) => [...session.selected, id].slice(-count),
      play: () => session.selected.length === count && give(),
      marks: newCards(view),
    }),
    h(
      "div.row.actions",
      hintButton(session),
      actionButton(
        "button.primary.go",
        onTurn && !moving && selected.length === count,
        give,
        `Give ${counted(count, "card")}`,
      ),
    ),
  ];
}

/** @param {Session} session */
function playControls(session) {
  const { view, onTurn } = session;
  const pass = {
    is: { primary: onTurn && !isLegal(view, "play") },
    "aria-disabled": !isLegal(view, "pass"),
    onclick: onTurn && (() => makeMove(session, "pass")),
  };
  return [
    hand(session, {
      isPlayable: (code) => playsWith(view, code).length > 0,
      pickUp: (id) => pickUp(session, id),
      play: () => playSelected(session),
      marks: newCards(view),
    }),
    h("div.row.actions", hintButton(session), playButton(session), h("button.pass", pass, "Pass")),
  ];
}

/** @param {Session} session */
function duelControls(session) {
  const { view } = session;
  const { king, peasant, outcome } = duelOf(view);
  const speakers = { duel_offer: [peasant], duel_answer: [king] }[view.phase] ?? [king, peasant];
  const choices = Object.entries(DUEL_CHOICES[view.phase]).map(([type, meaning], at) =>
    actionButton(
      `button.choice.${type}${at ? "" : ".primary"}`,
      isLegal(view, type),
      () => makeMove(session, type),
      capital(type),
      " ",
      h("small", meaning),
    ),
  );
  const speaks = !outcome && speakers.some((seat) => seat === view.you);
  return h("div.row.actions.duel-actions", speaks && [choices, hintButton(session)]);
}

/** @type {Game["controls"]} */
export function controls(session) {
  const { view } = session;
  if (view.phase === "exchange" && view.you === sectionOf(view).king) return giveControls(session);
  return view.phase in DUEL_CHOICES ? duelControls(session) : playControls(session);
}
