// This game's texts in the page's language.

import { translator } from "../../text/language.js";

export const t = translator("karnoeffel");
