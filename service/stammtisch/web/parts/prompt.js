// What the table is waiting for.

import { setName } from "../text/card-names.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { spaced } from "../text/words.js";

/** @import { LegalMove } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Session } from "../state/session.js" */

/** @type {(game: Game, move: LegalMove) => string} */
function hint(game, move) {
  const cards = setName(move.cards, game.deck.cardName);
  if (move.type === "play" && cards) return t("Hint: play {cards}.", { cards });
  if (move.type === "pass") return t("Hint: pass.");
  return t("Hint: {move}.", { move: game.moveName?.(move) ?? `${spaced(move.type)} ${cards}`.trim() });
}

/** @param {Session} session */
export function prompt({ game, view, onTurn, hinted }) {
  if (hinted) return hint(game, hinted);
  if (onTurn) return `${t("Your turn.")} ${game.task(view)}`;
  const { turn, you } = view;
  return turn !== null && turn !== you ? t("Waiting for {name}…", { name: nameOf(view, turn) }) : "";
}
