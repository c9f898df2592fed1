// The order of the ranks at this table.

import { RANKS } from "../../cards.js";
import { sectionOf } from "./section.js";

/** @import { View } from "openapi" */

/**
 * As a hand is sorted, which no revolution changes.
 * @param {Pick<View, "options">} view
 */
export const uprightRanks = ({ options }) => (options.twos_high ? [...RANKS.slice(1), RANKS[0]] : [...RANKS]);

/** @param {View} view */
export const isReversed = (view) => sectionOf(view).rank_order[0] !== uprightRanks(view)[0];
