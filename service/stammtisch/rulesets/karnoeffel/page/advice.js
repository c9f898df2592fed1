// Advice to your partner in Karnöffel: table talk with a suggested card.

import { FRENCH } from "../../art/french.js";
import { cardOf, isCard, RANKS, suitOf } from "../../cards.js";
import { required } from "../../required.js";
import { fullNameOf } from "../../text/names.js";
import { phrase } from "../../text/phrases.js";
import { capital } from "../../text/words.js";
import { closeSheet, openSheet } from "../../ui/app.js";
import { field, formValues, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { deck } from "./deck.js";
import { LADDER, powerOf } from "./powers.js";
import { sectionOf, trumpOf } from "./section.js";
import { yourPartner } from "./teams.js";
import { t } from "./words.js";

/** @import { Card, Message, View } from "openapi" */
/** @import { Deck } from "../../art/deck.js" */
/** @import { Game } from "../../games/game.js" */
/** @import { Phrase } from "../../text/phrases.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { Choice } from "../../ui/controls.js" */
/** @import { Child, On } from "../../ui/dom-types.js" */

const PACK = [..."CDHS"].flatMap((suit) => RANKS.slice(0, -1).map((rank) => cardOf(rank, suit)));

const TRICKS = [1, 2, 3, 4, 5];

const sayings = () =>
  [
    () => t("Leave this one to me."),
    () => t("Take it if you can."),
    () => t("Throw something low."),
    () => t("I have nothing."),
  ].map((say) => phrase(say));

/**
 * A call names its trick, since it may arrive when that is over.
 * @type {(code: Card, trick: number, isTrump: boolean) => Phrase}
 */
function call(code, trick, isTrump) {
  /** @param {Deck} cards */
  const inDeck = (cards) => () => {
    const power = isTrump && powerOf(code, suitOf(code));
    return power
      ? t("Partner, play the {power} in trick {trick}!", { power: power.name, trick })
      : t("Partner, play the {card} in trick {trick}!", { card: cards.cardName(code), trick });
  };
  return phrase(inDeck(deck()), inDeck(FRENCH));
}

/** @type {(code: Card, trick: number) => Phrase[]} */
const callsFor = (code, trick) => [call(code, trick, false), call(code, trick, true)];

/** @type {NonNullable<Game["phrases"]>} */
export function phrases([code]) {
  return isCard(code) ? TRICKS.flatMap((trick) => callsFor(code, trick)) : sayings();
}

/**
 * The trick to which a seat has yet to play.
 * @type {(view: View, seat: number) => number}
 */
const nextTrickOf = (view, seat) => view.played[seat].length + 1;

/**
 * The cards that `seat` may hold, for all that you have seen.
 * @type {(view: View, seat: number) => Card[]}
 */
function possibleCards(view, seat) {
  const { face_up } = sectionOf(view);
  const known = view.played[seat].includes(face_up[seat]) ? [] : [face_up[seat]];
  const seen = [...view.hand, ...view.played.flat(), ...face_up];
  const { card_count } = view.seats[seat];
  const unseen = card_count > known.length ? PACK.filter((code) => !seen.includes(code)) : [];
  return card_count ? [...known, ...unseen] : [];
}

/** @type {(session: Session, message: Message) => unknown} */
function say(session, message) {
  closeSheet();
  return session.talk.say(message);
}

/** @type {(session: Session, trick: number, code: Card) => unknown} */
function callFor(session, trick, code) {
  const { sent } = call(code, trick, suitOf(code) === trumpOf(session.view));
  return say(session, { text: sent, move: { type: "play", cards: [code] } });
}

/**
 * A button for the face-up card and for each with a power.
 * @type {(session: Session, trick: number, cards: Card[], faceUp: Card) => Child}
 */
function likelyCalls(session, trick, cards, faceUp) {
  const trump = trumpOf(session.view);
  const powers = LADDER.filter(({ reason }) => reason).map(({ rank }) => cardOf(rank, trump));
  const buttons = [...new Set([faceUp, ...powers])]
    .filter((code) => cards.includes(code))
    .map((code) =>
      h(
        "button",
        { key: code, onclick: () => callFor(session, trick, code) },
        deck().smallCard(code),
        h("small", code === faceUp ? t("Face up") : powerOf(code, trump)?.name),
      ),
    );
  return h("div.picks", buttons);
}

/** @type {(session: Session, trick: number, cards: Card[]) => Child} */
function anyCall(session, trick, cards) {
  /** @type {Choice[]} */
  const choices = cards.map((code) => [code, capital(deck().cardName(code))]);
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  function onsubmit(event) {
    const { card } = formValues(event.currentTarget);
    return isCard(card) && callFor(session, trick, card);
  }
  return h(
    "form.row",
    { onsubmit },
    field(t("Another card"), select({ name: "card", required: true }, [["", t("Choose…")], ...choices], "")),
    h("button", t("Call for it")),
  );
}

/** @type {(session: Session, round: number, trick: number) => Child} */
function advice(session, round, trick) {
  const { view } = session;
  const partner = required(yourPartner(view));
  const name = fullNameOf(view, partner);
  const isLate = view.round !== round || nextTrickOf(view, partner) !== trick;
  const cards = isLate ? [] : possibleCards(view, partner);
  return [
    h(
      "p",
      view.seats[partner].bot
        ? t("The whole table hears what you tell {name}. Bots do not listen, though.", { name })
        : t("The whole table hears what you tell {name}.", { name }),
    ),
    h(
      "div.row.sayings",
      sayings().map(({ sent, shown }) => h("button", { onclick: () => say(session, { text: sent }) }, shown)),
    ),
    cards.length > 0 && [
      h("h3", t("Call for a card in trick {trick}", { trick })),
      likelyCalls(session, trick, cards, sectionOf(view).face_up[partner]),
    ],
    cards.length > 1 && anyCall(session, trick, cards),
    isLate && h("p", t("It is too late to call for a card: {name} has played.", { name })),
  ];
}

/**
 * The card that your partner last called for in the trick that you have yet to play to. A call in other words than
 * ours names no trick, and is for the one in which it comes.
 * @param {Session} session
 */
export function advisedCard({ view, events }) {
  const since = (/** @type {string[]} */ ...types) => events.findLast(({ type }) => types.includes(type))?.id ?? 0;
  const [dealt, trickBegan] = [since("dealt"), since("trick_won", "dealt")];
  const own = nextTrickOf(view, required(view.you));
  return events
    .filter((event) => event.type === "message")
    .filter(({ id, seat, move }) => id > dealt && seat === yourPartner(view) && isCard(move?.cards[0]))
    .findLast(({ id, text }) => {
      const named = text.match(/^Partner, play the .* in trick (\d)!$/)?.[1];
      return named ? Number(named) === own : id > trickBegan;
    })?.move?.cards[0];
}

/** @param {Session} session */
export function openAdvice(session) {
  const { round } = session.view;
  const trick = nextTrickOf(session.view, required(yourPartner(session.view)));
  openSheet(t("Advise your partner"), () => advice(session, round, trick));
}
