// A double tap does one thing.

/** About the gap that a system allows between the halves of a double tap. */
const DOUBLE_TAP_MS = 400;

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

/** Drops a second tap that lands on something which the first has only just brought there. */
export function ignoreStrayTaps() {
  /** @type {Element | undefined} */
  let first;
  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!(event.target instanceof Element)) return;
    const tapped = event.target.closest("button, a") ?? event.target;
    const moved = first && (!first.isConnected || first.closest("dialog") !== tapped.closest("dialog"));
    if (event.detail > 1 && moved) {
      event.preventDefault();
      event.stopPropagation();
    } else first = tapped;
  }
  addEventListener("click", onClick, { capture: true });
}
