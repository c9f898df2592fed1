// What depends on the installation. The service writes it in front of the bundle, in api/pages.py.

/** The ids of the installed rulesets that have a page, in the order of the first screen. */
export const FOLDERS: string[];
/** Their tags, with English first. */
export const LANGUAGES: string[];
/** The English for cards and small numbers, by form and value. */
export const WORDS: Record<string, Record<string, string>>;
export const SIGNS: Record<string, string>;
