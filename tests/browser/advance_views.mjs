// Animates updates with the page's own code. Each line in is {before, events, next}, and each line out is
// {view, holds}: the picture after the last event, and how long each event is shown.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const page = process.argv[2];
const { advance } = await import(pathToFileURL(`${page}/state/advance.js`));

for await (const line of createInterface({ input: process.stdin })) {
  const { before, events, next } = JSON.parse(line);
  const { animation } = (await import(pathToFileURL(`${page}/games/${next.ruleset}/index.js`))).game;
  const view = events.reduce((picture, event) => advance(animation, picture, event, next), before);
  console.log(JSON.stringify({ view, holds: events.map(animation.holdMs) }));
}
