// What this game adds to a replay: the trump suit and the card that made it, the partners, and who took each trick.

import { heightOf, suitOf } from "../../cards.js";
import { required } from "../../required.js";
import { playerAt } from "../../state/replay.js";
import { partnerOf } from "./teams.js";
import { t } from "./words.js";

/** @import { DealtEvent } from "openapi" */
/** @import { GameReplay, Scene } from "../../state/replay.js" */

/** @type {(scene: Scene, deal: DealtEvent) => void} */
function showFaceUp(scene, { face_up, trump }) {
  const lowest = Math.min(...face_up.map(heightOf));
  scene.table = face_up.map((card, seat) => ({
    seat,
    label: playerAt(scene, seat).name,
    cards: [card],
    best: heightOf(card) === lowest && suitOf(card) === trump,
  }));
  scene.clears = true;
}

/** @type {GameReplay} */
export function replay(scene, event, { deck, events }) {
  const { players } = scene;
  for (const player of players) player.role = t("with {partner}", { partner: players[partnerOf(player.seat)].name });

  if (event.type === "dealt") {
    const trump = required(event.trump);
    scene.fact = [deck.suitSign(trump), t("Trump suit: {suit}", { suit: deck.suitName(trump) })];
    showFaceUp(scene, event);
  }
  if (event.type === "trick_won") {
    const { id, seat } = event;
    const count = events.filter((each) => each.type === "trick_won" && each.seat === seat && each.id <= id).length;
    playerAt(scene, seat).note = t("took {count:one=1 trick|other={count} tricks}", { count });
    for (const pile of scene.table) pile.best = pile.seat === seat;
    scene.clears = true;
  }
}
