// Puts into words the fields of a view, an event or a move that the page has never heard of.

import { isCard, isSuitIn, JOKER, RANKS } from "../cards.js";
import { cardName, rankName, suitName } from "./card-names.js";
import { t, term } from "./language.js";
import { nameOf } from "./names.js";
import { capital, spaced } from "./words.js";

/** @import { Card, View } from "openapi" */

/** @typedef {[name: string, value: unknown]} Fact */

/** @type {(value: unknown) => boolean} */
const isEmpty = (value) => value === null || (typeof value === "object" && Object.values(value).every(isEmpty));

/**
 * The fields that hold something.
 * @type {(fields: object) => Fact[]}
 */
export const factsOf = (fields) => Object.entries(fields).filter(([, value]) => !isEmpty(value));

/**
 * A code such as 104 could be any text, so it takes a field that is named for cards.
 * @type {(name: string, value: unknown) => value is Card}
 */
export const isCardIn = (name, value) =>
  isCard(value) ||
  value === JOKER ||
  (/(^|_)(cards?|pile|hand)(_by_seat)?$/.test(name) && typeof value === "string" && /^[A-Z0-9_]{1,16}$/.test(value));

/**
 * A list with an item for each seat.
 * @type {(name: string, value: unknown) => value is unknown[]}
 */
export const isBySeat = (name, value) => name.endsWith("_by_seat") && Array.isArray(value);

/**
 * What a field or a type of move is called within a sentence.
 * @type {(view: View, name: string) => string}
 */
export const wordFor = (view, name) => term(view.ruleset, spaced(name.replace(/_by_seat$/, "")));

/** @type {(view: View, name: string) => string} */
export const labelFor = (view, name) => capital(wordFor(view, name));

/** @type {(view: View, name: string, value: unknown) => string} */
export function inWords(view, name, value) {
  if (value == null) return "–";
  if (isCardIn(name, value)) return cardName(value);
  if (isSuitIn(name, value)) return suitName(value);
  if (typeof value === "number" && /(^|_)seats?$/.test(name) && !name.endsWith("by_seat")) return nameOf(view, value);
  if (typeof value === "string" && /(^|_)ranks?$/.test(name) && RANKS.includes(value)) return rankName(value);
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (typeof value !== "object") return term(view.ruleset, spaced(String(value)));
  if (!Array.isArray(value)) return allInWords(view, value);
  const items = value.map((item) => {
    const said = inWords(view, name, item);
    return item && typeof item === "object" ? `(${said || "–"})` : said;
  });
  return (isBySeat(name, value) ? items.map((item, seat) => `${nameOf(view, seat)}: ${item}`) : items).join(", ");
}

/**
 * "suit: hearts; seat: Resi"
 * @type {(view: View, fields?: object) => string}
 */
export const allInWords = (view, fields = {}) =>
  factsOf(fields)
    .map(([name, value]) => `${wordFor(view, name)}: ${inWords(view, name, value)}`)
    .join("; ");

/**
 * The text, and after it in brackets what the fields hold, if anything.
 * @type {(view: View, text: string, fields?: object) => string}
 */
export function withFacts(view, text, fields) {
  const facts = allInWords(view, fields);
  return facts ? `${text} (${facts})` : text;
}
