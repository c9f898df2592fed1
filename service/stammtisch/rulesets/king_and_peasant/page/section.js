// This game's own part of a view.

import { required } from "../../required.js";

/** @import { View } from "openapi" */

/** @param {View} view */
export const sectionOf = (view) => required(view.king_and_peasant);

/**
 * The current or latest duel, once there has been one.
 * @param {View} view
 */
export const duelOf = (view) => required(sectionOf(view).duel);
