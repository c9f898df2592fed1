// The sheet in which a finished round is gone through, step by step.

import { asProblem } from "../api/problems.js";
import { icon, line } from "../art/icons.js";
import { readRound } from "../state/past-rounds.js";
import { scenesOf } from "../state/replay.js";
import { t } from "../text/language.js";
import { openSheet, redraw } from "../ui/app.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { replayScene } from "./replay-scene.js";

/** @import { Scene } from "../state/replay.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Choice } from "../ui/controls.js" */
/** @import { Child } from "../ui/dom-types.js" */

/**
 * @typedef {object} Place Where the reader is. Another round is another place.
 * @property {number} round
 * @property {number} step
 * @property {Scene[]} scenes
 * @property {string} [excuse] Why there are no scenes.
 */

/** @type {Record<string, number | undefined>} */
const STEPS_BY_KEY = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };

/** @type {(session: Session, round: number) => Promise<Partial<Place>>} */
async function load({ game, view }, round) {
  try {
    return { scenes: scenesOf(game, view, await readRound(view.id, round)) };
  } catch (error) {
    return { excuse: asProblem(error).message };
  }
}

/** @type {(place: Place, wanted: number) => number} */
const withinRound = ({ scenes }, wanted) => Math.max(0, Math.min(scenes.length - 1, wanted));

/** @type {(place: Place, wanted: number) => void} */
function goTo(place, wanted) {
  place.step = withinRound(place, wanted);
  redraw();
  queueMicrotask(() => document.querySelector(".replay .acting")?.scrollIntoView({ block: "nearest" }));
}

/** @type {(place: Place, event: KeyboardEvent) => void} */
function stepByKey(place, event) {
  const steps = STEPS_BY_KEY[event.key];
  if (!steps || event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  goTo(place, place.step + steps);
}

/** @param {Place} place */
function stepControls(place) {
  const { step, scenes } = place;
  /** @type {(label: string, steps: number, path: string) => Child} */
  const button = (label, steps, path) =>
    h(
      "button",
      {
        is: { primary: steps === 1 },
        autofocus: steps === 1,
        title: label,
        "aria-label": label,
        "aria-disabled": withinRound(place, step + steps) === step,
        onclick: () => goTo(place, place.step + steps),
      },
      icon(line(path)),
    );
  return [
    h("input", {
      type: "range",
      min: 1,
      max: Math.max(1, scenes.length),
      value: step + 1,
      "aria-label": t("Step"),
      oninput: (event) => goTo(place, event.currentTarget.valueAsNumber - 1),
    }),
    h(
      "div.replay-buttons",
      button(t("First step"), -Infinity, "M7 5v14M17 5l-7 7 7 7"),
      button(t("Step back"), -1, "M15 5l-7 7 7 7"),
      h("small", scenes.length > 0 && t("{step} of {steps}", { step: step + 1, steps: scenes.length })),
      button(t("Step forward"), 1, "M9 5l7 7-7 7"),
      button(t("Last step"), Infinity, "M17 5v14M7 5l7 7-7 7"),
    ),
  ];
}

/** @type {(session: Session, chosen: number, choose: (round: number) => void) => Child} */
function roundChoice({ view }, chosen, choose) {
  /** @type {Choice[]} */
  const choices = Array.from({ length: Math.max(chosen, view.last_round?.round ?? 0) }, (_, at) => [
    at + 1,
    t("Round {round}", { round: at + 1 }),
  ]);
  const label = t("Round to look at");
  return select(
    { "aria-label": label, onchange: (event) => choose(Number(event.currentTarget.value)) },
    choices,
    chosen,
  );
}

/**
 * Without a `round`, the last one that was finished.
 * @type {(session: Session, round?: number) => void}
 */
export function openReplay(session, round = session.view.last_round?.round ?? 1) {
  /** @type {Place} */
  let place;

  /** @param {number} chosen */
  async function choose(chosen) {
    const own = { round: chosen, step: 0, scenes: [] };
    place = own;
    Object.assign(own, await load(session, chosen));
    if (place === own) goTo(place, 0);
  }

  function draw() {
    const { scenes, step, excuse } = place;
    const scene = scenes.at(step);
    return h(
      "div.replay",
      { tabindex: -1, onkeydown: (event) => stepByKey(place, event) },
      h("div.replay-head", roundChoice(session, place.round, choose), h("p", scene?.fact)),
      scene && replayScene(session.game.deck, scene, scenes[0]),
      h("p.replay-sentence", { "aria-live": "polite" }, scene?.sentence ?? excuse ?? t("Reading the record…")),
      excuse && h("button", { onclick: () => choose(place.round) }, t("Read it again")),
      stepControls(place),
    );
  }

  choose(round);
  openSheet(t("All hands open"), draw);
}
