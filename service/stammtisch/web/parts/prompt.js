// What the table is waiting for.

import { passesByItself } from "../state/auto-pass.js";
import { setName } from "../text/card-names.js";
import { withFacts, wordFor } from "../text/facts.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";

/** @import { LegalMove, View } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Session } from "../state/session.js" */

/** @type {(game: Game, view: View, move: LegalMove) => string} */
function hint(game, view, move) {
  const cards = setName(move.cards, game.deck.cardName);
  if (move.type === "play" && cards) return t("Hint: play {cards}.", { cards: withFacts(view, cards, move.args) });
  if (move.type === "pass" && !cards && !move.args) return t("Hint: pass.");
  const named = game.moveName?.(move) ?? withFacts(view, `${wordFor(view, move.type)} ${cards}`.trim(), move.args);
  return t("Hint: {move}.", { move: named });
}

/** @param {Session} session */
export function prompt(session) {
  const { game, view, onTurn, hinted, selection, connected } = session;
  if (!connected) return t("Connection lost. Reconnecting…");
  if (passesByItself(session)) return t("You cannot play, and will pass in a moment.");
  if (hinted) return hint(game, view, hinted);
  if (onTurn) return `${t("Your turn.")} ${game.task(view, selection)}`;
  const { turn, you } = view;
  return turn !== null && turn !== you ? t("Waiting for {name}…", { name: nameOf(view, turn) }) : "";
}
