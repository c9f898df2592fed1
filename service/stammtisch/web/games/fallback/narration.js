// A sentence for an event that the service has none for, made from its name and its fields.

import { setName } from "../../text/card-names.js";
import { factsOf, withFacts, wordFor } from "../../text/facts.js";
import { nameOf } from "../../text/names.js";
import { capital } from "../../text/words.js";

/** @import { Card, View } from "openapi" */
/** @import { Game } from "../game.js" */

const IN_EVERY_EVENT = [
  "id",
  "version",
  "type",
  "at",
  "turn",
  "turn_deadline",
  "timed_out",
  "seat",
  "cards",
  "narration",
  "data",
  "args",
];

/**
 * "Resi: shown the 7 of hearts.", "Resi: pot won (chips: 3)." An event's name need not be a verb.
 * @type {(view: View, event: { type: string, seat?: number | null, cards?: Card[], data?: Record<string, unknown> }) => string}
 */
function describe(view, event) {
  const { type, seat = null, cards = [], data } = event;
  const what = `${wordFor(view, type)} ${setName(cards)}`.trim();
  // A flag that is off is no news.
  const own = factsOf({ ...event, ...data }).filter(
    ([name, value]) => value !== false && !IN_EVERY_EVENT.includes(name),
  );
  const gist = seat === null ? capital(what) : `${nameOf(view, seat)}: ${what}`;
  return `${withFacts(view, gist, { ...Object(data?.args), ...Object.fromEntries(own) })}.`;
}

/** @type {Game["narrate"]} */
export const narrate = (view, event) => (event.narration ? undefined : describe(view, event));
