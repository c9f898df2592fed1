// The public tables: those to join, and those to watch.

import { nameOfTable } from "../games/catalog.js";
import { gameAddress } from "../state/address.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { dotted, duration } from "../text/words.js";
import { h } from "../ui/dom.js";

/** @import { Summary } from "openapi" */
/** @import { Listing } from "../state/listing.js" */
/** @import { Child } from "../ui/dom-types.js" */

/** @param {Summary} table */
function row(table) {
  const { id, status, round, seats, open_seats, turn_seconds, options } = table;
  const names = seats.filter(({ name }) => name !== null).map(({ seat }) => fullNameOf(table, seat));
  const waiting = status === "waiting";
  const facts = dotted(
    waiting
      ? t("{free} of {seats} seats free", { free: open_seats.length, seats: seats.length })
      : t("Round {round}", { round }),
    turn_seconds && t("{time} a turn", { time: duration(turn_seconds) }),
  );
  return h(
    "li",
    { key: id },
    h("span", h("b", nameOfTable(table)), " ", h("em", facts), h("small", names.join(", "))),
    h(
      "a.button",
      { href: gameAddress(id) },
      waiting || (options.drop_in && !table.ending) ? t("Join or watch") : t("Watch"),
    ),
  );
}

/** @type {(listing: Listing, title: string, ifEmpty: string) => Child} */
function board(listing, title, ifEmpty) {
  const { tables, hasMore, trouble } = listing;
  const note = trouble || (tables ? ifEmpty : t("Looking round the room…"));
  return h(
    "section.slate.tables",
    { key: title, "aria-label": title },
    h("h2", title),
    tables?.length ? h("ul", tables.map(row)) : h("p", note),
    hasMore && h("button", { onclick: () => listing.readMore() }, t("More tables")),
  );
}

/** @type {(waiting: Listing, playing: Listing) => Child} */
export const lobby = (waiting, playing) =>
  h(
    "div.boards",
    board(waiting, t("Open tables"), t("Nobody is waiting at a public table. Open one, and it is chalked up here.")),
    board(playing, t("Games to watch"), t("No public game is being played just now.")),
  );
