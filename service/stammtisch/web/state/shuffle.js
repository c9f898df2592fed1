// The service's shuffle, as docs/fairness.md sets it out. crypto.subtle is missing on plain-http addresses.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** @import { Card } from "openapi" */

/** @typedef {(occasion: string, pack: Card[]) => Card[]} Shuffle */

/** @type {(key: Uint8Array, text: string) => Uint8Array} */
const derive = (key, text) => hmac(sha256, key, utf8ToBytes(text));

/** @param {string} secret In hex. */
export const commitmentTo = (secret) => bytesToHex(sha256(hexToBytes(secret)));

/** @type {(secret: string, entropy: string[]) => Shuffle} */
export function shuffleWith(secret, entropy) {
  /** @type {Uint8Array} */
  let key = hexToBytes(secret);
  for (const text of entropy) key = derive(key, `entropy/${text}`);
  return (occasion, pack) =>
    pack
      .map((card, place) => ({ card, value: bytesToHex(derive(key, `shuffle/${occasion}/${place}`)) }))
      .sort((a, b) => (a.value < b.value ? -1 : 1))
      .map(({ card }) => card);
}
