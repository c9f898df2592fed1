// A link as a QR code.

import { encode } from "uqr";
import { h } from "../ui/dom.js";

/** @import { Child } from "../ui/dom-types.js" */

/** The blank margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** @type {(text: string, label: string) => Child} */
export function qrCode(text, label) {
  const { data, size } = encode(text, { border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const props = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" };
  return h("svg.qr", props, h("rect", { width: size, height: size, fill: "#fff" }), h("path", { d: squares.join("") }));
}
