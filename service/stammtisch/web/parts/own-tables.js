// The tables that this browser has keys to, with whose turn it is.

import { ICONS } from "../art/icons.js";
import { Problem } from "../client.js";
import { titleOf } from "../games/catalog.js";
import { goTo } from "../state/address.js";
import { idOf } from "../state/own-tables.js";
import { forget, keep } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { gameResult } from "../text/narration.js";
import { dotted, listed } from "../text/words.js";
import { confirmThen } from "../ui/app.js";
import { h } from "../ui/dom.js";

/** @import { View } from "openapi" */
/** @import { OwnTable, OwnTables } from "../state/own-tables.js" */

/** @param {View} view */
const isYourTurn = ({ you, turn, seats }) =>
  you !== null && turn === you && !seats[you].away && !seats[you].handed_over;

/** @type {(view: View, table: OwnTable) => string} */
function status(view, { keys, winners }) {
  const { you, turn, seats } = view;
  if (view.next_game_id) return t("There is a rematch.");
  // Under another name, the seat is one that this player had yet to take over.
  const isOwn = you !== null && (keys.name ?? seats[you].name) === seats[you].name;
  if (view.status === "finished") return gameResult(isOwn ? view : { ...view, you: null }, winners);
  const isAway = you !== null && seats[you].away;
  if (view.status === "waiting") return isAway ? t("The table is waiting for you.") : t("Taking seats");
  if (view.paused) return t("Paused");
  if (isAway) return t("You are away.");
  if (you !== null && seats[you].handed_over) return t("You play from the next deal.");
  if (isYourTurn(view)) return t("Your turn");
  return turn === null ? "" : t("Waiting for {name}…", { name: fullNameOf(view, turn) });
}

/** @param {Problem} problem */
const trouble = ({ code, message }) => (code === "bad_token" ? t("You no longer have a seat here.") : message);

/** @param {View} view */
function company(view) {
  const others = view.seats.filter(({ seat, name }) => name !== null && seat !== view.you);
  return others.length > 0 && t("with {names}", { names: listed(others.map(({ seat }) => fullNameOf(view, seat))) });
}

/** @param {OwnTable} table */
function row(table) {
  const { keys, found } = table;
  const view = found instanceof Problem ? undefined : found;
  const role = keys.token ? t("as {name}", { name: `\u2068${keys.name ?? t("Guest")}\u2069` }) : t("as host");
  const goBack = () => {
    keep(keys);
    goTo(keys.game);
  };
  const askToForget = () =>
    confirmThen(
      t("Forget this table"),
      t("This browser may hold your only key to it. Without the key you cannot return to your seat, or run the table."),
      () => forget(keys),
    );
  return h(
    "li",
    { key: idOf(keys), is: { calling: view && isYourTurn(view) } },
    h(
      "span",
      h("b", keys.ruleset && titleOf(keys.ruleset)),
      " ",
      h("em", found instanceof Problem ? trouble(found) : view && status(view, table)),
      h("small", dotted(role, view && company(view))),
    ),
    h("button", { onclick: goBack }, t("Return")),
    h("button.bare", { onclick: askToForget, "aria-label": t("Forget this table") }, ICONS.close),
  );
}

/** @param {OwnTables} own */
export function ownTables({ tables }) {
  const title = t("Your tables");
  return (
    tables.length > 0 &&
    h("section.slate.tables.yours", { "aria-label": title }, h("h2", title), h("ul", tables.map(row)))
  );
}
