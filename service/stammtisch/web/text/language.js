// The page's language. English is in the code, as literal templates, and the service has the catalogs of the others.

import { versioned } from "../api/paths.js";
import { LANGUAGES } from "../served.js";
import { preference } from "../state/preferences.js";
import { Language } from "./templates.js";

/** @import { Catalog, Value, Values } from "./templates.js" */

let current = "en";
/** @type {Record<string, Catalog | undefined>} The shared one under the empty name, and each ruleset's under its id. */
let catalogs = {};

export const language = () => current;

/** @type {() => [tag: string, ownName: string][]} */
export const languageNames = () =>
  LANGUAGES.map((tag) => [tag, new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag]);

/** @param {string} wish */
const tagOf = (wish) => LANGUAGES.findLast((tag) => `${wish}-`.toLowerCase().startsWith(`${tag.toLowerCase()}-`));

const wanted = () => [preference("language"), ...navigator.languages].map(tagOf).find(Boolean) ?? "en";

/** @type {(tag: string) => Promise<typeof catalogs | null>} */
const fetchCatalogs = (tag) =>
  fetch(versioned(`table/text/${tag}.json`))
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

/** Changes to the language that the player wants. False if its catalogs cannot be had. */
export async function loadLanguage() {
  const tag = wanted();
  const found = tag === "en" ? {} : await fetchCatalogs(tag);
  // The player may have chosen again in the meantime.
  if (found && tag === wanted()) [current, catalogs] = [tag, found];
  return found !== null;
}

/** @param {string} ruleset */
const speaker = (ruleset) => new Language(current, [catalogs[ruleset] ?? {}, catalogs[""] ?? {}]);

/**
 * A `t` that looks in a ruleset's catalog before the shared one. Call it while drawing: the language can change.
 * @type {(ruleset: string) => (template: string, values?: Values) => string}
 */
export const translator = (ruleset) => (template, values) => speaker(ruleset).words(template, values);

export const t = translator("");

/**
 * A word that comes from a ruleset, such as a field's name, as its catalog or the shared one has it.
 * @type {(ruleset: string, word: string) => string}
 */
export const term = (ruleset, word) => speaker(ruleset).translation(word, "page") ?? word;

/**
 * What `say` gives in English, whatever the page's language.
 * @param {() => string} say
 */
export function inEnglish(say) {
  const own = { current, catalogs };
  [current, catalogs] = ["en", {}];
  try {
    return say();
  } finally {
    ({ current, catalogs } = own);
  }
}

/** @type {(value: Value, form: string) => string} */
export const inForm = (value, form) => speaker("").fill(`{value:${form}}`, { value });
