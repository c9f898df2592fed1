// A passing word to the player, such as the reason for a refusal, or that an answer is late.

import { required } from "../required.js";
import { t } from "../text/language.js";

const SHOWN_MS = 7000;
const LATE_MS = 1200;

let message = "";
let timer = 0;
/** @type {Set<unknown>} */
const late = new Set();

function draw() {
  const notice = required(document.getElementById("notice"));
  notice.textContent = message || (late.size ? t("No answer yet. Still trying…") : "");
  notice.onclick = dismiss;
}

/** @param {string} text */
export function notify(text) {
  clearTimeout(timer);
  message = text;
  timer = setTimeout(dismiss, SHOWN_MS);
  draw();
}

export function dismiss() {
  clearTimeout(timer);
  message = "";
  draw();
}

/**
 * Waits for `work`, and tells the player for as long as it is late.
 * @param {unknown} work
 */
export async function waitFor(work) {
  const lateTimer = setTimeout(() => {
    late.add(work);
    draw();
  }, LATE_MS);
  try {
    await work;
  } finally {
    clearTimeout(lateTimer);
    if (late.delete(work)) draw();
  }
}
