// Events and results as sentences.

import { t } from "./language.js";
import { isolated, nameOf, namesOf } from "./names.js";
import { listed } from "./words.js";

/** @import { RoundResult, View, Winner } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */
/** @import { Company } from "./names.js" */
/** @import { Game } from "../games/game.js" */

/** @type {(view: View, winners: number[]) => boolean} */
const isYouAlone = (view, winners) => winners.length === 1 && winners[0] === view.you;

/** @type {(view: Company, winner: Winner) => string} */
function winnerName(view, { name, seat, took_over }) {
  if (took_over) return t("{name} (bot)", { name: isolated(name) });
  return seat === null ? t("{name} (who has left)", { name: isolated(name) }) : nameOf(view, seat);
}

/**
 * `players` are those of `game_ended`, and are missing until that has been read. An older release's has none.
 * @type {(view: Company & Pick<View, "winners">, players?: Winner[]) => string}
 */
export function gameResult(view, players) {
  if (!players) return t("Game over");
  const winners = players.length
    ? players.map((each) => ({ seat: each.took_over ? null : each.seat, name: winnerName(view, each) }))
    : view.winners.map((seat) => ({ seat, name: nameOf(view, seat) }));
  const yours = winners.filter(({ seat }) => seat !== null && seat === view.you);
  if (!winners.length) return t("Nobody won.");
  if (winners.length === 1 && yours.length) return t("You won the game!");
  const names = [...new Set([...yours, ...winners])].map(({ name }) => name);
  return t("{names} won the game!", { names: listed(names), count: names.length });
}

/** @type {(view: View, result: RoundResult) => string} */
export function roundResult(view, { winners, round }) {
  if (!winners.length) return t("Nobody won round {round}", { round });
  if (isYouAlone(view, winners)) return t("You won round {round}", { round });
  return t("{names} won round {round}", { names: namesOf(view, winners), count: winners.length, round });
}

/**
 * The service's narration, unless the game words it otherwise. The service's would list the whole hand at a deal.
 * @type {(game: Game, view: View, event: TableEvent) => string}
 */
export const narrate = (game, view, event) =>
  game.narrate?.(view, event) ??
  (event.type === "dealt" ? t("Round {round} is dealt.", { round: event.round }) : (event.narration ?? ""));
