// Other house rules, in the waiting room or for a rematch, and the line that tells everybody what has changed.

import { getSummary } from "../api/calls.js";
import { nullIf } from "../api/problems.js";
import { knownRuleset } from "../games/catalog.js";
import { changingTable } from "../state/changes.js";
import { t } from "../text/language.js";
import { optionRows, optionWords } from "../text/options.js";
import { dotted } from "../text/words.js";
import { openSheet, seeThrough, thenClose } from "../ui/app.js";
import { h } from "../ui/dom.js";
import { dropInField, houseRuleFields, lengthField } from "./option-fields.js";

/** @import { Options } from "openapi" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */
/** @import { Chosen } from "./option-fields.js" */

/**
 * By session, the rules of the game before a rematch. Null while they are being read, or if that game is gone.
 * @type {WeakMap<Session, Options | null>}
 */
const earlier = new WeakMap();

/**
 * A view has every option filled in. One that has its automatic value is left open again.
 * @type {(session: Session) => Chosen}
 */
export const chosenAt = ({ game, view: { options, seats, status } }) => {
  const players = seats.filter(({ name }) => name !== null || status === "waiting").length;
  return Object.fromEntries(
    Object.entries(options).map(([name, value]) => [
      name,
      optionWords(game, options, name).auto?.(players) === value ? null : value,
    ]),
  );
};

/** @type {(session: Session, title: string, submit: (options: Chosen) => unknown, more?: () => Child) => void} */
export function openRulesForm(session, title, submit, more) {
  const { game } = session;
  const [ruleset, chosen] = [knownRuleset(game.id), chosenAt(session)];
  openSheet(title, () =>
    h(
      "form.stack",
      { onsubmit: () => submit(chosen) },
      h("div.fields", lengthField(game, chosen)),
      dropInField(game, ruleset, chosen),
      more?.(),
      houseRuleFields(game, ruleset, chosen),
      h("p.row.submit", h("button.primary", title)),
    ),
  );
}

/** @param {Session} session */
export function changeRulesButton(session) {
  const title = t("Change the rules");
  const change = (/** @type {Chosen} */ options) => thenClose(changingTable(session, { options }))();
  const hasRules = knownRuleset(session.game.id).options.length > 0;
  return hasRules && h("button", { type: "button", onclick: () => openRulesForm(session, title, change) }, title);
}

/** @type {(session: Session, id: string) => Promise<void>} */
async function readEarlier(session, id) {
  earlier.set(session, null);
  earlier.set(session, (await getSummary(id).catch(nullIf("game_not_found")))?.options ?? null);
}

/**
 * Since the game before, or else since the table was opened.
 * @param {Session} session
 */
export function changedRules(session) {
  const { game, view, events } = session;
  if (view.previous_game_id && !earlier.has(session)) seeThrough(readEarlier(session, view.previous_game_id));
  const before = earlier.get(session) ?? events.find((event) => event.type === "game_created")?.options;
  const changed = Object.entries(view.options).filter(([name, value]) => before && Reflect.get(before, name) !== value);
  const rules = optionRows(game, view.options, changed).map(([label, value]) => `${label}: ${value}`);
  return rules.length > 0 && h("p.changed", { tabindex: 0 }, h("b", t("New rules")), " ", dotted(...rules));
}
