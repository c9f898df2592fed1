// Moves the focus for the player, with a ring only for one who is using the keyboard.

let typing = false;

export function watchInputDevice() {
  addEventListener("keydown", () => (typing = true));
  addEventListener("pointerdown", () => (typing = false));
}

/** @param {Element | null | undefined} target */
function focus(target) {
  const options = { preventScroll: true, focusVisible: typing };
  if (target instanceof HTMLElement) target.focus(options);
}

/** @param {string[]} selectors */
export const focusFirst = (selectors) =>
  focus(selectors.map((selector) => document.querySelector(selector)).find(Boolean));

/**
 * Focuses the first of `selectors` that is on the page, unless the player has put the focus or a selection somewhere.
 * @param {string[]} selectors
 */
export function offerFocus(selectors) {
  if (document.activeElement === document.body && getSelection()?.isCollapsed) focusFirst(selectors);
}

/** @type {WeakSet<Element>} */
const visited = new WeakSet();

/**
 * Takes the player to an element once, when it is new and no sheet covers it. One who is writing is left alone.
 * @param {string} selector
 */
export function leadTo(selector) {
  const target = document.querySelector(selector);
  if (!target || visited.has(target) || document.querySelector("dialog[open]")) return;
  visited.add(target);
  if (!(document.activeElement instanceof HTMLInputElement)) focus(target);
}
