// Advice to your partner in Karnöffel: table talk with a suggested card.

import { cardOf, isCard, RANKS } from "../../cards.js";
import { required } from "../../required.js";
import { fullNameOf } from "../../text/names.js";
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
/** @import { Session } from "../../state/session.js" */
/** @import { Choice } from "../../ui/controls.js" */
/** @import { Child, On } from "../../ui/dom-types.js" */

const PACK = [..."CDHS"].flatMap((suit) => RANKS.slice(0, -1).map((rank) => cardOf(rank, suit)));

const sayings = () => [
  t("Leave this one to me."),
  t("Take it if you can."),
  t("Throw something low."),
  t("I have nothing."),
];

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

/** @type {(session: Session, code: Card) => unknown} */
function callFor(session, code) {
  const power = powerOf(code, trumpOf(session.view));
  const text = power
    ? t("Partner, play the {power}!", { power: power.name })
    : t("Partner, play the {card}!", { card: deck().cardName(code) });
  return say(session, { text, move: { type: "play", cards: [code] } });
}

/**
 * A button for the face-up card and for each with a power.
 * @type {(session: Session, cards: Card[], faceUp: Card) => Child}
 */
function likelyCalls(session, cards, faceUp) {
  const trump = trumpOf(session.view);
  const powers = LADDER.filter(({ reason }) => reason).map(({ rank }) => cardOf(rank, trump));
  const buttons = [...new Set([faceUp, ...powers])]
    .filter((code) => cards.includes(code))
    .map((code) =>
      h(
        "button",
        { key: code, onclick: () => callFor(session, code) },
        deck().smallCard(code),
        h("small", code === faceUp ? t("Face up") : powerOf(code, trump)?.name),
      ),
    );
  return h("div.picks", buttons);
}

/** @type {(session: Session, cards: Card[]) => Child} */
function anyCall(session, cards) {
  /** @type {Choice[]} */
  const choices = cards.map((code) => [code, capital(deck().cardName(code))]);
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  function onsubmit(event) {
    const { card } = formValues(event.currentTarget);
    return isCard(card) && callFor(session, card);
  }
  return h(
    "form.row",
    { onsubmit },
    field(t("Another card"), select({ name: "card", required: true }, [["", t("Choose…")], ...choices], "")),
    h("button", t("Call for it")),
  );
}

/** @param {Session} session */
function advice(session) {
  const { view } = session;
  const partner = required(yourPartner(view));
  const name = fullNameOf(view, partner);
  const cards = possibleCards(view, partner);
  return [
    h(
      "p",
      view.seats[partner].bot
        ? t("The whole table hears what you tell {name}. Bots do not listen, though.", { name })
        : t("The whole table hears what you tell {name}.", { name }),
    ),
    h(
      "div.row.sayings",
      sayings().map((text) => h("button", { onclick: () => say(session, { text }) }, text)),
    ),
    cards.length > 0 && [h("h3", t("Call for a card")), likelyCalls(session, cards, sectionOf(view).face_up[partner])],
    cards.length > 1 && anyCall(session, cards),
  ];
}

/**
 * The card that your partner last called for in this trick.
 * @param {Session} session
 */
export function advisedCard({ view, events }) {
  const trickBegan = events.findLastIndex(({ type }) => type === "trick_won" || type === "dealt");
  return events
    .slice(trickBegan + 1)
    .filter((event) => event.type === "message")
    .findLast(({ seat, move }) => move && seat === yourPartner(view))?.move?.cards[0];
}

/** @param {Session} session */
export const openAdvice = (session) => openSheet(t("Advise your partner"), () => advice(session));
