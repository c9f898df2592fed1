// The service writes index.js, in api/pages.py.

/** The ids of the installed rulesets that have a page, in the order of the first screen. */
export const FOLDERS: string[];
