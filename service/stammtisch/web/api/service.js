// The page's one client. It is shared, so that no stream falls behind a reply.

import { Stammtisch } from "../client.js";
import { language } from "../text/language.js";
import { servedAt } from "./paths.js";

/** @import { Problem } from "../client.js" */

/** @typedef {string | null | undefined} Token */

const RETRY_MS = 30_000;

/** @type {Stammtisch | undefined} */
let client;
let skewMs = 0;

/** Deadlines are on the service's clock, and a phone's may be minutes off. */
export const serviceNow = () => Date.now() + skewMs;

/** @param {Response} response */
export function noteTime({ headers }) {
  // Date is in whole seconds, so a small difference is only noise.
  const skew = Date.parse(headers.get("Date") ?? "") - Date.now();
  skewMs = Math.abs(skew) > 3000 ? skew : 0;
}

/**
 * A rate limit can last an hour, so the player is told of that instead.
 * @param {Problem} problem
 */
function giveUpAtLimit(problem) {
  if (problem.status === 429) throw problem;
}

export function api() {
  client ??= new Stammtisch(servedAt(""), { retryMs: RETRY_MS, onRetry: giveUpAtLimit, onResponse: noteTime });
  client.settings.lang = language();
  return client;
}

/** @type {(id: string, token?: Token) => import("../client.js").Game} */
export const gameAt = (id, token) => api().game(id, token);

/**
 * Options for a write that is sent in any case, but is not tried again after `signal`.
 * @param {AbortSignal} signal
 */
export function repeatedUntil(signal) {
  const repeats = new AbortController();
  /** @param {Problem} problem */
  function onRetry(problem) {
    giveUpAtLimit(problem);
    signal.throwIfAborted();
    signal.addEventListener("abort", () => repeats.abort());
  }
  return { signal: repeats.signal, onRetry };
}
