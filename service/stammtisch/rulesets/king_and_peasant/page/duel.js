// The duel for the crown: each sees the card on the other's forehead, and never their own.

import { cardBack } from "../../art/deck.js";
import { FRENCH } from "../../art/french.js";
import { clock } from "../../parts/clock.js";
import { bubble } from "../../parts/talk.js";
import { hasNamesake, nameOf } from "../../text/names.js";
import { h } from "../../ui/dom.js";
import { CROWN, DRINKS } from "./icons.js";
import { portrait } from "./portrait.js";
import { duelOf, sectionOf } from "./section.js";
import { handVerdict, verdict } from "./verdicts.js";
import { t } from "./words.js";

/** @import { DuelHand, View } from "openapi" */
/** @import { TableEvent } from "../../api/events.js" */
/** @import { Role } from "./portrait.js" */
/** @import { Session } from "../../state/session.js" */
/** @import { Child } from "../../ui/dom-types.js" */

const HANDS_SHOWN = 5;

/** @type {() => Partial<Record<TableEvent["type"], string>>} */
const cries = () => ({
  challenged: t("I challenge you!"),
  waived: t("Not today."),
  accepted: t("So be it!"),
  declined: t("I decline."),
  called: t("Call!"),
  folded: t("Fold."),
});

/** @type {(role: Role) => Role} */
const otherRole = (role) => (role === "king" ? "peasant" : "king");

/**
 * The hand whose cards are face up just now, if any.
 * @param {Session} session
 */
function revealed({ view, currentEvent }) {
  const { hands, outcome } = duelOf(view);
  return currentEvent?.type === "duel_hand_ended" || outcome ? hands.at(-1) : undefined;
}

/** @type {(view: View, role: Role, shown?: DuelHand) => Child} */
function forehead(view, role, shown) {
  const duel = duelOf(view);
  const code = shown ? shown[`${role}_card`] : duel[role] !== view.you && duel.opponent_card;
  const key = duel.hands.length - (shown ? 1 : 0);
  return h(
    "div.forehead",
    { key },
    h(
      "div.turning",
      { is: { up: code } },
      code ? FRENCH.card(code) : null,
      h("span.reverse", { "aria-hidden": Boolean(code) }, cardBack()),
    ),
  );
}

/** @type {(view: View, seat: number, sipsNow: boolean, takesShotNow: boolean) => Child} */
function tally(view, seat, sipsNow, takesShotNow) {
  const { sips, shots } = sectionOf(view);
  return h(
    "p.tally",
    h(
      "span.drinks",
      { is: { fresh: sipsNow } },
      DRINKS.sip,
      t("{count:one=1 sip|other={count} sips}", { count: sips[seat] }),
    ),
    " ",
    h(
      "span.drinks",
      { is: { fresh: takesShotNow } },
      DRINKS.shot,
      t("{count:one=1 shot|other={count} shots}", { count: shots[seat] }),
    ),
  );
}

/** @type {(session: Session, role: Role, side: "left" | "right", shown?: DuelHand) => Child} */
function duellist(session, role, side, shown) {
  const { view, currentEvent } = session;
  const duel = duelOf(view);
  const seat = duel[role];
  const mood = shown?.result === "won" ? (shown.winner === seat ? "glad" : "glum") : "wary";
  const costume = duel.outcome === "peasant_won" ? otherRole(role) : role;
  const title = costume === "king" ? t("King") : t("Peasant");
  const wins = duel[`${role}_wins`];
  const cry = currentEvent && "seat" in currentEvent && currentEvent.seat === seat && cries()[currentEvent.type];
  const winsLabel = t("Hands won: {wins} of {needed}", { wins, needed: duel.wins_needed });
  return h(
    `div.duellist.${side}`,
    { is: { "on-turn": view.turn === seat, yours: seat === view.you, [mood]: true } },
    h(
      "div.figure",
      portrait(costume, mood, side === "left" ? 1 : -1),
      view.phase === "duel" && forehead(view, role, shown),
      cry && h("p.cry", { key: cry }, cry),
    ),
    h("h3", h("small", title, hasNamesake(view, seat) && ` (${seat})`), " ", h("bdi", nameOf(view, seat))),
    h(
      "p.wins",
      h(
        "span",
        { role: "img", "aria-label": winsLabel },
        Array.from({ length: duel.wins_needed }, (_, at) => h("i", { is: { won: at < wins } })),
      ),
      clock(view, seat),
    ),
    tally(view, seat, shown?.result === "folded", mood === "glum"),
  );
}

/** @param {Session} session */
export function duel(session) {
  const { view } = session;
  const { hands, king, outcome } = duelOf(view);
  const shown = revealed(session);
  /** @type {Role[]} */
  const roles = view.you === king ? ["king", "peasant"] : ["peasant", "king"];
  const earlier = (shown ? hands.slice(0, -1) : hands).slice(-HANDS_SHOWN);
  const text = verdict(view, shown);
  return h(
    "section.duel",
    { "aria-label": t("Duel") },
    h("h2", t("Duel for the crown")),
    h(
      "div.duellists",
      duellist(session, roles[0], "left", shown),
      h("span.versus", CROWN),
      duellist(session, roles[1], "right", shown),
    ),
    h("p.verdict", { key: text, is: { loud: shown || outcome } }, text),
    h(
      "ol.earlier",
      { "aria-label": t("Earlier hands") },
      earlier.map((hand) =>
        h(
          "li",
          { title: handVerdict(view, hand) },
          roles.map((role) => FRENCH.smallCard(hand[`${role}_card`])),
        ),
      ),
    ),
    view.seats.map(({ seat }) => bubble(session, seat)),
  );
}
