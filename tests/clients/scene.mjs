// What the scripts in test_javascript.py have at hand.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** Has the test do something that only it can, such as kill the service. */
export async function ask(what) {
  const answers = createInterface(process.stdin);
  console.log(what);
  await once(answers, "line");
  answers.close();
}

export async function until(check) {
  while (!(await check())) await sleep(10);
}

/** What a promise has given after a moment, or "nothing". */
export const soon = (promise) => Promise.race([promise, sleep(400, "nothing")]);

export const failure = (promise) => promise.then((value) => Promise.reject(new Error(`Got ${value}`)), (error) => error);

/** Makes the client's waits of ten seconds and more this many times shorter. */
export function hurry(times) {
  const original = setTimeout;
  globalThis.setTimeout = (job, ms, ...rest) => original(job, ms >= 10_000 ? ms / times : ms, ...rest);
}

export async function listening(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1").unref();
  server.on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * An HTTP proxy. `before` and `after` run around each request, and may take their time.
 * They lose it by `exchange.cut()`, or answer it themselves by `exchange.response`.
 */
export async function relayTo(service) {
  const { origin, pathname } = new URL(service);
  const relay = { before() {}, after() {}, seen: [], to: (path) => relay.seen.filter((one) => one.url.includes(path)) };
  const url = await listening(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const exchange = { method, url, headers, response, at: performance.now(), cut: () => response.destroy() };
    relay.seen.push(exchange);
    response.on("close", () => (exchange.closed = true));
    await relay.before(exchange);
    if (response.destroyed || response.headersSent) return;
    const outgoing = request(origin + url, { method, headers, agent: false }, async (reply) => {
      await relay.after(exchange);
      response.writeHead(reply.statusCode, reply.headers);
      reply.on("data", (chunk) => exchange.silent || response.write(chunk));
      reply.on("end", () => response.end()).on("error", exchange.cut);
    });
    incoming.pipe(outgoing).on("error", exchange.cut);
    response.on("close", () => outgoing.destroy());
  });
  return Object.assign(relay, { url: url + pathname });
}

/** Holds back the moves at `relay[stage]` until the function that it returns is called. */
export function holdMoves(relay, stage) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  relay[stage] = ({ url }) => url.includes("/moves") && released;
  return release;
}

/** A table of three people. `mover` is on turn, and `other` is not. */
export async function threePeople(api) {
  const seats = ["Ada", "Ben", "Cem"].map((name) => ({ name }));
  const created = await api.create({ ruleset: "king_and_peasant", seats, seed: "clients" });
  const [mover, other] = [0, 1].map((step) => api.game(created.id, created.seats[(created.turn + step) % 3].token));
  return { id: created.id, mover, other, host: api.game(created.id, created.host_token) };
}

/** A short game of one person and three bots. */
export async function withBots(api, ruleset, token) {
  const options = ruleset === "karnoeffel" ? { rounds_to_win: 2 } : { rounds: 1 };
  const seats = [{ name: "Ada", token }, ...Array(3).fill({ bot: "steady" })];
  const created = await api.create({ ruleset, options, seats, seed: "clients" });
  return { game: api.game(created.id, created.seats[0].token), host: api.game(created.id, created.host_token) };
}

export const idsOf = (updates) => updates.flatMap(({ events }) => events.map(({ id }) => id));
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
