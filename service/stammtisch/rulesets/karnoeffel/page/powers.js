// Karnöffel's ladder, to explain the cards. The service alone decides who takes a trick.

import { heightOf, rankOf, suitOf } from "../../cards.js";
import { rankPlural } from "./deck.js";
import { t } from "./words.js";

/** @import { Card, Play } from "openapi" */

/** @typedef {{ name: string, power: string }} Power */

/** Strongest first. A rung with a `reason`, as the service calls it, is a trump. The others are of the suit led. */
export const LADDER = [
  { rank: "J", reason: "karnoeffel" },
  { rank: "7", reason: "devil" },
  { rank: "6", reason: "pope" },
  { rank: "2", reason: "kaiser" },
  { rank: "K" },
  { rank: "3", reason: "oberstecher" },
  { rank: "Q" },
  { rank: "4", reason: "unterstecher" },
  { rank: "J" },
  { rank: "5", reason: "farbenstecher" },
];

/** @param {string} rank */
const beats = (rank) => t("beats {ranks}", { ranks: rankPlural(rank) });

/** @type {(reason?: string) => Power | undefined} */
export function powerNamed(reason) {
  if (!reason) return undefined;
  return {
    karnoeffel: { name: t("Karnöffel"), power: t("beats all") },
    devil: { name: t("Devil"), power: t("only when led") },
    pope: { name: t("Pope"), power: t("beats the Kaiser") },
    kaiser: { name: t("Kaiser"), power: beats("K") },
    oberstecher: { name: t("Oberstecher"), power: beats("Q") },
    unterstecher: { name: t("Unterstecher"), power: beats("J") },
    farbenstecher: { name: t("Farbenstecher"), power: t("beats 10 to 2") },
  }[reason];
}

/**
 * With a place to break the long names, which are wider than a card on a phone.
 * @param {string} name
 */
export const hyphenated = (name) => name.replace(/stecher|nöffel/, "\u00ad$&");

/**
 * A card that is not yet in a trick may still be led.
 * @type {(card: Card, trump: string, lead?: Card) => (typeof LADDER)[number] | undefined}
 */
const trumpRung = (card, trump, lead = card) =>
  LADDER.find(({ rank, reason }) => reason && rank + trump === card && (reason !== "devil" || card === lead));

/** @type {(card: Card, trump: string, lead?: Card) => Power | undefined} */
export const powerOf = (card, trump, lead) => powerNamed(trumpRung(card, trump, lead)?.reason);

/** @type {(card: Card, lead: Card, trump: string) => number} */
function strength(card, lead, trump) {
  const follows = suitOf(card) === suitOf(lead);
  const rung =
    trumpRung(card, trump, lead) ?? (follows && LADDER.find(({ rank, reason }) => !reason && rank === rankOf(card)));
  if (rung) return 100 - LADDER.indexOf(rung);
  return follows ? heightOf(card) : -1;
}

/**
 * The play that holds the trick so far.
 * @type {(plays: Play[], trump: string) => Play}
 */
export function bestPlay(plays, trump) {
  /** @param {Play} play */
  const of = (play) => strength(play.cards[0], plays[0].cards[0], trump);
  return plays.reduce((best, play) => (of(play) > of(best) ? play : best), plays[0]);
}
