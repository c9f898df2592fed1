// The keys that work anywhere on a game's screen.

import { makeMove } from "./move-buttons.js";

/** @import { Session } from "../state/session.js" */

/** @type {EventTarget | null} */
let hintAskedFrom = null;

/** @param {Session} session */
async function playHint(session) {
  await session.hinting;
  if (session.hinted) await makeMove(session, session.hinted.type, session.hinted.cards);
}

/** @type {(session: Session, event: KeyboardEvent) => unknown} */
export function onShortcut(session, event) {
  if (!session.onTurn || event.ctrlKey || event.metaKey || event.altKey) return null;
  const { target, repeat } = event;
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return null;
  const key = event.key.toLowerCase();
  // A button that the player has moved on to since the hint keeps its own meaning.
  const staysWithHint = target === hintAskedFrom || (target instanceof Element && target.matches(".slot"));
  if (key === "enter" && (session.hinted || session.hinting) && staysWithHint) {
    event.preventDefault();
    return !repeat && playHint(session);
  }
  if (repeat) return null;
  if (key === "h") {
    hintAskedFrom = target;
    return session.hint();
  }
  return key === "p" ? makeMove(session, "pass") : null;
}
