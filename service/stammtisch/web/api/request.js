// One request to the service, repeated where that is safe.

import { servedAt } from "./paths.js";

/** @import { Problem as ProblemBody } from "openapi" */

/**
 * @typedef {string | null | undefined} Token
 * @typedef {{ token?: Token, key?: string, body?: object, headers?: Record<string, string> }} RequestOptions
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
}

const unreachable = () => new Problem(0, "unreachable", "The table cannot be reached. Check your connection.");

let skewMs = 0;

/** Deadlines are on the service's clock, and a phone's may be minutes off. */
export const serviceNow = () => Date.now() + skewMs;

/** Not crypto.randomUUID, which is missing on plain-http addresses. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The jitter keeps a whole pub from coming back at the same instant.
 * @param {number} failures
 */
export const backOff = (failures) => Math.min(10_000, 400 * 2 ** failures) * (0.5 + Math.random() / 2);

/**
 * One attempt. Resolves to a successful Response, or throws a Problem.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions & { signal: AbortSignal }} options
 */
export async function send(method, path, { token, key, body, headers, signal }) {
  const response = await fetch(ROOT + path, {
    method,
    signal,
    cache: "no-store",
    body: body && JSON.stringify(body),
    headers: {
      ...headers,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Idempotency-Key": key }),
    },
  }).catch(() => Promise.reject(unreachable()));

  // Date is in whole seconds, so a small difference is only noise.
  const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  skewMs = Math.abs(skew) > 3000 ? skew : 0;
  if (response.ok) return response;

  // A proxy's error page is not JSON.
  /** @type {Partial<ProblemBody>} */
  const { code, detail } = await response.json().catch(() => ({}));
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  throw new Problem(response.status, code, detail ?? `The service answered ${response.status}.`, retryAfterMs);
}

/**
 * The reply's JSON. Pass `repeatable` for a write that does no harm when it arrives twice.
 * @template Reply
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions & { repeatable?: boolean }} [options]
 * @returns {Promise<Reply>}
 */
export async function request(method, path, { repeatable, ...options } = {}) {
  repeatable ??= method === "GET" || Boolean(options.key);
  for (let failures = 0; ; failures++) {
    try {
      const response = await send(method, path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
      return await response.json().catch(() => Promise.reject(unreachable()));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      // A rate limit can last an hour, so the player is told instead.
      if (!repeatable || !problem.passing || problem.status === 429 || failures + 1 === ATTEMPTS) throw problem;
      await new Promise((resume) => setTimeout(resume, Math.max(problem.retryAfterMs, backOff(failures))));
    }
  }
}
