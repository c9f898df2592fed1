// Small turns of phrase.

import { inForm, t } from "./language.js";

/** @type {() => Record<string, string>} */
export const botLevels = () => ({ random: t("Tipsy"), steady: t("Steady"), strong: t("Strong") });

/** @type {() => Record<string, string>} */
export const paceNames = () => ({ leisurely: t("Leisurely"), normal: t("Normal"), brisk: t("Brisk") });

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count */
export const cardCount = (count) => t("{count:one=1 card|other={count} cards}", { count });

/** @param {number} place */
export const ordinal = (place) => t("{place}{place:nth:one=st|two=nd|few=rd|other=th}", { place });

/** @param {string[]} items */
export const listed = (items) => inForm(items, "and");

/** @param {(string | number | false | null | undefined)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {number} seconds */
export const duration = (seconds) => inForm(seconds, "duration");

/**
 * A name from the API as words, so that one that is new to this page can still be read.
 * @param {string} name
 */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {unknown} name */
export const plain = (name) => capital(spaced(String(name)));
