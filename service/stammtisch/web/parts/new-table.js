// Opening a table, at one click or from a form.

import { quickPlay } from "../api/calls.js";
import { api } from "../api/service.js";
import { rulesetOf } from "../games/catalog.js";
import { goTo } from "../state/address.js";
import { checkedKey } from "../state/finding.js";
import { askForSeat, commitmentOf } from "../state/joining.js";
import { botDelayMs, preference } from "../state/preferences.js";
import { keep, savedLike } from "../state/saved-keys.js";
import { t } from "../text/language.js";
import { freeBotNames } from "../text/names.js";
import { openSheet } from "../ui/app.js";
import {
  AWAY_AFTER,
  botLevelSelect,
  clockField,
  field,
  nameField,
  numbers,
  select,
  shuffleTick,
  tick,
  titleField,
  usualLevel,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dropInField, firstOptions, houseRuleFields, lengthField } from "./option-fields.js";

/** @import { BotLevel, NewGame, Ruleset } from "openapi" */
/** @import { Game } from "../games/game.js" */
/** @import { Child, Props } from "../ui/dom-types.js" */
/** @import { Chosen } from "./option-fields.js" */

/**
 * @typedef {{ title: string, seats: number, bots: number, level: BotLevel, clock: number, options: Chosen }} Fields
 * @typedef {Fields & { isPublic: boolean, shuffles: boolean, hints: boolean }} Order
 */

const ownName = () => preference("name").trim() || t("Guest");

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
  title: "",
  isPublic: false,
  shuffles: false,
  hints: true,
  options: {},
});

/**
 * The creator joins like anybody else, and so adds entropy after the service has committed to its secret.
 * @type {(game: Game, order: Order) => Promise<void>}
 */
async function create(game, { seats, bots, level, clock, title, isPublic, shuffles, hints, options }) {
  // Where all seats run the table nobody keeps the host's token, which no friend could take from a lost phone.
  const [name, key] = [ownName(), await checkedKey()];
  const hostToken = isPublic ? key : undefined;
  const botSeats = freeBotNames([name])
    .slice(0, Math.min(bots, seats - 1))
    .map((botName) => ({ name: botName, bot: level }));
  const created = await api().create({
    // The page also opens games that came after its types were made.
    ruleset: /** @type {NewGame["ruleset"]} */ (game.id),
    options,
    host_token: hostToken,
    title: title.trim() || null,
    shuffle_seats: shuffles,
    hints,
    seats: [...Array(seats - botSeats.length).fill({}), ...botSeats],
    public: isPublic,
    shared_host: !isPublic,
    turn_seconds: clock || null,
    away_after: clock ? AWAY_AFTER : null,
    bot_delay_ms: botDelayMs(),
  });
  const { id, ruleset, invite } = created;
  const keys = await askForSeat({ game: id, ruleset, hostToken, invite }, name);
  keep({ ...keys, noted: await commitmentOf(keys, created) });
  goTo(id);
}

/**
 * Takes a seat among strangers. The key finds it again if the reply is lost.
 * @param {Game} game
 */
export async function playQuickly({ id, usualSeats }) {
  const { game_id: game, token } = await quickPlay(id, ownName(), usualSeats, await checkedKey());
  keep({ ...savedLike({ game, token }), game, ruleset: id, token, quick: true });
  goTo(game);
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
  const { seats, bots, level, clock, title, isPublic, shuffles, hints, options } = order;
  return h(
    "form.stack",
    { onsubmit: () => create(game, order) },
    h(
      "div.fields",
      nameField(true),
      titleField({ value: title, oninput: (event) => (order.title = event.currentTarget.value) }),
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
    shuffleTick({ checked: shuffles, onchange: () => (order.shuffles = !shuffles) }),
    ruleset.bot_levels.includes("steady") &&
      tick(
        t("Hints"),
        { checked: hints, onchange: () => (order.hints = !hints) },
        t("Anybody may ask what a bot would play."),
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
