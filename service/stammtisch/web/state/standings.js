// Points belong to players, and a view has only the seats'. The two part ways where people come and go.

import { getStandings } from "../api/calls.js";
import { t } from "../text/language.js";
import { isolated } from "../text/names.js";
import { changesHands } from "./changes.js";

/** @import { RoundPlayer, Seat, Standing, View, Winner } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */

/**
 * A game's own part of a view has each of its tallies by seat.
 * @type {(view: View, tally: string) => number[]}
 */
const talliesIn = (view, tally) => Reflect.get(view, view.ruleset)?.[tally] ?? [];

/** @type {(view: View, seat: number, own: Standing) => Record<string, number>} */
function leadOver(view, seat, { score, data }) {
  const tallies = Object.entries(data).map(([name, count]) => [name, Number(count) - talliesIn(view, name)[seat] || 0]);
  return { ...Object.fromEntries(tallies), score: score - view.seats[seat].score };
}

/** @param {Seat} seat */
const stayOf = ({ seat, player }) => `${player} in ${seat}`;

export class Standings {
  /** @type {Standing[]} */
  #players = [];
  /**
   * How far a player's counts are from their seat's. That holds for the whole stay, so also for a picture that lags.
   * @type {Map<string, Record<string, number>>}
   */
  #leads = new Map();
  #isStale = true;
  #isReading = false;

  /** @param {TableEvent} event */
  note(event) {
    // What was counted between the view and the standings looks like a lead, until those are read again.
    const mayBeOff = this.#isReading || [...this.#leads.values()].flatMap(Object.values).some(Boolean);
    this.#isStale ||= changesHands(event) || (mayBeOff && ["round_ended", "dealt", "game_ended"].includes(event.type));
  }

  /**
   * Resolves to whether anything was read.
   * @param {{ latest: View }} session
   */
  async read(session) {
    const { id, last_round } = session.latest;
    if (this.#isReading || !this.#isStale || !last_round) return false;
    this.#isReading = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        this.#players = (await getStandings(id)).players;
        const now = session.latest;
        for (const seat of now.seats) {
          const own = this.#of(seat.player);
          if (own) this.#leads.set(stayOf(seat), leadOver(now, seat.seat, own));
        }
      }
      return true;
    } catch (problem) {
      this.#isStale = true;
      throw problem;
    } finally {
      this.#isReading = false;
    }
  }

  /**
   * A copy in which each seat has its player's own points and tallies. With `players`, those are in the seats.
   * @type {(view: View, players?: (RoundPlayer | null)[]) => View}
   */
  applyTo(view, players = []) {
    const copy = structuredClone(view);
    for (const seat of copy.seats) {
      const { score = 0, ...tallies } = this.#leads.get(stayOf(seat)) ?? {};
      seat.score += score;
      for (const [name, lead] of Object.entries(tallies)) talliesIn(copy, name)[seat.seat] += lead;
      const then = players[seat.seat];
      if (then && then.player !== seat.player) {
        Object.assign(seat, then, { score: this.#of(then.player)?.score ?? 0 });
        if (copy.you === seat.seat) copy.you = null;
      }
      if (seat.name && this.#hasTakenOver(seat)) seat.name = t("{name} (bot)", { name: seat.name });
    }
    return copy;
  }

  /**
   * Adds to a copy from `applyTo` a seat for each who has gone, and marks the `winners` among all.
   * @type {(view: View, winners?: Winner[]) => View}
   */
  withLeavers(view, winners = []) {
    const gone = (/** @type {string} */ name) => t("{name} (who has left)", { name: isolated(name) });
    for (const seat of view.seats) {
      const own = this.#of(seat.player);
      if (own?.left) seat.name = gone(own.name);
      // One who was removed can sit down elsewhere while a bot finishes their round.
      else if (own && seat.bot && !own.bot && own.seat !== seat.seat) seat.name = null;
    }
    for (const { player, name, score, data, left } of this.#players) {
      if (!left || view.seats.some((seat) => seat.player === player)) continue;
      const seat = view.seats.length;
      const leaver = { ...view.seats[0], seat, player, name: gone(name), score, hasLeft: true };
      view.seats.push(leaver);
      for (const [tally, count] of Object.entries(data)) talliesIn(view, tally)[seat] = Number(count);
    }
    const won = view.seats.filter((seat) => winners.some(({ player }) => player === seat.player));
    return won.length && view.status === "finished" ? { ...view, winners: won.map(({ seat }) => seat) } : view;
  }

  /** @param {string | null} name */
  hasPerson(name) {
    return this.#players.some((other) => !other.bot && other.name === name);
  }

  /** @param {number | null} number */
  #of(number) {
    return this.#players.find(({ player }) => player === number);
  }

  /**
   * Whether it is a bot with the name of a person who has played here.
   * @param {Seat} seat
   */
  #hasTakenOver({ player, name }) {
    return this.#of(player)?.bot && this.hasPerson(name);
  }
}
