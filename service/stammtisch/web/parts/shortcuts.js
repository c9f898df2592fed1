// The keys of a game's screen. Each presses the button that has it in `aria-keyshortcuts`, and makes no move itself.

import { t } from "../text/language.js";
import { focusFirst } from "../ui/focus.js";
import { notify } from "../ui/notice.js";

/** @import { Session } from "../state/session.js" */

/** Where the page may put the focus on a turn: a stray Enter or Space there makes no move that is not raised. */
export const RESTING_PLACES = [".slot.playable", ".slot", ".choices"];

/** @param {string} key */
function press(key) {
  const button = document.querySelector(`[aria-keyshortcuts~="${key}"]`);
  if (button instanceof HTMLElement) button.click();
  return button !== null;
}

/** @type {(session: Session, event: KeyboardEvent) => void} */
export function onShortcut(session, event) {
  const { target, key, repeat, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof Element) || ctrlKey || metaKey || altKey || target.closest("input, select, .chat")) return;
  // Elsewhere a letter may be meant for a field that has lost the focus.
  const isAtPlace = target.closest(".player-area");
  const isResting = target.matches(RESTING_PLACES.join());
  if (key === "Enter" && isResting) event.preventDefault();
  if (repeat || !session.onTurn) return;

  if (key === "Enter" && isResting) {
    const lacksCards = target.matches(".slot") && session.mayMove && !session.hinted && !session.selection.ids.length;
    if (lacksCards) notify(t("Pick up a card with Space first."));
    else if (!press("Enter")) focusFirst([".arg-choice"]);
  } else if (key.toLowerCase() === "h") {
    // On a button, Enter would be that button's and not the hint's.
    if (isAtPlace && !isResting) focusFirst(RESTING_PLACES);
    press("H");
  } else if (key.toLowerCase() === "p" && isAtPlace) press("P");
  else if (key === "Escape" && isAtPlace) press("Escape");
}
