// What this game's events do to a view, and how long each is shown.

import { change } from "../../state/advance.js";
import { COMMON_HOLD_MS } from "../../state/pacer.js";
import { sectionOf } from "./section.js";

/** @import { TableEvent } from "../../api/events.js" */
/** @import { GameAnimation } from "../../games/game.js" */

/** @type {Partial<Record<TableEvent["type"], number>>} */
const HOLD_MS = {
  ...COMMON_HOLD_MS,
  trick_won: 2600,
};

/** @type {GameAnimation} */
export const animation = {
  advance(view, event) {
    if (event.type === "dealt") change(sectionOf(view), { trump: event.trump, face_up: event.face_up, tricks: [0, 0] });
    if (event.type === "trick_won") {
      const { tricks, seat, card, trump, reason } = event;
      change(sectionOf(view), { tricks, last_trick: { plays: view.table, winner: seat, card, trump, reason } });
      view.table = [];
    }
  },
  holdMs: (event) => HOLD_MS[event.type] ?? 0,
};
