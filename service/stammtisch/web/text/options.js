// What a game's options are called. One that the game has no words for is called as the service calls it.

import { t } from "./language.js";
import { plain } from "./words.js";

/** @import { Options, RulesetOption } from "openapi" */
/** @import { Game, OptionWords } from "../games/game.js" */

/** @type {(game: Game, options: Partial<Options>, name: string) => OptionWords} */
export const optionWords = (game, options, name) => game.optionWords?.(options)[name] ?? { label: plain(name) };

/** @type {(words: OptionWords, value: unknown) => string} */
export function optionValue(words, value) {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  return words.choices?.[String(value)] ?? plain(value);
}

/**
 * The service's description, without the names that are meant for programmers.
 * @param {RulesetOption} option
 */
export const optionHelp = ({ description }) => description.replace(/ \(`\w+`\)|`/g, "");

/**
 * The label and the value of each of the `listed` options, less those that are without effect.
 * @type {(game: Game, options: Options, listed?: [string, unknown][]) => string[][]}
 */
export const optionRows = (game, options, listed = Object.entries(options)) =>
  listed.flatMap(([name, value]) => {
    const words = optionWords(game, options, name);
    return words.hidden ? [] : [[words.label, value === null ? t("Auto") : optionValue(words, value)]];
  });
