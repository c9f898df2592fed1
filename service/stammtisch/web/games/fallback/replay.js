// Adds to a replay the game's own section, and which cards a step has brought.

import { without } from "../../cards.js";
import { inWords, labelFor } from "../../text/facts.js";
import { dotted } from "../../text/words.js";
import { layOut } from "./section.js";

/** @import { GameReplay } from "../../state/replay.js" */

/** @type {GameReplay} */
export function replay(scene, { view, frame, before, nameAt }) {
  const { piles, facts } = layOut(view, frame, scene.table, nameAt);
  scene.table = piles;
  scene.fact = dotted(...facts.map(([name, value]) => `${labelFor(view, name)}: ${inWords(view, name, value)}`));
  for (const player of scene.players) player.received = without(player.hand, before.hands[player.seat] ?? []);
}
