// Your hand and buttons: sets of one rank in play, the King’s gift, and two choices in a duel.

import { cardOf, rankOf } from "../../cards.js";
import { hand } from "../../parts/hand.js";
import { choices, hintButton, isLegal, moveButton, playButton } from "../../parts/move-buttons.js";
import { cardOfId, idsOf } from "../../state/selection.js";
import { h } from "../../ui/dom.js";
import { cardsToGive } from "./exchange.js";
import { opensWithClub } from "./prompts.js";
import { uprightRanks } from "./ranks.js";
import { duelOf, sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { Card, LegalMove, View } from "openapi" */
/** @import { Game } from "../../games/game.js" */
/** @import { HandRules } from "../../parts/hand.js" */
/** @import { Session } from "../../state/session.js" */

/** @typedef {[type: string, label: string, meaning: string]} DuelChoice */

/** @type {(view: View) => DuelChoice[]} */
function duelChoices({ phase }) {
  if (phase === "duel_offer")
    return [
      ["challenge", t("Challenge"), t("Duel for the crown")],
      ["waive", t("Waive"), t("Stay Peasant")],
    ];
  if (phase === "duel_answer")
    return [
      ["accept", t("Accept"), t("Defend the crown")],
      ["decline", t("Decline"), t("The titles lapse")],
    ];
  return [
    ["call", t("Call"), t("Loser takes a shot")],
    ["fold", t("Fold"), t("A sip each")],
  ];
}

/**
 * The legal plays that `card` could be part of. The service lists one set of suits for each rank and count.
 * @type {(view: View, card: Card) => LegalMove[]}
 */
const playsWith = (view, card) =>
  view.legal_moves.filter((move) => move.type === "play" && rankOf(move.cards[0]) === rankOf(card));

/**
 * The cards tapped of the newest rank, and as many of their fellows as it takes to make a legal play.
 * @type {(view: View, tapped: string[]) => string[]}
 */
function pickUp(view, tapped) {
  const newest = cardOfId(tapped[tapped.length - 1]);
  /** @param {string} id */
  const sameRank = (id) => rankOf(cardOfId(id)) === rankOf(newest);
  const chosen = tapped.filter(sameRank);
  const fellows = idsOf(view.hand).filter((id) => sameRank(id) && !chosen.includes(id));
  const counts = playsWith(view, newest).map((move) => move.cards.length);
  const needed = counts.length ? Math.min(...counts) : 1;
  return [...chosen, ...fellows].slice(0, Math.max(chosen.length, needed));
}

/**
 * Suits matter only at the opening, where every listed play has the lowest club.
 * @type {(view: View, cards: Card[]) => boolean}
 */
function mayBePlayed(view, cards) {
  const club = cardOf(uprightRanks(view)[0], "C");
  const isListed = playsWith(view, cards[0]).some((move) => move.cards.length === cards.length);
  const isOneRank = cards.every((card) => rankOf(card) === rankOf(cards[0]));
  return isListed && isOneRank && (!opensWithClub(view) || cards.includes(club));
}

/** @type {(view: View) => HandRules["marks"]} */
function newCards(view) {
  const hasPlayed = view.you !== null && view.played[view.you].length > 0;
  const received = idsOf(hasPlayed ? [] : (sectionOf(view).exchange?.received ?? []));
  return (_, id) => ({ flag: received.includes(id) && t("New") });
}

/** @param {Session} session */
function giveControls(session) {
  const { view, onTurn } = session;
  const count = cardsToGive(view);
  const ready = session.selection.ids.length === count;
  return [
    hand(session, {
      isPlayable: () => onTurn,
      pickUp: (tapped) => tapped.slice(-count),
      marks: newCards(view),
    }),
    h(
      "div.row.actions",
      hintButton(session),
      moveButton(
        session,
        "button.primary.go",
        { type: "give", cards: "raised", ready, shortcut: "Enter" },
        t("Give {count:one=1 card|other={count} cards}", { count }),
      ),
    ),
  ];
}

/** @param {Session} session */
function playControls(session) {
  const { view, onTurn } = session;
  const looks = { primary: onTurn && !isLegal(view, "play"), futile: !isLegal(view, "pass") };
  const pass = moveButton(session, "button.pass", { type: "pass", shortcut: "P", ...looks }, t("Pass"));
  return [
    hand(session, {
      isPlayable: (code) => playsWith(view, code).length > 0,
      pickUp: (tapped) => pickUp(view, tapped),
      marks: newCards(view),
    }),
    h(
      "div.row.actions",
      hintButton(session),
      playButton(session, (cards) => mayBePlayed(view, cards)),
      pass,
    ),
  ];
}

/** @param {Session} session */
function duelControls(session) {
  const { view } = session;
  const { king, peasant, outcome } = duelOf(view);
  const speakers = { duel_offer: [peasant], duel_answer: [king] }[view.phase] ?? [king, peasant];
  const buttons = duelChoices(view).map(([type, label, meaning], at) =>
    moveButton(
      session,
      `button.choice.${type}`,
      { type, ready: isLegal(view, type), primary: at === 0 },
      label,
      " ",
      h("small", meaning),
    ),
  );
  const speaks = !outcome && speakers.some((seat) => seat === view.you);
  return choices("duel-actions", speaks && [buttons, hintButton(session)]);
}

/** @type {Game["controls"]} */
export function controls(session) {
  const { view } = session;
  if (view.phase === "exchange" && view.you === sectionOf(view).king) return giveControls(session);
  return view.phase.startsWith("duel") ? duelControls(session) : playControls(session);
}
