// Running the table: pausing, the clock, the listing, and calling it a night.

import { changingTable, ending } from "../state/changes.js";
import { botDelayMs, PACES } from "../state/preferences.js";
import { t } from "../text/language.js";
import { duration, paceNames } from "../text/words.js";
import { confirmThen, thenClose } from "../ui/app.js";
import { AWAY_AFTER, clockField, field, formValues, select, tick, titleField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { changeRulesButton } from "./house-rules.js";

/** @import { Session } from "../state/session.js" */
/** @import { Choice } from "../ui/controls.js" */
/** @import { On } from "../ui/dom-types.js" */

/** @param {number} delayMs */
function botPaceField(delayMs) {
  /** @type {Choice[]} */
  const choices = Object.entries(paceNames()).map(([pace, name]) => [botDelayMs(PACES[pace]), name]);
  if (!choices.some(([ms]) => ms === delayMs)) choices.push([delayMs, duration(delayMs / 1000)]);
  return field(t("Bots’ pace"), select({ name: "delay" }, choices, delayMs));
}

/** @param {Session} session */
export function tableSettings(session) {
  const { view } = session;
  const mayList = !view.shared_host && !view.seeded;
  /** @param {On<SubmitEvent, HTMLFormElement>} event */
  async function apply(event) {
    const values = formValues(event.currentTarget);
    const [clock, title] = [Number(values.clock), values.title.trim()];
    await changingTable(session, {
      // Naming the clock starts it afresh.
      ...(clock !== (view.turn_seconds ?? 0) && { turn_seconds: clock }),
      ...(clock && !view.turn_seconds && !view.away_after && { away_after: AWAY_AFTER }),
      ...(title !== (view.title ?? "") && { title }),
      ...(mayList && { public: "public" in values }),
      bot_delay_ms: Number(values.delay),
    })();
    notify(t("The table’s settings are changed."));
  }
  return h(
    "form.stack",
    { onsubmit: apply },
    titleField({ value: view.title ?? "" }),
    h("div.fields", clockField({ name: "clock" }, view.turn_seconds ?? 0), botPaceField(view.bot_delay_ms)),
    mayList && tick(t("Public"), { name: "public", checked: view.public }),
    h("p", h("button", t("Apply"))),
  );
}

/** @param {Session} session */
export function hostButtons(session) {
  const { status, paused, round, last_round, ending: isLastRound } = session.view;
  const [label, consequence] =
    last_round?.round === round
      ? [t("Stop here"), t("Round {round} was the last. The game ends at once, and the best score wins.", { round })]
      : [t("Last round"), t("This round is played out and counts. Then the game ends.")];
  const callLastRound = () => confirmThen(label, consequence, ending(session, true));
  const end = () =>
    confirmThen(
      t("End the game"),
      t("An unfinished round does not count, and the best score so far wins."),
      ending(session, false),
    );
  return h(
    "div.row.buttons",
    status === "playing" && [
      h(
        "button",
        { onclick: thenClose(changingTable(session, { paused: !paused })) },
        paused ? t("Resume") : t("Pause"),
      ),
      !isLastRound && h("button", { key: label, onclick: callLastRound }, label),
    ],
    status === "waiting" && changeRulesButton(session),
    h("button.danger", { onclick: end }, t("End the game")),
  );
}
