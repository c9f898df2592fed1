// A double tap, or a key that is held down, does one thing.

/** About the gap that a system allows between the halves of a double tap. */
const DOUBLE_TAP_MS = 400;
/** About how far a finger strays between them. */
const DOUBLE_TAP_PX = 32;

/** @param {EventTarget | null} control */
export const isBusy = (control) => control instanceof Element && control.hasAttribute("aria-busy");

/**
 * Marks a button or form as busy until its work is done, and for long enough to outlast a second tap.
 * @type {(control: Element, work: Promise<unknown>) => Promise<void>}
 */
export async function busyWith(control, work) {
  control.setAttribute("aria-busy", "true");
  await Promise.allSettled([work, new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS))]);
  control.removeAttribute("aria-busy");
}

/**
 * Safari on iOS counts every tap as a first, so time and place must tell.
 * @type {(event: MouseEvent, before: MouseEvent) => boolean}
 */
const isSecondTap = (event, before) =>
  event.detail > 1 ||
  (event.timeStamp - before.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) < DOUBLE_TAP_PX);

/** Drops a second tap that lands on something which the first has only just brought there. */
export function ignoreStrayTaps() {
  /** @type {{ control: Element, event: MouseEvent } | undefined} */
  let last;
  /** @param {MouseEvent} event */
  function onClick(event) {
    // A click that comes from a key has a count of 0.
    if (!(event.target instanceof Element) || !event.detail) return;
    const tapped = event.target.closest("button, a") ?? event.target;
    const first = last && isSecondTap(event, last.event) ? last.control : tapped;
    last = { control: first, event };
    const isNewHere = !first.isConnected || first.closest("dialog") !== tapped.closest("dialog");
    if (first !== tapped && (isNewHere || tapped.matches("[data-move]"))) {
      event.preventDefault();
      event.stopPropagation();
    } else last.control = tapped;
  }
  addEventListener("click", onClick, { capture: true });
}

/** A held key would press a button again on the next turn, or press the one that the focus has gone to. */
export function ignoreHeldKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement)
      event.preventDefault();
  });
}
