// The service writes vocabulary.js, in api/pages.py.

/** Their tags, with English first. */
export const LANGUAGES: string[];
/** The English for cards and small numbers, by form and value. */
export const WORDS: Record<string, Record<string, string>>;
export const SIGNS: Record<string, string>;
