// Keeps views up to date with the page's own code. Each line in is {who, view, events}, with a `view` only the first
// time, and each line out is {view, holds}: that reader's view after the events, and how long each event is shown.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const page = process.argv[2];
const { GAMES } = await import(pathToFileURL(`${page}/games/index.js`));
const { advance } = await import(pathToFileURL(`${page}/state/advance.js`));

const views = new Map();

for await (const line of createInterface({ input: process.stdin })) {
  const { who, view = views.get(who), events } = JSON.parse(line);
  views.set(who, view);
  const { animation } = GAMES.find((game) => game.id === view.ruleset);
  for (const [at, event] of events.entries()) advance(animation, view, event, events[at + 1]?.version !== event.version);
  console.log(JSON.stringify({ view, holds: events.map(animation.holdMs) }));
}
