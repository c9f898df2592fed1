// Puts into words the fields of a view or an event that the page has never heard of.

import { isCard } from "../../cards.js";
import { cardName } from "../../text/card-names.js";
import { t } from "../../text/language.js";
import { spaced } from "../../text/words.js";

/** @type {(value: unknown) => boolean} */
const isEmpty = (value) => value === null || (typeof value === "object" && Object.values(value).every(isEmpty));

/**
 * The fields that hold something.
 * @type {(fields: object) => [string, unknown][]}
 */
export const factsOf = (fields) => Object.entries(fields).filter(([, value]) => !isEmpty(value));

/** @type {(value: unknown) => string} */
export function inWords(value) {
  if (value === null) return "–";
  if (isCard(value)) return cardName(value);
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (typeof value !== "object") return spaced(String(value));
  /** @param {unknown} part */
  const nested = (part) => (part && typeof part === "object" ? `(${inWords(part) || "–"})` : inWords(part));
  if (Array.isArray(value)) return value.map(nested).join(", ");
  return factsOf(value)
    .map(([name, part]) => `${spaced(name)}: ${inWords(part)}`)
    .join("; ");
}
