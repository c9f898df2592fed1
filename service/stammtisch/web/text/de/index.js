// The shared page in German, written by a language model.

import { cards } from "./cards.js";
import { evening } from "./evening.js";
import { home } from "./home.js";
import { lookingBack } from "./looking-back.js";
import { table } from "./table.js";

export const de = { ...cards, ...home, ...table, ...evening, ...lookingBack };
