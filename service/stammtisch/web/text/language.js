// The page's language. English is in the code, as literal templates, and each other language is a catalog of them.

import { preference } from "../state/preferences.js";
import { de } from "./de/index.js";

/** @typedef {Record<string, string>} Catalog From an English template to its translation. */
/** @typedef {Record<string, string | number>} Values */

/** Each under its own name. */
export const LANGUAGES = { en: "English", de: "Deutsch" };

/** @type {Record<string, Catalog | undefined>} */
const SHARED = { de };

const BLANK = /\{(\w+)(?::((?:[^{}]|\{\w+\})+))?\}/g;

export function language() {
  const wanted = [preference("language"), ...(globalThis.navigator?.languages ?? [])];
  return wanted.map((tag) => tag.split("-")[0].toLowerCase()).find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

/** For Intl. The page's English is British. */
export const locale = () => (language() === "en" ? "en-GB" : language());

/**
 * Fills in `{name}` and `{count:one=a card|other={count} cards}`. A value is never read as a template.
 * @type {(template: string, values: Values) => string}
 */
const fill = (template, values) =>
  template.replace(BLANK, (_, name, choices) => {
    if (!choices) return String(values[name]);
    const forms = Object.fromEntries(choices.split("|").map((/** @type {string} */ form) => form.split("=")));
    return fill(forms[new Intl.PluralRules(locale()).select(Number(values[name]))] ?? forms.other, values);
  });

/**
 * A `t` that looks in a game's own catalogs before the shared ones. Call it while drawing: the language can change.
 * @type {(own: Record<string, Catalog | undefined>) => (template: string, values?: Values) => string}
 */
export const translator =
  (own) =>
  (template, values = {}) => {
    const code = language();
    return fill(own[code]?.[template] ?? SHARED[code]?.[template] ?? template, values);
  };

export const t = translator({});
