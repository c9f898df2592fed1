// Prints the text of a QR code, given its pixels on standard input as { width, height, rgba }.

import { readFileSync } from "node:fs";
import jsQR from "../../tools/page/node_modules/jsqr/dist/jsQR.js";

const { width, height, rgba } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(jsQR(Buffer.from(rgba, "base64"), width, height).data);
