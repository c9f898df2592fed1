// What a player sets once and keeps.

import { thisBrowser } from "./storage.js";

/** @typedef {"name" | "pace" | "language" | "suits" | "sound" | "notify" | "autoPass"} Preference */

/** @type {Record<string, number>} */
export const PACES = { leisurely: 1.5, normal: 1, brisk: 0.3 };

/**
 * Empty until the player has chosen.
 * @type {(name: Preference) => string}
 */
export const preference = (name) => thisBrowser.read(name, "");
/** @type {(name: Preference, value: string) => void} */
export const prefer = (name, value) => thisBrowser.write(name, value);

export const paceFactor = () => PACES[preference("pace")] ?? 1;

/** Bots move about as fast as their moves are shown, so that the picture does not fall behind the game. */
export const botDelayMs = (factor = paceFactor()) => Math.round(850 * factor);
