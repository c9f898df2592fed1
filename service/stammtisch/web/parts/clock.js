// The time left to the seat on turn.

import { serviceNow } from "../api/service.js";
import { h } from "../ui/dom.js";

/** @import { View } from "openapi" */
/** @import { Child } from "../ui/dom-types.js" */

/** @param {number} seconds */
function written(seconds) {
  if (seconds > 3600) return `${Math.ceil(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(view: View, seat: number) => Child} */
export function clock(view, seat) {
  if (view.turn !== seat || !view.turn_deadline || !view.turn_seconds) return null;
  const left = Math.ceil((Date.parse(view.turn_deadline) - serviceNow()) / 1000);
  const seconds = Math.min(view.turn_seconds, Math.max(0, left));
  return h("span.clock", { role: "timer", is: { urgent: seconds <= 8 } }, written(seconds));
}
