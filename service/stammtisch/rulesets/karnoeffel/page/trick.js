// The trick on the table and the last one, each with the card that wins it, and why.

import { suitOf } from "../../cards.js";
import { lastTrick } from "../../parts/last-trick.js";
import { placeOf } from "../../parts/seat-positions.js";
import { TILTS, tableCards } from "../../parts/stage.js";
import { required } from "../../required.js";
import { fullNameOf, nameOf } from "../../text/names.js";
import { capital } from "../../text/words.js";
import { h } from "../../ui/dom.js";
import { deck } from "./deck.js";
import { bestPlay, powerNamed, powerOf } from "./powers.js";
import { sectionOf, trumpOf } from "./section.js";
import { t } from "./words.js";

/** @import { Card, Trick, View } from "openapi" */
/** @import { Session } from "../../state/session.js" */
/** @import { Child } from "../../ui/dom-types.js" */

/** @param {Trick} trick */
function whyWon({ reason, card }) {
  const { name, power } = powerNamed(reason) ?? {
    name: t("Highest card"),
    power: t("{suit} were led", { suit: deck().suitName(suitOf(card)) }),
  };
  return [h("b", name), " ", h("span", reason === "devil" ? t("it was led") : power)];
}

/**
 * Why a card of the trump suit did not take the trick: in a word for the table, and in a sentence.
 * @type {(trick: Trick, code: Card) => { word: string, sentence: string } | undefined}
 */
function whyLost({ plays, trump, card: best }, code) {
  if (suitOf(code) !== trump || code === best) return undefined;
  const [lead, card] = [plays[0].cards[0], deck().cardName(code)];
  const power = powerOf(code, trump, lead);
  if (power) {
    const other = powerOf(best, trump, lead)?.name ?? deck().cardName(best);
    const sentence = t("{name}: below the {other} on the ladder.", { name: power.name, other });
    return { word: t("Too low"), sentence };
  }
  if (powerOf(code, trump))
    return { word: t("Not led"), sentence: t("The {card} was not led, so it was no Devil.", { card }) };
  return { word: t("No power"), sentence: t("The {card} is a trump without a power: a plain card.", { card }) };
}

/** @param {Session} session */
export function trick({ view, currentEvent }) {
  const trump = trumpOf(view);
  const taken = currentEvent?.type === "trick_won" ? required(sectionOf(view).last_trick) : undefined;
  const plays = taken?.plays ?? view.table;
  const drawn = plays.map(({ seat, cards: [code] }, at) => {
    const best = seat === (taken?.winner ?? bestPlay(plays, trump).seat);
    const name = nameOf(view, seat);
    const power = powerOf(code, trump, plays[0].cards[0]);
    const label = taken ? whyLost(taken, code)?.word : (power?.name ?? (at === 0 && t("Led")));
    return h(
      "li.play.placed",
      { key: code, vars: { ...placeOf(view, seat), tilt: TILTS[seat] / 2 }, is: { best } },
      h("span.unseen", best ? t("{name}, winning:", { name }) : `${name}:`),
      deck().card(code),
      taken && best ? h("span.by.why", whyWon(taken)) : label && h("span.by", label),
    );
  });
  return tableCards(view, "trick", drawn, taken?.winner);
}

/** @type {(view: View, trick: Trick) => string} */
function takenBy(view, { winner, card: code }) {
  const card = deck().cardName(code);
  return winner === view.you
    ? t("You took it with the {card}.", { card })
    : t("{name} took it with the {card}.", { name: fullNameOf(view, winner), card });
}

/**
 * The last trick is kept across a deal, so it is read under its own trump.
 * @type {(view: View) => Child}
 */
export function lookBack(view) {
  const { last_trick: last, tricks } = sectionOf(view);
  if (!last) return lastTrick(deck(), view, []);
  const suit = deck().suitName(last.trump);
  const trumps = tricks.some(Boolean)
    ? t("{suit} were trumps.", { suit })
    : t("That was the round before, when {suit} were trumps.", { suit });
  const winning = last.plays.find(({ seat }) => seat === last.winner);
  return [
    lastTrick(deck(), view, last.plays, winning),
    h(
      "div.taken",
      h("p", takenBy(view, last)),
      h("p.why", whyWon(last)),
      last.plays.map(({ cards }) => whyLost(last, cards[0])).map((lost) => lost && h("p", lost.sentence)),
      h("p", deck().suitSign(last.trump), capital(trumps)),
    ),
  ];
}
