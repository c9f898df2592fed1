// Tells a player who is looking elsewhere that it is their turn: in the tab's title, by a sound, by a notification.

import { servedAt } from "../api/paths.js";
import { linkTo } from "../state/address.js";
import { preference } from "../state/preferences.js";
import { t } from "../text/language.js";
import { dotted } from "../text/words.js";

/** @typedef {{ game: string, title: string }} Turn */

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let registering;
/** @type {string[]} */
let told = [];

/** A browser lets sound start only at a tap or a key. */
export async function wakeSound() {
  if (!preference("sound")) return;
  audio ??= new AudioContext();
  await audio.resume();
}

export function chime() {
  if (!preference("sound") || audio?.state !== "running") return;
  for (const [at, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  }
}

/** Not on plain-http addresses, and on an iPhone only from the home screen. */
export const canNotify = () => "Notification" in window && "serviceWorker" in navigator;

export const notifies = () => Boolean(preference("notify")) && canNotify() && Notification.permission === "granted";

async function register() {
  const address = servedAt("table/notifier.js");
  // The page's policy lets no plain string name a script.
  const policy = Reflect.get(window, "trustedTypes")?.createPolicy("notifier", { createScriptURL: () => address });
  const registration = await navigator.serviceWorker.register(policy?.createScriptURL("") ?? address);
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant")
    await new Promise((resume) => starting.addEventListener("statechange", resume, { once: true }));
  return registration;
}

export function notifier() {
  registering ??= register().catch((fault) => {
    registering = undefined;
    throw fault;
  });
  return registering;
}

/** @param {Turn} turn */
async function show({ game, title }) {
  const options = { body: title, tag: game, data: linkTo(game), icon: servedAt("table/art/icon-192.png") };
  await (await notifier()).showNotification(t("Your turn"), options);
}

/** @param {string} game */
async function withdraw(game) {
  for (const shown of await (await notifier()).getNotifications({ tag: game })) shown.close();
}

/**
 * After each drawing: where it is the player's turn just now, and what the tab is called otherwise.
 * @type {(turns: Turn[], name?: string) => void}
 */
export function tellTurns(turns, name) {
  const title = dotted(turns.length > 0 && t("Your turn"), name, "Stammtisch");
  if (document.title !== title) document.title = title;
  const [fresh, over] = [
    turns.filter(({ game }) => !told.includes(game)),
    told.filter((game) => !turns.some((turn) => turn.game === game)),
  ];
  told = turns.map(({ game }) => game);
  if (fresh.length) chime();
  if (!notifies()) return;
  over.forEach(withdraw);
  if (document.hidden || !document.hasFocus()) fresh.forEach(show);
}
