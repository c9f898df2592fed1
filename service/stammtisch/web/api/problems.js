// What the page does with a refusal, or with no answer.

import { isPassing, Problem } from "../client.js";
import { t } from "../text/language.js";

/** The game is there, and asking again will not help. */
export const CANNOT_OPEN = ["game_damaged", "ruleset_missing"];

/**
 * The page knows its service's address, so a 200 that is not the API's comes from something like a wifi's login page.
 * @param {Problem} problem
 */
export const mayPass = (problem) => isPassing(problem) || problem.status === 200;

/**
 * For `catch`: a refusal with one of these codes becomes null, and all else is thrown on.
 * @type {(...codes: string[]) => (problem: unknown) => null}
 */
export const nullIf =
  (...codes) =>
  (problem) => {
    if (problem instanceof Problem && codes.includes(problem.code)) return null;
    throw problem;
  };

/**
 * For `catch`: a Problem becomes the result, with a `message` for the player. A fault in the page is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (!(error instanceof Problem)) throw error;
  const { status, code } = error;
  // These are the client's own, and it speaks only English.
  if (code === "unreachable" || code === "unexpected_reply")
    error.message = status
      ? t("The service answered {status}.", { status })
      : t("The table cannot be reached. Check your connection.");
  return error;
}
