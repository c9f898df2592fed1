// Follows a game's event stream to its end with hey-api's client. docs/sdks.md tells how to run it.

import { setTimeout as sleep } from "node:timers/promises";
import { type Event, streamEvents } from "./build/hey-api/index.js";

const [game_id, baseUrl = "http://127.0.0.1:8000"] = process.argv.slice(2);
if (!game_id) throw new Error("Give a game's id, and then the service's URL.");

/** Each event once and in order, through restarts of the service. A token adds that seat's secrets. */
async function* follow(game_id: string, token?: string): AsyncGenerator<Event> {
  for (let after_id = 0; ; await sleep(1000)) {
    let reply: Response | undefined;
    const { stream } = await streamEvents({
      baseUrl,
      auth: token,
      path: { game_id },
      query: { after_id },
      sseMaxRetryAttempts: 1, // Its own retries never end, not on the final 204 and not on a 404.
      fetch: async (request) => (reply = await fetch(request)),
    });
    for await (const data of stream) {
      const event = data as unknown as Event; // It is parsed, although its type says not.
      after_id = event.id;
      yield event;
    }
    if (reply?.status === 204) return;
    if (reply && !reply.ok && reply.status !== 429 && reply.status < 500) throw new Error(await reply.text());
  }
}

for await (const event of follow(game_id)) console.log(event.id, event.type);
