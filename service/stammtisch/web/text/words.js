// Small turns of phrase.

import { locale, t } from "./language.js";

/** @type {() => Record<string, string>} */
export const botLevels = () => ({ random: t("Tipsy"), steady: t("Steady"), strong: t("Strong") });

/** @type {() => Record<string, string>} */
export const paceNames = () => ({ leisurely: t("Leisurely"), normal: t("Normal"), brisk: t("Brisk") });

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count */
export const cardCount = (count) => t("{count:one=1 card|other={count} cards}", { count });

/** @param {number} place */
export const ordinal = (place) => [t("1st"), t("2nd"), t("3rd")][place - 1] ?? t("{place}th", { place });

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(locale()).format(items);

/** @param {(string | number | false | null | undefined)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, length]) => seconds && seconds % length === 0) ?? ["second", 1];
  return new Intl.NumberFormat(locale(), { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
}

/**
 * A name from the API as words, so that one that is new to this page can still be read.
 * @param {string} name
 */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {unknown} name */
export const plain = (name) => capital(spaced(String(name)));
