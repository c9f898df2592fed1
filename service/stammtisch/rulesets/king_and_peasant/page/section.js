// This game's own part of a view.

import { required } from "../../required.js";

/** @import { View } from "openapi" */

/** @param {Pick<View, "king_and_peasant">} view Or a frame. */
export const sectionOf = (view) => required(view.king_and_peasant);

/**
 * The current or latest duel, once there has been one.
 * @param {View} view
 */
export const duelOf = (view) => required(sectionOf(view).duel);
