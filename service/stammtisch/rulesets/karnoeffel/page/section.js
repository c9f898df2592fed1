// This game's own part of a view.

import { required } from "../../required.js";

/** @import { View } from "openapi" */

/** @param {Pick<View, "karnoeffel">} view Or a frame. */
export const sectionOf = (view) => required(view.karnoeffel);

/**
 * The trump suit, once there has been a deal.
 * @param {Pick<View, "karnoeffel">} view
 */
export const trumpOf = (view) => required(sectionOf(view).trump);
