// Whether a finished game's deals check out, and the sheet that says how much that shows.

import { servedAt } from "../api/paths.js";
import { asProblem } from "../api/problems.js";
import { checkDeals } from "../state/deal-check.js";
import { checked, faultInWords, notChecked, verdictInWords } from "../text/deal-findings.js";
import { t } from "../text/language.js";
import { openSheet, redraw } from "../ui/app.js";
import { copyField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { passage } from "../ui/prose.js";

/** @import { Evidence, Findings } from "../state/deal-check.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @typedef {{ text: string, is?: "sound" | "faulty", button?: Child }} Verdict */

/**
 * Null while the check is under way.
 * @type {WeakMap<Session, Verdict | null>}
 */
const verdicts = new WeakMap();

/** @type {(session: Session) => Evidence} */
const evidenceIn = ({ view, game, keys, events }) => ({
  view,
  proof: game.proof,
  noted: keys.noted,
  ownDeals: events.filter((event) => event.type === "dealt").filter(({ cards }) => cards.length),
});

/** @param {Evidence} evidence */
function verifyCommand({ view, noted }) {
  const address = location.origin + servedAt(`v1/games/${view.id}`);
  // Other players' strings are left out, since this is pasted into a shell.
  const options = [noted && `--commitment ${noted.commitment}`, noted?.ownEntropy && `--entropy ${noted.ownEntropy}`];
  const plain = options.filter((option) => option && /^--\w+ [0-9a-f]+$/.test(option));
  return ["stammtisch verify", address, ...plain].join(" ");
}

/** @type {(evidence: Evidence, findings?: Findings) => Child} */
const explanation = (evidence, findings) => [
  h(
    "p",
    t(
      "Every card follows from a secret, which the service seals when the table opens and publishes at the end, and from random text that the players’ browsers add.",
    ),
  ),
  findings && [
    passage(t("Checked in this browser"), ...checked(evidence, findings)),
    passage(t("Not checked"), ...notChecked(evidence, findings)),
  ],
  h("h3", t("A second opinion")),
  h("p", t("With Stammtisch installed, this command checks the deals, and also every move and the scores.")),
  copyField(t("Command"), verifyCommand(evidence)),
];

/** @type {(label: string, evidence: Evidence, findings?: Findings) => Child} */
const explainButton = (label, evidence, findings) =>
  h("button", { onclick: () => openSheet(t("Were the deals fair?"), () => explanation(evidence, findings)) }, label);

/** @type {(session: Session) => Promise<Verdict>} */
async function judge(session) {
  const evidence = evidenceIn(session);
  try {
    const found = await checkDeals(evidence);
    if ("differs" in found) {
      const text = `${t("The deals do not check out.")} ${faultInWords(evidence, found)}`;
      return { text, is: "faulty", button: explainButton(t("What this means"), evidence) };
    }
    const button = explainButton(t("What was checked"), evidence, found);
    return { text: verdictInWords(evidence, found), is: found.deals ? "sound" : undefined, button };
  } catch (error) {
    return {
      text: `${t("The deals are unchecked, since the record could not be read.")} ${asProblem(error).message}`,
      button: h("button", { onclick: () => verdicts.delete(session) }, t("Check again")),
    };
  }
}

/** @param {Session} session */
async function start(session) {
  verdicts.set(session, null);
  verdicts.set(session, await judge(session));
  redraw();
}

/** @type {(session: Session) => Verdict} */
function verdictOf(session) {
  if (session.view.seeded)
    return { text: t("Whoever opened this table set its deals, by a seed or by hand, so there is nothing to check.") };
  if (session.view.restored_at)
    return { text: t("This game was restored from a backup, so its deals cannot be proved.") };
  // In a tab that is opened after the end, the player's own hands are still on their way.
  const hasHands = session.events.some(({ id, type }) => type === "game_ended" || id >= session.arrivedAfter);
  if (hasHands && !session.keys.sentEntropy && !verdicts.has(session)) start(session);
  return verdicts.get(session) ?? { text: t("Checking the deals…") };
}

/**
 * Drawing it for the first time starts the check.
 * @type {(session: Session) => Child}
 */
export function dealVerdict(session) {
  const { text, is, button } = verdictOf(session);
  return h("div.deal-verdict", { is: is && { [is]: true } }, h("p", { "aria-live": "polite" }, text), button);
}
