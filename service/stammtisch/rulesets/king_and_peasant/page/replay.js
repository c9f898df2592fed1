// What this game adds to a replay: titles, exchanges, passes, revolutions and the duel.

import { inOrder } from "../../cards.js";
import { ownExchangeIn } from "./exchange.js";
import { sectionOf } from "./section.js";
import { t } from "./words.js";

/** @import { KingAndPeasant } from "openapi" */
/** @import { TableEvent } from "../../api/events.js" */
/** @import { GameReplay, Moment } from "../../state/replay.js" */

/** @typedef {Pick<KingAndPeasant, "king" | "peasant" | "vice_king" | "vice_peasant">} Titles */

/** @type {Titles} */
const NO_TITLES = { king: null, peasant: null, vice_king: null, vice_peasant: null };

/**
 * Frames stop at the round's end, and the titles can change after it.
 * @type {(titles: Titles, event: TableEvent) => Titles}
 */
function titlesAfter(titles, event) {
  if (event.type === "titles_lapsed" || (event.type === "duel_ended" && event.king === null)) return NO_TITLES;
  return event.type === "duel_ended" ? { ...titles, king: event.king, peasant: event.peasant } : titles;
}

/**
 * A frame is the end of all that its move led to, and a step must not run ahead of its sentence.
 * @type {(moment: Moment, ...types: TableEvent["type"][]) => KingAndPeasant}
 */
function awaiting({ event, frame, before }, ...types) {
  return sectionOf(frame.events.some(({ type, id }) => types.includes(type) && id > event.id) ? before : frame);
}

/** @type {GameReplay} */
function showStanding(scene, moment) {
  const { event, round } = moment;
  const since = round.afterwards.filter(({ id }) => id <= event.id);
  const { king, peasant, vice_king, vice_peasant } = since.reduce(titlesAfter, awaiting(moment, "round_ended"));
  const roles = [t("King"), t("Peasant"), t("Vice King"), t("Vice Peasant")];
  const { out } = awaiting(moment, "went_out");
  const passed =
    event.type === "passed" ? [...sectionOf(moment.before).passed, event.seat] : sectionOf(moment.frame).passed;
  for (const player of scene.players) {
    const { seat } = player;
    player.role = roles[[king, peasant, vice_king, vice_peasant].indexOf(seat)];
    if (out.includes(seat)) player.note = t("out in place {place}", { place: out.indexOf(seat) + 1 });
    else if (passed.includes(seat)) player.note = t("has passed");
  }
  if (awaiting(moment, "ranks_reversed", "round_ended").rank_order[0] !== sectionOf(round.frames[0]).rank_order[0])
    scene.fact = t("Revolution: low beats high");
}

/**
 * The first frame is after the exchange, so each hand is shown as it was dealt until its part in that is told.
 * @type {GameReplay}
 */
function showDealtHands(scene, { event, frame }) {
  for (const player of scene.players) {
    const [deal, swap] = frame.secrets.filter(({ seat }) => seat === player.seat).map((secret) => secret.event);
    if (deal?.type === "dealt" && swap?.id > event.id) player.hand = inOrder(deal.cards, sectionOf(frame).rank_order);
  }
}

/** @type {GameReplay} */
function showExchange(scene, { event, frame, before, nameAt }) {
  const sides = frame.secrets.filter((secret) => secret.event.id === event.id).reverse();
  for (const { seat, event: seen } of sides) {
    const other = sides.find((side) => side.seat !== seat);
    const taker = scene.players.find((player) => player.seat === other?.seat);
    const given = seen.type === "gave" && seen.seat === seat ? seen.cards : ownExchangeIn(seen)?.gave;
    if (!taker || !given) continue;
    scene.table.push({ label: t("{giver} to {taker}", { giver: nameAt(seat), taker: taker.name }), cards: given });
    // Once a King has chosen, `exchanged` only sums up.
    if (frame === before || seen.type === "gave") taker.received = given;
  }
}

/** @type {GameReplay} */
function showDuel(scene, { event, round: { afterwards }, nameAt }) {
  const deal = afterwards.filter((each) => each.type === "duel_hand_dealt").findLast(({ id }) => id <= event.id);
  // The cards of a hand that is still being played, or was broken off, are not told.
  const end = deal && afterwards.filter((each) => each.type === "duel_hand_ended").find(({ id }) => id > deal.id);
  if (!deal || (end && end.id < event.id)) return;
  const winner = end === event ? end.duel_hand.winner : null;
  scene.table = [
    { label: nameAt(deal.peasant), cards: [end?.duel_hand.peasant_card ?? null], best: winner === deal.peasant },
    { label: nameAt(deal.king), cards: [end?.duel_hand.king_card ?? null], best: winner === deal.king },
  ];
}

/** @type {GameReplay} */
export function replay(scene, moment) {
  for (const show of [showStanding, showDealtHands, showExchange, showDuel]) show(scene, moment);
  if (moment.event.type === "table_cleared") scene.table[scene.table.length - 1].best = true;
}
