// Ready-made sayings. They are sent in English, so that each page knows them and can word them in its own language.

import { inEnglish, t } from "./language.js";

/** @import { Card } from "openapi" */
/** @import { Game } from "../games/game.js" */

/** @typedef {{ sent: string, shown: string }} Phrase */

/**
 * `sent` is for one that also depends on the player's tastes.
 * @type {(shown: () => string, sent?: () => string) => Phrase}
 */
export const phrase = (shown, sent = shown) => ({ sent: inEnglish(sent), shown: shown() });

export const toasts = () => [() => t("Prost!"), () => t("Well played."), () => t("Ouch.")].map((say) => phrase(say));

/** @type {(game: Game, message: { text: string, move?: { cards?: Card[] | null } | null }) => string} */
export function wordsOf(game, { text, move }) {
  const known = [...toasts(), ...(game.phrases?.(move?.cards ?? []) ?? [])];
  return known.find(({ sent }) => sent === text)?.shown ?? text;
}
