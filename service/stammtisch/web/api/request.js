// One request to the service, repeated until it is answered. Every write has a key, so that is always safe.

import { language, t } from "../text/language.js";
import { servedAt } from "./paths.js";
import { randomUuid } from "./random.js";

/** @import { Problem as ProblemBody } from "openapi" */

/**
 * @typedef {string | null | undefined} Token
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 * @typedef {{ token?: Token, query?: Query, body?: object, headers?: Record<string, string> }} RequestOptions
 */
/**
 * @typedef {object} Repeats
 * @property {string} [key] For a write that may have been sent before.
 * @property {() => boolean} [isWanted] Asked before each attempt.
 */

const ROOT = servedAt("v1");
const ATTEMPTS = 8;
const TIMEOUT_MS = 15_000;

/** A refusal by the service, or with status 0 no answer at all. Its message is fit for a player to read. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {string | undefined} code
   * @param {string} detail
   */
  constructor(status, code, detail, retryAfterMs = 0) {
    super(detail);
    this.status = status;
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may fare better later. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }

  /** A rate limit can last an hour, so the player is told of that instead. */
  get worthRepeating() {
    return this.passing && this.status !== 429;
  }
}

/**
 * For `catch`: a refusal with one of these codes becomes null, and all else is thrown on.
 * @type {(...codes: string[]) => (problem: unknown) => null}
 */
export const nullIf =
  (...codes) =>
  (problem) => {
    if (problem instanceof Problem && codes.some((code) => code === problem.code)) return null;
    throw problem;
  };

/**
 * For `catch`: a Problem becomes the result, and a fault in the page is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

const unreachable = () => new Problem(0, "unreachable", t("The table cannot be reached. Check your connection."));

let skewMs = 0;

/** Deadlines are on the service's clock, and a phone's may be minutes off. */
export const serviceNow = () => Date.now() + skewMs;

/**
 * The jitter keeps a whole pub from coming back at the same instant.
 * @param {number} failures
 */
export const backOff = (failures) => Math.min(10_000, 400 * 2 ** failures) * (0.5 + Math.random() / 2);

/** @type {(path: string, query?: Query) => string} */
function urlOf(path, query) {
  const given = Object.entries({ ...query, lang: language() }).filter(([, value]) => value != null);
  return `${ROOT}${path}?${new URLSearchParams(given)}`;
}

/**
 * One attempt. Resolves to a successful Response, or throws a Problem.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions & { signal: AbortSignal }} options
 */
export async function send(method, path, { token, query, body, headers, signal }) {
  const response = await fetch(urlOf(path, query), {
    method,
    signal,
    cache: "no-store",
    body: body && JSON.stringify(body),
    headers: {
      ...headers,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  }).catch(() => Promise.reject(unreachable()));

  // Date is in whole seconds, so a small difference is only noise.
  const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  skewMs = Math.abs(skew) > 3000 ? skew : 0;
  if (response.ok) return response;

  // A proxy's error page is not JSON.
  /** @type {Partial<ProblemBody>} */
  const { code, detail } = await response.json().catch(() => ({}));
  const { status } = response;
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  throw new Problem(status, code, detail ?? t("The service answered {status}.", { status }), retryAfterMs);
}

/**
 * Cut short when the network comes back.
 * @param {number} ms
 */
const rest = (ms) =>
  new Promise((resume) => {
    const signal = AbortSignal.timeout(ms);
    addEventListener("online", resume, { signal });
    setTimeout(resume, ms);
  });

/**
 * The reply's JSON.
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions & Repeats} [options]
 * @returns {Promise<Reply>}
 */
export async function request(method, path, { key = randomUuid(), isWanted = () => true, ...options } = {}) {
  const headers = method === "GET" ? undefined : { "Idempotency-Key": key };
  for (let failures = 0; ; failures++) {
    if (!isWanted()) throw unreachable();
    try {
      const response = await send(method, path, { ...options, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
      return await response.json().catch(() => Promise.reject(unreachable()));
    } catch (error) {
      const problem = asProblem(error);
      if (!problem.worthRepeating || failures + 1 === ATTEMPTS) throw problem;
      await rest(Math.ceil(Math.max(problem.retryAfterMs, backOff(failures))));
    }
  }
}
