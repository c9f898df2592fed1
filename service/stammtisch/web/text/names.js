// What the players are called.

import { t } from "./language.js";
import { listed } from "./words.js";

/** @typedef {{ you?: number | null, seats: { name: string | null, hasLeft?: boolean }[] }} Company Such as a view. */

const REGULARS = "Resi Sepp Vroni Xaver Zenzi Wastl Liesl Korbi Traudl Loisl Moni Girgl".split(" ");
const CAN_REORDER_A_SENTENCE = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\p{Bidi_Control}]/u;

/**
 * Names for bots that nobody at the table has yet.
 * @param {(string | null)[]} taken
 */
export const freeBotNames = (taken) => REGULARS.filter((name) => !taken.includes(name));

/** @param {string | null} name */
const asRead = (name) =>
  name
    ?.normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** @type {(one: string | null, other: string | null) => boolean} */
export const readAlike = (one, other) => asRead(one) === asRead(other);

/** @type {(company: Company, seat: number) => boolean} */
export const hasNamesake = ({ seats }, seat) =>
  seats[seat].name !== null &&
  !seats[seat].hasLeft &&
  seats.some(({ name }, other) => other !== seat && readAlike(name, seats[seat].name));

/** @param {string} typed */
export const isolated = (typed) => (CAN_REORDER_A_SENTENCE.test(typed) ? `\u2068${typed}\u2069` : typed);

/**
 * Namesakes get their seat's number, counted from 0 as in the service's narration.
 * @type {(company: Company, seat: number) => string}
 */
export function fullNameOf(company, seat) {
  const typed = company.seats[seat]?.name;
  if (!typed) return t("Seat {seat}", { seat });
  const name = isolated(typed);
  return hasNamesake(company, seat) ? t("{name} (seat {seat})", { name, seat }) : name;
}

/** @type {(company: Company, seat: number) => string} */
export const nameOf = (company, seat) => (seat === company.you ? t("You") : fullNameOf(company, seat));

/**
 * "You and Resi", with you first.
 * @type {(company: Company, seats: number[]) => string}
 */
export function namesOf(company, seats) {
  const youFirst = [...seats].sort((a, b) => Number(b === company.you) - Number(a === company.you));
  return listed(youFirst.map((seat) => nameOf(company, seat)));
}
