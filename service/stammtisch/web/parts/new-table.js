// Opening a table, at one click or from a form.

import { api } from "../api/service.js";
import { rulesetOf } from "../games/catalog.js";
import { goTo } from "../state/address.js";
import { askForSeat } from "../state/joining.js";
import { botDelayMs, preference } from "../state/preferences.js";
import { t } from "../text/language.js";
import { freeBotNames } from "../text/names.js";
import { openSheet } from "../ui/app.js";
import { botLevelSelect, clockField, field, nameField, numbers, select, tick, usualLevel } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dropInField, firstOptions, houseRuleFields, lengthField } from "./option-fields.js";

/** @import { BotLevel, NewGame, Ruleset } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Child, Props } from "../ui/dom-types.js" */
/** @import { Chosen } from "./option-fields.js" */

/** @typedef {{ seats: number, bots: number, level: BotLevel, clock: number, isPublic: boolean, options: Chosen }} Order */

/** One clock can run out by accident. After two, the others should not have to wait. */
const AWAY_AFTER = 2;

/**
 * By game, so that closing the form loses nothing.
 * @type {Record<string, Order>}
 */
const drafts = {};

/** @type {(game: Game, ruleset: Ruleset) => Order} */
const usualOrder = (game, ruleset) => ({
  seats: game.usualSeats,
  bots: 0,
  level: usualLevel(ruleset),
  clock: 0,
  isPublic: false,
  options: {},
});

/**
 * The creator joins like anybody else, and so adds entropy after the service has committed to its secret.
 * @type {(game: Game, order: Order) => Promise<void>}
 */
async function create(game, { seats, bots, level, clock, isPublic, options }) {
  const name = preference("name").trim() || t("Guest");
  const botSeats = freeBotNames([name])
    .slice(0, Math.min(bots, seats - 1))
    .map((botName) => ({ name: botName, bot: level }));
  const { id, ruleset, host_token, invite } = await api().create({
    // The page also opens games that came after its types were made.
    ruleset: /** @type {NewGame["ruleset"]} */ (game.id),
    options,
    seats: [...Array(seats - botSeats.length).fill({}), ...botSeats],
    public: isPublic,
    shared_host: !isPublic,
    turn_seconds: clock || null,
    away_after: clock ? AWAY_AFTER : null,
    bot_delay_ms: botDelayMs(),
  });
  askForSeat({ game: id, ruleset, hostToken: host_token, invite }, name);
  goTo(id);
}

/** @param {Game} game */
export const playBots = async (game) =>
  create(game, { ...usualOrder(game, await rulesetOf(game.id)), bots: game.usualSeats - 1 });

/** @type {(game: Game, ruleset: Ruleset, order: Order) => Child} */
function form(game, ruleset, order) {
  /** @type {(name: keyof Order, read?: (text: string) => unknown) => Props} */
  const setting = (name, read = Number) => ({
    onchange: (event) => Reflect.set(order, name, read(event.currentTarget.value)),
  });
  const { seats, bots, level, clock, isPublic, options } = order;
  return h(
    "form.stack",
    { onsubmit: () => create(game, order) },
    h(
      "div.fields",
      nameField(true),
      field(t("Seats"), select(setting("seats"), numbers(ruleset.min_players, ruleset.max_players), seats)),
      field(t("Bots"), select(setting("bots"), numbers(0, seats - 1), Math.min(bots, seats - 1))),
      field(t("Bot skill"), botLevelSelect(setting("level", String), ruleset, level)),
      lengthField(game, options),
      clockField(setting("clock"), clock),
    ),
    dropInField(game, ruleset, options),
    tick(
      t("Public"),
      { checked: isPublic, onchange: () => (order.isPublic = !isPublic) },
      isPublic
        ? t("Listed in the lobby, for anyone to join. You alone run the table.")
        : t("Off: joining takes your invite, and everyone seated may run the table."),
    ),
    houseRuleFields(game, ruleset, options),
    h("p.row.submit", h("button.primary", t("Open the table"))),
  );
}

/** @param {Game} game */
export async function openNewTable(game) {
  const ruleset = await rulesetOf(game.id);
  drafts[game.id] ??= { ...usualOrder(game, ruleset), options: firstOptions(ruleset) };
  openSheet(t("A table for {game}", { game: game.title }), () => form(game, ruleset, drafts[game.id]));
}
