// The tables that this browser has keys to, with whose turn it is.

import { ICONS } from "../art/icons.js";
import { Problem } from "../client.js";
import { nameOfTable } from "../games/catalog.js";
import { goTo } from "../state/address.js";
import { hasLostSeat, idOf, isOver } from "../state/own-tables.js";
import { savedKey } from "../state/player-key.js";
import { amend, forget, keep, tokenIn } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { gameResult } from "../text/narration.js";
import { dotted, listed } from "../text/words.js";
import { confirmThen } from "../ui/app.js";
import { h } from "../ui/dom.js";

/** @import { OwnTable, OwnTables, Seen } from "../state/own-tables.js" */

/** @param {Seen} view */
const isYourTurn = ({ you, turn, seats }) =>
  you !== null && turn === you && !seats[you].away && !seats[you].handed_over;

/** @type {(view: Seen, table: OwnTable) => string} */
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

/** @param {OwnTable} table */
function news(table) {
  const { found } = table;
  if (hasLostSeat(table)) return t("You no longer have a seat here.");
  return found instanceof Problem ? found.message : found && status(found, table);
}

/** @param {OwnTable} table */
const viewOf = ({ found }) => (found instanceof Problem ? undefined : found);

/** @param {Seen} view */
function company(view) {
  const others = view.seats.filter(({ seat, name }) => name !== null && seat !== view.you);
  return others.length > 0 && t("with {names}", { names: listed(others.map(({ seat }) => fullNameOf(view, seat))) });
}

/** @param {OwnTable} table */
function row(table) {
  const [{ keys }, view] = [table, viewOf(table)];
  const name = keys.name ?? view?.seats[view.you ?? -1]?.name ?? t("Guest");
  const role = keys.token ? t("as {name}", { name: `\u2068${name}\u2069` }) : t("as host");
  const isOfTheKey = tokenIn(keys) === savedKey();
  const goBack = () => {
    keep(keys);
    goTo(keys.game);
  };
  const askToForget = () =>
    confirmThen(
      t("Forget this table"),
      isOfTheKey
        ? t("It is taken off this list, and its link still leads to it. To give up a seat, leave the table.")
        : t(
            "This browser may hold your only key to it. Without the key you cannot return to your seat, or run the table.",
          ),
      () => (isOfTheKey ? amend(keys, { hidden: true }) : forget(keys)),
    );
  return h(
    "li",
    { key: idOf(keys), is: { calling: view && isYourTurn(view) } },
    h(
      "span",
      h("b", nameOfTable(view ?? keys)),
      " ",
      h("em", news(table)),
      h("small", dotted(role, view && company(view))),
    ),
    h("button", { onclick: goBack }, t("Return")),
    h("button.bare", { onclick: askToForget, "aria-label": t("Forget this table") }, ICONS.close),
  );
}

/** @param {OwnTables} own */
export const turnsAt = ({ tables }) =>
  tables.flatMap((table) => {
    const view = viewOf(table);
    return view && isYourTurn(view) ? [{ game: view.id, title: nameOfTable(view) }] : [];
  });

/** @param {OwnTables} own */
function finished(own) {
  const tables = own.tables.filter(isOver);
  /** @param {{ currentTarget: HTMLDetailsElement }} event */
  function ontoggle({ currentTarget: { open } }) {
    own.unfolded = open;
    own.read();
  }
  const summary = h("summary", t("Finished games ({count})", { count: tables.length }));
  return tables.length > 0 && h("details", { ontoggle }, summary, own.unfolded && h("ul", tables.map(row)));
}

/**
 * A table is left out until it has been read, or the start buttons would jump when it is folded away.
 * @param {OwnTables} own
 */
export function ownTables(own) {
  const { tables } = own;
  const title = t("Your tables");
  const going = tables.filter((table) => table.found && !isOver(table));
  return (
    tables.length > 0 &&
    h("section.slate.tables.yours", { "aria-label": title }, h("h2", title), h("ul", going.map(row)), finished(own))
  );
}
