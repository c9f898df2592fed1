// Form controls that several screens share.

import { prefer, preference } from "../state/preferences.js";
import { language, languageNames, loadLanguage, t } from "../text/language.js";
import { botLevels, duration, paceNames } from "../text/words.js";
import { restart } from "./app.js";
import { h } from "./dom.js";
import { notify } from "./notice.js";

/** @import { BotLevel, Ruleset } from "openapi" */
/** @import { Child, On, Props } from "./dom-types.js" */

/** @typedef {[value: string | number, label: string | number]} Choice */

const CLOCKS = [0, 15, 30, 60, 300, 86_400];
/** One clock can run out by accident. After two, the others should not have to wait. */
export const AWAY_AFTER = 2;

/** @param {HTMLFormElement} form */
export const formValues = (form) =>
  Object.fromEntries(Array.from(new FormData(form), ([name, value]) => [name, String(value)]));

/** @type {(label: string, control: Child, help?: string) => Child} */
export const field = (label, control, help) =>
  h("div.field", { key: label }, h("label", h("span", label), control), help && h("small", help));

/** @type {(label: string, props: Props, help?: string) => Child} */
export const tick = (label, props, help) =>
  h(
    "div.tick",
    { key: label },
    h("label", h("input", { type: "checkbox", ...props }), h("span", label)),
    help && h("small", help),
  );

/** @type {(props: Props, choices: Choice[], chosen: unknown) => Child} */
export const select = (props, choices, chosen) =>
  h(
    "select",
    props,
    choices.map(([value, label]) => h("option", { key: value, value, selected: value === chosen }, label)),
  );

/** @type {(from: number, to: number) => Choice[]} */
export const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => [from + at, from + at]);

/** @param {Ruleset} ruleset */
export const usualLevel = ({ bot_levels }) =>
  /** @type {BotLevel} */ (bot_levels.includes("steady") ? "steady" : bot_levels.at(-1));

/** @type {(props: Props, ruleset: Ruleset, level?: string) => Child} */
export function botLevelSelect(props, ruleset, level = usualLevel(ruleset)) {
  /** @type {Choice[]} */
  const choices = ruleset.bot_levels.map((each) => [each, botLevels()[each] ?? each]);
  return select(props, choices, level);
}

/** @type {(props: Props, seconds: number) => Child} */
export function clockField(props, seconds) {
  const lengths = [...new Set([...CLOCKS, seconds])].sort((a, b) => a - b);
  /** @type {Choice[]} */
  const choices = lengths.map((length) => [length, length ? duration(length) : t("None")]);
  return field(t("Turn clock"), select(props, choices, seconds));
}

/** @param {Props} props */
export const titleField = (props) =>
  field(t("Name of the table"), h("input", { name: "title", maxlength: 60, autocomplete: "off", ...props }));

/** @param {Props} props */
export const shuffleTick = (props) =>
  tick(t("Shuffle the seats"), props, t("Who sits where is drawn by lot at the first deal."));

export const NAME_INPUT = { name: "name", maxlength: 60, pattern: ".*\\S.*", autocomplete: "nickname" };

/** @param {boolean} required */
export function nameField(required) {
  /** @type {Props["oninput"]} */
  const oninput = (event) => prefer("name", event.currentTarget.value);
  const placeholder = required ? null : t("Guest");
  return field(
    t("Your name"),
    h("input", { ...NAME_INPUT, required, placeholder, value: preference("name"), oninput }),
  );
}

export function paceField() {
  /** @type {Props["onchange"]} */
  const onchange = (event) => prefer("pace", event.currentTarget.value);
  return field(t("Pace"), select({ onchange }, Object.entries(paceNames()), preference("pace") || "normal"));
}

/** The screen is opened anew, since the service's sentences must be read again too. */
export function languageField() {
  /** @param {On<Event, HTMLSelectElement>} event */
  async function onchange({ currentTarget: choice }) {
    prefer("language", choice.value);
    if (await loadLanguage()) return restart();
    choice.value = language();
    notify(t("The table cannot be reached. Check your connection."));
  }
  const control = select({ onchange }, languageNames(), language());
  // With no key, unlike a `field`, it keeps the focus when its label changes.
  return h("div.field", h("label", h("span", t("Language")), control));
}

/** @param {On<Event, HTMLElement>} event */
const selectText = (event) => event.currentTarget.closest(".copy")?.querySelector("input")?.select();

/** @type {(label: string, text: string, more?: Child) => Child} */
export function copyField(label, text, more) {
  /** @param {On<Event, HTMLElement>} event */
  async function copy(event) {
    selectText(event);
    // navigator.clipboard is missing on plain-http addresses, where the old command still works.
    const copied = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    notify(copied ? t("{label} copied.", { label }) : t("{label} selected. Copy it from there.", { label }));
  }
  return h(
    "div.row.copy",
    { key: label },
    field(label, h("input", { readonly: true, value: text, onfocus: selectText })),
    h("button.primary", { type: "button", onclick: copy }, t("Copy")),
    more,
  );
}
