// What a screen reader says as play goes on. A line is read out once, when its key is new.

import { t } from "../text/language.js";
import { wordsOf } from "../text/phrases.js";
import { listed } from "../text/words.js";
import { h } from "../ui/dom.js";
import { lastLines } from "./history.js";
import { prompt } from "./prompt.js";
import { seatLoss } from "./standing.js";
import { speaker } from "./talk.js";

/** @import { Session } from "../state/session.js" */

/** More than one move brings at once. */
const LINES = 12;

/** @param {Session} session */
export function voice(session) {
  const { view, arrivedAfter } = session;
  const play = lastLines(session, LINES).map(({ event, text }) => ({ id: event.id, text }));
  const talk = session.talk.heard.slice(-LINES).map((said) => ({
    id: said.id,
    text: t("{name} says: {text}", { name: speaker(view, said), text: wordsOf(session.game, said) }),
  }));
  // A tap can raise more than its own card, and Enter plays them all.
  const raised = session.selection.cards.map((card) => session.game.deck.cardName(card));
  const standing = [
    seatLoss(session),
    (session.onTurn || !session.connected) && prompt(session),
    raised.length > 1 && t("Picked up: {cards}.", { cards: listed(raised) }),
  ];
  return [
    ...[play, talk].map((lines) =>
      h(
        "div",
        lines.map(({ id, text }) => id > arrivedAfter && h("p", { key: id }, text)),
      ),
    ),
    standing.map((text) => text && h("p", { key: text }, text)),
  ];
}
