// Who plays with whom.

import { fullNameOf } from "../../text/names.js";
import { field, select } from "../../ui/controls.js";
import { t } from "./words.js";

/** @import { View } from "openapi" */
/** @import { Choice } from "../../ui/controls.js" */

export const TEAMS = [
  [0, 2],
  [1, 3],
];
export const TEAM_HUES = [205, 8];

/** @param {number} seat */
export const teamOf = (seat) => seat % 2;

/** @param {number} seat */
export const partnerOf = (seat) => (seat + 2) % 4;

/**
 * Null for one who is watching.
 * @param {View} view
 */
export const yourPartner = ({ you }) => (you === null ? null : partnerOf(you));

/** @param {View} view */
export function partnerField(view) {
  /** @type {(seat: number) => Choice} */
  function partner(seat) {
    const opposite = partnerOf(seat);
    const isOpen = view.seats[opposite].name === null;
    return [seat, isOpen ? t("Whoever takes seat {seat}", { seat: opposite }) : fullNameOf(view, opposite)];
  }
  return field(t("Partner"), select({ name: "seat" }, [["", t("Anyone")], ...view.open_seats.map(partner)], ""));
}
