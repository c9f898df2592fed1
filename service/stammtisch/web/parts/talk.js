// Table talk: the log, the form, and the bubbles over the seats.

import { allInWords, wordFor } from "../text/facts.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { toasts, wordsOf } from "../text/phrases.js";
import { openSheet, seeThrough } from "../ui/app.js";
import { h } from "../ui/dom.js";

/** @import { View } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Said } from "../state/talk.js" */
/** @import { Child, Vars } from "../ui/dom-types.js" */

const BUBBLE_MS = 6000;
const LINES_SHOWN = 200;

/**
 * The seat may have changed hands or names since.
 * @type {(view: View, said: Said) => string}
 */
export function speaker(view, { seat, name }) {
  if (seat === null || name === null) return t("Host");
  return view.seats[seat]?.name === name ? fullNameOf(view, seat) : name;
}

/** @type {(session: Session, said: Said) => Child} */
function suggestion({ game, view }, { move }) {
  if (!move) return null;
  const words = [!move.cards.length && wordFor(view, move.type), allInWords(view, move.args)]
    .filter(Boolean)
    .join(", ");
  return h("span.suggested", move.cards.slice(0, 8).map(game.deck.smallCard), words && `(${words})`);
}

/** @param {Session} session */
function log(session) {
  const { heard, pending } = session.talk;
  /** @param {Said} said */
  const line = (said) =>
    h(
      "li",
      { key: said.id },
      h("b", h("bdi", speaker(session.view, said))),
      " ",
      h("bdi", wordsOf(session.game, said)),
      suggestion(session, said),
    );
  const lines = [
    ...heard.slice(-LINES_SHOWN).map(line),
    ...pending.map(({ message }) =>
      h("li.pending", h("bdi", wordsOf(session.game, message)), " ", h("small", t("sending…"))),
    ),
  ];
  const props = { tabindex: 0, role: "group", "aria-label": t("Messages") };
  return h("div.log", props, lines.length ? h("ol", lines) : h("p", t("Not a word so far.")));
}

/** @param {Session} session */
function form({ talk }) {
  const label = t("Say something");
  return [
    h(
      "div.row.toasts",
      toasts().map(({ sent, shown }) => h("button", { onclick: () => talk.say({ text: sent }) }, shown)),
    ),
    h(
      "form.row.say",
      // Never busy: the next message can be written and sent while this one is on its way.
      { onsubmit: () => void seeThrough(talk.sayDraft()) },
      h("input", {
        maxlength: 500,
        autocomplete: "off",
        placeholder: label,
        "aria-label": label,
        value: talk.draft,
        oninput: (event) => (talk.draft = event.currentTarget.value),
      }),
      h("button", t("Say")),
    ),
  ];
}

/** @param {Session} session */
export const talk = (session) => [log(session), session.token && form(session)];

/** @param {Session} session */
export const unread = ({ talk: { heard, readAt }, view }) =>
  heard.filter((each) => each.heardAt > readAt && each.seat !== view.you).length;

/** @param {Session} session */
export function openTalk(session) {
  openSheet(t("Table talk"), () => {
    session.talk.readAt = Date.now();
    return h("div.chat", talk(session));
  });
}

/**
 * What the seat has just said: by its `place` at the table, or without one wherever the game puts it.
 * @type {(session: Session, seat: number, place?: Vars) => Child}
 */
export function bubble(session, seat, place) {
  const said = session.talk.heard.findLast((each) => each.seat === seat);
  if (!said || Date.now() - said.heardAt > BUBBLE_MS) return null;
  const props = { key: said.id, is: { placed: place }, vars: place, "aria-hidden": true };
  return h(
    "p.bubble",
    props,
    h("span.words", h("b", speaker(session.view, said), ": "), h("bdi", wordsOf(session.game, said))),
    suggestion(session, said),
  );
}
