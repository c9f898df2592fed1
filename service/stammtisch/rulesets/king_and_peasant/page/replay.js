// What this game adds to a replay: titles, exchanges, passes, revolutions and the duel.

import { without } from "../../cards.js";
import { playerAt } from "../../state/replay.js";
import { t } from "./words.js";

/** @import { DuelHand, RecordedExchange } from "openapi" */
/** @import { GameReplay, Scene } from "../../state/replay.js" */

/** @type {(scene: Scene, seat: number | null | undefined, role: string) => void} */
function entitle({ players }, seat, role) {
  for (const player of players) if (player.seat === seat) player.role = role;
}

/** @type {(scene: Scene, holders: { king?: number | null, peasant?: number | null }) => void} */
function giveTitles(scene, { king, peasant }) {
  entitle(scene, king, t("King"));
  entitle(scene, peasant, t("Peasant"));
}

/** @type {(scene: Scene, holders: { vice_king: number, vice_peasant: number }) => void} */
function giveViceTitles(scene, { vice_king, vice_peasant }) {
  entitle(scene, vice_king, t("Vice King"));
  entitle(scene, vice_peasant, t("Vice Peasant"));
}

/** @param {Scene} scene */
function takeTitles({ players }) {
  for (const player of players) player.role = undefined;
}

/** @type {GameReplay} */
function followTitles(scene, event, { earlier }) {
  switch (event.type) {
    case "dealt": {
      // The deal does not name the vices. The round before did, and their titles lapse with the King's.
      const last = earlier.findLast(({ type }) => type === "vices_named" || type === "round_ended");
      if (last?.type === "vices_named" && event.king !== null) giveViceTitles(scene, last);
      return giveTitles(scene, event);
    }
    case "round_ended":
      takeTitles(scene);
      return giveTitles(scene, event.result);
    case "vices_named":
      return giveViceTitles(scene, event);
    case "titles_lapsed":
      return takeTitles(scene);
    case "duel_ended":
      return event.king === null ? takeTitles(scene) : giveTitles(scene, event);
  }
}

/** @type {(scene: Scene, moved: RecordedExchange[], shown?: RecordedExchange[]) => void} */
function handOver(scene, moved, shown = moved) {
  for (const { from, to, cards } of moved) {
    const [giver, taker] = [playerAt(scene, from), playerAt(scene, to)];
    giver.hand = without(giver.hand, cards);
    taker.hand = [...taker.hand, ...cards];
    taker.received = cards;
  }
  scene.table = shown.map(({ from, to, cards }) => ({
    seat: from,
    label: t("{giver} to {taker}", { giver: playerAt(scene, from).name, taker: playerAt(scene, to).name }),
    cards,
  }));
  scene.clears = true;
}

/** @type {GameReplay} */
function followExchange(scene, event, { record, options }) {
  const [tribute, gift, ...betweenVices] = record.exchanges;
  switch (event.type) {
    case "tribute_paid":
      return handOver(scene, [tribute]);
    case "gave":
      return handOver(scene, [gift]);
    case "exchanged":
      return handOver(scene, options.king_chooses ? [] : [tribute, gift], [tribute, gift]);
    case "vices_exchanged":
      return handOver(scene, betweenVices);
  }
}

/** @param {Scene} scene */
function forgetPasses({ players }) {
  for (const player of players) if (player.hand.length) player.note = undefined;
}

/** @type {GameReplay} */
function followPlay(scene, event, { options }) {
  switch (event.type) {
    case "played":
      if (!options.final_pass) forgetPasses(scene);
      return;
    case "passed":
      playerAt(scene, event.seat).note = t("has passed");
      return;
    case "went_out":
      playerAt(scene, event.seat).note = t("out in place {place}", { place: event.place });
      return;
    case "ranks_reversed":
      scene.fact = scene.fact ? null : t("Revolution: low beats high");
      return;
    case "table_cleared":
      for (const pile of scene.table) pile.best = pile === scene.table.at(-1);
      scene.clears = true;
      return forgetPasses(scene);
    case "round_ended":
      scene.fact = null;
      return forgetPasses(scene);
  }
}

/** @type {(scene: Scene, duellists: { king: number, peasant: number }, hand?: DuelHand) => void} */
function showDuelCards(scene, { king, peasant }, hand) {
  scene.table = [
    { seat: peasant, label: playerAt(scene, peasant).name, cards: [hand?.peasant_card ?? null] },
    { seat: king, label: playerAt(scene, king).name, cards: [hand?.king_card ?? null] },
  ];
}

/** @type {GameReplay} */
function followDuel(scene, event, { events }) {
  if (event.type === "duel_hand_dealt") {
    // The cards of a hand that is still being played, or was broken off, are not told.
    const end = events.filter((each) => each.type === "duel_hand_ended").find(({ id }) => id > event.id);
    showDuelCards(scene, event, end?.duel_hand);
  }
  if (event.type === "duel_hand_ended") {
    for (const pile of scene.table) pile.best = pile.seat === event.duel_hand.winner;
    scene.clears = true;
  }
}

/** @type {GameReplay} */
export function replay(scene, event, round) {
  for (const follow of [followTitles, followExchange, followPlay, followDuel]) follow(scene, event, round);
}
