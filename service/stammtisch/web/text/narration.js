// Events and results as sentences.

import { t } from "./language.js";
import { namesOf } from "./names.js";

/** @import { KnownEvent, RoundResult, View } from "openapi" */
/** @import { Game } from "../games/game.js" */

/** @type {(view: View, winners: number[]) => boolean} */
const isYouAlone = (view, winners) => winners.length === 1 && winners[0] === view.you;

/** @type {(view: View, winners: number[]) => string} */
export function gameResult(view, winners) {
  if (!winners.length) return t("Nobody won.");
  if (isYouAlone(view, winners)) return t("You won the game!");
  return t("{names} won the game!", { names: namesOf(view, winners), count: winners.length });
}

/** @type {(view: View, result: RoundResult) => string} */
export function roundResult(view, { winners, round }) {
  if (!winners.length) return t("Nobody won round {round}", { round });
  if (isYouAlone(view, winners)) return t("You won round {round}", { round });
  return t("{names} won round {round}", { names: namesOf(view, winners), count: winners.length, round });
}

/**
 * The service's narration, unless the game words it otherwise. The service's would list the whole hand at a deal.
 * @type {(game: Game, view: View, event: KnownEvent) => string}
 */
export const narrate = (game, view, event) =>
  game.narrate?.(view, event) ??
  (event.type === "dealt" ? t("Round {round} is dealt.", { round: event.round }) : (event.narration ?? ""));
