// This browser's one key for all its tables. It is made up when it is first needed.

import { randomHex } from "../api/random.js";
import { thisBrowser } from "./storage.js";

export const newKey = () => `player_${randomHex(24)}`;

/** @param {string} text */
export const isPlayerKey = (text) => /^player_[!-~]{25,}$/.test(text);

/** Empty while there is none. */
export const savedKey = () => thisBrowser.read("key", "");

/** @param {string} key */
export const saveKey = (key) => thisBrowser.write("key", key);

export function playerKey() {
  if (!savedKey()) saveKey(newKey());
  return savedKey();
}

/** Whether another device may have it. */
export const isKeyShared = () => thisBrowser.read("sharedKey", null) === savedKey();

export const noteKeyShared = () => thisBrowser.write("sharedKey", playerKey());
