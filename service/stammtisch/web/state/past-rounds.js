// Reads one finished round, and nothing of the others.

import { getEvents, getFrames } from "../api/calls.js";

/** @import { Frame, TableEvent } from "../api/events.js" */

/** @typedef {{ frames: Frame[], afterwards: TableEvent[] }} PastRound `afterwards` leads up to the next deal. */

const EVENTS_AT_A_TIME = 50;

/** @type {(id: string, round: number) => Promise<PastRound>} */
export async function readRound(id, round) {
  const { frames } = await getFrames(id, round);
  const end = frames.at(-1)?.events.at(-1)?.id ?? 0;
  const afterwards = [];
  for (;;) {
    const { events, has_more } = await getEvents(id, end + afterwards.length, EVENTS_AT_A_TIME);
    const deal = events.findIndex(({ type }) => type === "dealt");
    afterwards.push(...(deal < 0 ? events : events.slice(0, deal)));
    if (deal >= 0 || !has_more) return { frames, afterwards };
  }
}
