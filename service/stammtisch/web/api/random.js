// Text that nobody can guess. Not from crypto.randomUUID, which is missing on plain-http addresses.

/** @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Of version 4, the only key that the service honours where a reply holds tokens. */
export const randomUuid = () =>
  randomHex(16).replace(
    /(.{8})(.{4}).(.{3})(.)(.{3})/,
    (_, a, b, c, variant, d) => `${a}-${b}-4${c}-${"89ab"[Number.parseInt(variant, 16) % 4]}${d}-`,
  );
