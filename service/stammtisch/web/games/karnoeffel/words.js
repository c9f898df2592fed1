// This game's texts in the page's language.

import { translator } from "../../text/language.js";
import { replay } from "./de/replay.js";
import { rules } from "./de/rules.js";
import { table } from "./de/table.js";

export const t = translator({ de: { ...replay, ...rules, ...table } });
