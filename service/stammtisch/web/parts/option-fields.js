// Choosing a game's options, from the service's own list of them: the presets first, and single rules behind them.

import { t } from "../text/language.js";
import { optionHelp, optionValue, optionWords } from "../text/options.js";
import { field, numbers, select, tick } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Ruleset, RulesetOption } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Choice } from "../ui/controls.js" */
/** @import { Child, On } from "../ui/dom-types.js" */

/** @typedef {Record<string, unknown>} Chosen By option. The fields change it in place. */

const DROP_IN = "drop_in";

/**
 * A table of friends lets latecomers in, where the game can.
 * @type {(ruleset: Ruleset) => Chosen}
 */
export const firstOptions = ({ options }) =>
  Object.fromEntries(options.map((option) => [option.name, option.name === DROP_IN || option.default]));

/** @type {(game: Game, chosen: Chosen, name: string, values: (string | number)[]) => Child} */
function choiceOf(game, chosen, name, values) {
  const words = optionWords(game, chosen, name);
  /** @type {Choice[]} */
  const choices = values.map((value) => [value, value === "" ? t("Auto") : optionValue(words, value)]);
  /** @param {On<Event, HTMLSelectElement>} event */
  function onchange(event) {
    const value = values[event.currentTarget.selectedIndex];
    chosen[name] = value === "" ? null : value;
  }
  return select({ onchange }, choices, chosen[name] ?? "");
}

/** @type {(game: Game, chosen: Chosen, option: RulesetOption) => Child} */
function control(game, chosen, option) {
  const { name, type, minimum, maximum, choices } = option;
  const auto = option.default === null ? [""] : [];
  if (choices.length) return choiceOf(game, chosen, name, [...auto, ...choices]);
  if (optionWords(game, chosen, name).choices && minimum !== null && maximum !== null)
    return choiceOf(game, chosen, name, [...auto, ...numbers(minimum, maximum).map(([value]) => value)]);
  const isNumber = type === "integer";
  return h("input", {
    ...(isNumber && { type: "number", min: minimum, max: maximum }),
    value: chosen[name] ?? "",
    placeholder: t("Auto"),
    oninput: ({ currentTarget: { value } }) => (chosen[name] = value ? (isNumber ? Number(value) : value) : null),
  });
}

/** @type {(game: Game, chosen: Chosen, option: RulesetOption) => Child} */
function optionField(game, chosen, option) {
  const { name, type } = option;
  const { label, help = optionHelp(option), hidden } = optionWords(game, chosen, name);
  if (hidden) return null;
  if (type !== "boolean") return field(label, control(game, chosen, option), help);
  return tick(label, { checked: Boolean(chosen[name]), onchange: () => (chosen[name] = !chosen[name]) }, help);
}

/** @type {(game: Game, chosen: Chosen) => Child} */
export function lengthField(game, chosen) {
  if (!game.length) return null;
  const { option, choices } = game.length;
  const lengths = [...new Set([...choices, Number(chosen[option])])];
  return field(optionWords(game, chosen, option).label, choiceOf(game, chosen, option, lengths));
}

/** @type {(game: Game, ruleset: Ruleset, chosen: Chosen) => Child} */
export const dropInField = (game, ruleset, chosen) =>
  ruleset.options.filter(({ name }) => name === DROP_IN).map((option) => optionField(game, chosen, option));

/** @type {(game: Game, preset: Ruleset["presets"][number], rules: RulesetOption[], chosen: Chosen) => Child} */
function presetChoice(game, preset, rules, chosen) {
  const { title, description } = game.presetWords?.()[preset.id] ?? preset;
  const values = rules.map(({ name, default: usual }) => [name, Reflect.get(preset.options, name) ?? usual]);
  const checked = values.every(([name, value]) => chosen[name] === value);
  const onchange = () => Object.assign(chosen, Object.fromEntries(values));
  return tick(title, { type: "radio", name: "preset", checked, onchange }, description);
}

/** @type {(game: Game, ruleset: Ruleset, chosen: Chosen) => Child} */
export function houseRuleFields(game, { options, presets }, chosen) {
  const rules = options.filter(({ name }) => name !== DROP_IN && name !== game.length?.option);
  if (!rules.length) return null;
  const fields = h(
    "div.fields.wide",
    rules.map((option) => optionField(game, chosen, option)),
  );
  return h(
    "fieldset.stack",
    h("legend", h("h3", t("House rules"))),
    presets.length > 1
      ? [
          presets.map((preset) => presetChoice(game, preset, rules, chosen)),
          h("details", h("summary", t("Change single rules")), fields),
        ]
      : fields,
  );
}
