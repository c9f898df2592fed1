// The screen of one game: opens a session with this tab's keys, and lays out its parts.

import { asProblem, mayPass } from "../api/problems.js";
import { findGame, learnRulesets } from "../games/catalog.js";
import { historyLog } from "../parts/history.js";
import { overlay } from "../parts/overlay.js";
import { playerArea } from "../parts/player-area.js";
import { onShortcut, RESTING_PLACES } from "../parts/shortcuts.js";
import { talk } from "../parts/talk.js";
import { toolbar } from "../parts/toolbar.js";
import { voice } from "../parts/voice.js";
import { gameAddress, readAddress, WATCH } from "../state/address.js";
import { arrive, arriveToWatch } from "../state/arrival.js";
import { AutoPass, passesByItself } from "../state/auto-pass.js";
import { forget, keysOfTab } from "../state/saved-keys.js";
import { Session } from "../state/session.js";
import { t } from "../text/language.js";
import { tellTurns } from "../ui/alerts.js";
import { closeSheet, redraw, seeThrough } from "../ui/app.js";
import { h } from "../ui/dom.js";
import { leadTo, offerFocus } from "../ui/focus.js";
import { notify } from "../ui/notice.js";

/** @import { Problem } from "../client.js" */
/** @import { AppScreen } from "../ui/app.js" */
/** @import { Child } from "../ui/dom-types.js" */

/**
 * Opens the session anew, as when this tab's keys have changed. `meanwhile` runs while no stream is open.
 * @typedef {(meanwhile?: () => unknown) => Promise<void>} Reopen
 */

/** A screen for the room leaves a result up for so long, once there is a rematch. */
const RESULT_MS = 8000;
const TICK_MS = 500; // for the turn clock, who is online, and for speech bubbles to fade

/** @param {Session} session */
function side(session) {
  const { game, view } = session;
  const scores = t("Scores");
  return h(
    "aside",
    view.round > 0 &&
      h("section.slate.board", { tabindex: 0, "aria-label": scores }, h("h2", scores), game.scores(session.standings)),
    game.sidePanel?.(view),
    // A game without an animation has it on its stage.
    game.animation && h("section.paper.past", h("h2", t("History")), historyLog(session)),
    h("section.paper.chat", h("h2", t("Table talk")), talk(session)),
  );
}

/** @type {(session: Session, reopen: Reopen) => Child} */
function table(session, reopen) {
  const { game, view } = session;
  return h(
    "div.game",
    {
      is: { watching: session.keys.watching },
      "data-phase": view.phase,
      "data-version": view.version,
      onkeydown: (event) => onShortcut(session, event),
    },
    toolbar(session, reopen),
    h("main", h("div.scene", game.stage(session)), h("div.overlay", overlay(session)), playerArea(session, reopen)),
    side(session),
  );
}

/** @type {(id: string) => AppScreen} */
export function gameScreen(id) {
  /** @type {Session | null} */
  let session = null;
  /** @type {Problem | null} */
  let failure = null;
  let closed = false;
  let movingOn = 0;
  const isWatching = "watch" in readAddress();
  const autoPass = new AutoPass(() => seeThrough(session?.move({ type: "pass", cards: [] })));
  const moveTo = (/** @type {string} */ game) => closed || location.replace(gameAddress(game, isWatching ? WATCH : {}));

  /** @type {Reopen} */
  async function open(meanwhile) {
    session?.close();
    autoPass.close();
    try {
      await meanwhile?.();
    } finally {
      if (!closed && readAddress().game === id) await sitDown().catch((error) => onRefusal(asProblem(error)));
    }
  }

  async function sitDown() {
    // A failure to learn them is met again, and told, in `findGame`.
    learnRulesets().catch(asProblem);
    const found = await (isWatching ? arriveToWatch(id) : arrive(id, notify));
    if ("movedTo" in found) return moveTo(found.movedTo);
    const game = await findGame(found.view.ruleset);
    if (closed) return;
    session?.close();
    session = new Session(game, found.keys, found.view, { onChange: redraw, onRefusal });
    failure = null;
    closeSheet();
    seeThrough(session.talk.resume());
  }

  /** @type {(problem: Problem) => unknown} */
  function onRefusal(problem) {
    if (closed) return;
    if (problem.code === "bad_token" && session) {
      session.close();
      session = null;
      return open();
    }
    if (problem.code === "cursor_ahead") {
      notify(t("The table has lost its last moves. This is how the game stands now."));
      return open();
    }
    if (problem.code === "game_not_found") forget(keysOfTab(id));
    // The game before may get another rematch.
    const before = isWatching && problem.code === "game_not_found" && session?.view.previous_game_id;
    if (before) return moveTo(before);
    // Nobody is at a screen for the room to press a button.
    if (isWatching && mayPass(problem)) setTimeout(() => closed || seeThrough(open()), RESULT_MS);
    session?.close();
    [session, failure] = [null, problem];
    closeSheet();
  }

  /** One that the tab arrived with has been deleted, or it would not be here. */
  function followRematch() {
    const isCalled = session?.history.some(({ type, id }) => type === "rematch" && id > (session?.arrivedAfter ?? 0));
    if (isCalled) movingOn ||= setTimeout(() => seeThrough(open().then(() => (movingOn = 0))), RESULT_MS);
  }

  seeThrough(open());
  const ticker = setInterval(() => document.hidden || redraw(), TICK_MS);

  return {
    draw() {
      if (session) return table(session, open);
      return h(
        "main.lone.paper",
        h("h1", "Stammtisch"),
        h("p", { role: "status" }, failure?.message ?? t("Finding your table…")),
        h(
          "p.row",
          failure && mayPass(failure) && h("button", { onclick: () => open() }, t("Try again")),
          h("a.button", { href: "#" }, t("Back to the pub")),
        ),
      );
    },
    spoken: () => session && voice(session),
    call: () => Boolean(session?.onTurn) && t("Your turn"),
    afterDraw() {
      const title = session?.view.title ?? session?.game.title ?? "";
      tellTurns(session?.onTurn && !passesByItself(session) ? [{ game: id, title }] : [], title);
      if (session) autoPass.watch(session);
      if (isWatching) followRematch();
      leadTo(".announcement");
      // A played card takes the focus with it. On the next turn it comes back.
      if (session?.onTurn) offerFocus(RESTING_PLACES);
    },
    close() {
      closed = true;
      clearInterval(ticker);
      clearTimeout(movingOn);
      autoPass.close();
      session?.close();
    },
  };
}
