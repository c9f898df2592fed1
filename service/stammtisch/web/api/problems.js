// What the page does with a refusal, or with no answer.

import { isPassing, Problem } from "../client.js";
import { t } from "../text/language.js";
import { plain } from "../text/words.js";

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
 * The service names a bad field as programs know it. Players get the form's label, or none.
 * @param {Problem["errors"][number]} error
 */
function inPlayersWords({ field, message }) {
  /** @type {Record<string, string | undefined>} */
  const labels = { name: t("Your name"), text: t("Your message"), title: t("Name of the table") };
  const label = field.startsWith("options.") ? plain(field.replace("options.", "")) : labels[field];
  return label ? `${label}: ${message}` : message;
}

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
  if (error.errors.length) error.message = error.errors.map(inPlayersWords).join(" ");
  return error;
}
