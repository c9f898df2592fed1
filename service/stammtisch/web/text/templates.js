// Fills in templates, as rules/sentences.py does for the service. docs/words.md has the syntax.

import { isCard, JOKER } from "../cards.js";
import { SIGNS, WORDS } from "../served.js";

/** @typedef {Record<string, Record<string, string> | undefined>} Catalog By context and English template. */
/** @typedef {string | number | (string | number)[]} Value */
/** @typedef {Record<string, Value>} Values */

const BLANK = /\{(\w+)(?::((?:[^{}]|\{[^{}]+\})+))?\}/g;
/** @type {Record<string, number>} */
const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

export class Language {
  /**
   * @param {string} tag
   * @param {Catalog[]} catalogs The first that has a template translates it.
   */
  constructor(tag, catalogs) {
    this.locale = tag === "en" ? "en-GB" : tag;
    this.catalogs = catalogs;
  }

  /** @type {(template: string, context: string) => string | undefined} */
  translation(template, context) {
    return this.catalogs.map((each) => each[context]?.[template] ?? each[""]?.[template]).find(Boolean);
  }

  /** @type {(template: string, values?: Values, context?: string) => string} */
  words(template, values = {}, context = "page") {
    const found = this.translation(template, context);
    return (found ? this : ENGLISH).fill(found ?? template, values);
  }

  /**
   * A value is never read as a template.
   * @type {(template: string, values: Values) => string}
   */
  fill(template, values) {
    return template.replace(BLANK, (_, name, /** @type {string} */ how = "") => {
      const value = values[name];
      if (!how.includes("=")) {
        const steps = how.split(":").filter(Boolean);
        return [steps.reduce((said, step) => this.inForm(said, step), value)].flat().join(", ");
      }
      const choices = Object.fromEntries(
        how
          .replace(/^nth:/, "")
          .split("|")
          .map((choice) => choice.split(/=(.*)/s)),
      );
      const rules = new Intl.PluralRules(this.locale, { type: how.startsWith("nth:") ? "ordinal" : "cardinal" });
      const category = rules.select(Array.isArray(value) ? value.length : Number(value));
      return this.fill(choices[category] ?? choices.other, values);
    });
  }

  /** @type {(value: Value, step: string) => string | string[]} */
  inForm(value, step) {
    const [form, context] = step.split("/");
    if (Array.isArray(value)) {
      const items = value.map(String);
      if (form === "set" && !isCard(items[0]))
        return this.inForm(this.inForm(items, step.replace("set", "name")), "and");
      if (form === "set") return this.words(WORDS.set[items[0].slice(0, -1)], { count: items.length }, context);
      if (form === "cards") return items.join(" ");
      if (form !== "and" && form !== "or") return items.flatMap((item) => this.inForm(item, step));
      return new Intl.ListFormat(this.locale, { type: form === "or" ? "disjunction" : "conjunction" }).format(items);
    }
    const [text, seconds] = [String(value), Number(value)];
    if (form === "name" && text === JOKER) return this.words(WORDS.name[text], {}, context);
    if ((form === "name" || form === "sign") && !isCard(text))
      return this.words(text.toLowerCase().replaceAll("_", " "), {}, context);
    switch (form) {
      case "name":
        return this.words(WORDS.name[text.slice(0, -1)], { suit: text.slice(-1) }, context);
      case "sign":
        return this.words(text.slice(0, -1), {}, context) + SIGNS[text.slice(-1)];
      case "suit":
      case "rank":
      case "word":
      case "term":
        return this.words(WORDS[form]?.[text] ?? text, {}, context);
      case "time": {
        if (seconds <= 120) return this.words("{seconds} s", { seconds: Math.ceil(seconds) }, context);
        const unit = seconds <= 7200 ? "minute" : "hour";
        return this.amount(Math.ceil(seconds / UNITS[unit]), unit);
      }
      case "duration": {
        const unit = Object.keys(UNITS).find((each) => seconds && seconds % UNITS[each] === 0) ?? "second";
        return this.amount(seconds / UNITS[unit], unit);
      }
    }
    throw new Error(`A template asks for the unknown form "${form}".`);
  }

  /** @type {(count: number, unit: string) => string} */
  amount(count, unit) {
    return new Intl.NumberFormat(this.locale, { style: "unit", unit, unitDisplay: "long" }).format(count);
  }
}

const ENGLISH = new Language("en", []);
