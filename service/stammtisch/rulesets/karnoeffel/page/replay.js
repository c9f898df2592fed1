// What this game adds to a replay: the trump suit and the card that made it, the partners, and who took each trick.

import { heightOf, suitOf } from "../../cards.js";
import { deck } from "./deck.js";
import { sectionOf, trumpOf } from "./section.js";
import { partnerOf } from "./teams.js";
import { t } from "./words.js";

/** @import { GameReplay } from "../../state/replay.js" */

/** @type {GameReplay} */
export function replay(scene, { event, frame, round, nameAt }) {
  const trump = trumpOf(frame);
  scene.fact = [deck().suitSign(trump), t("Trump suit: {suit}", { suit: deck().suitName(trump) })];

  const taken = round.frames.flatMap(({ events }) => events).filter((each) => each.type === "trick_won");
  for (const player of scene.players) {
    const count = taken.filter(({ id, seat }) => seat === player.seat && id <= event.id).length;
    player.role = t("with {partner}", { partner: nameAt(partnerOf(player.seat)) });
    if (count) player.note = t("took {count:one=1 trick|other={count} tricks}", { count });
  }

  if (event.type === "dealt") {
    const { face_up } = sectionOf(frame);
    const lowest = Math.min(...face_up.map(heightOf));
    scene.table = face_up.map((card, seat) => ({
      label: nameAt(seat),
      cards: [card],
      best: heightOf(card) === lowest && suitOf(card) === trump,
    }));
  }
  if (event.type === "trick_won") for (const pile of scene.table) pile.best = pile.cards[0] === event.card;
}
