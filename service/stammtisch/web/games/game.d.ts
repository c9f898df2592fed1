// All that the shared page asks of a game. The fallback supplies whatever a game's own page leaves out.
// The language can change at any time, so whatever holds words is a function or a getter.

import type { Card, LegalMove, Options, RoundResult, View } from "openapi";
import type { TableEvent } from "../api/events.js";
import type { Deck } from "../art/deck.js";
import type { GameProof } from "../state/deal-check.js";
import type { GameReplay } from "../state/replay.js";
import type { Selection } from "../state/selection.js";
import type { Session } from "../state/session.js";
import type { Phrase } from "../text/phrases.js";
import type { Child } from "../ui/dom-types.js";

export interface Game {
  /** The ruleset's id. */
  id: string;
  readonly title: string;
  /** Loaded after the shared style sheets. */
  stylesheets?: URL[];
  readonly deck: Deck;
  /** Fields for the player's own tastes, in the menu. */
  settings?(): Child;

  // Before the deal

  /** Its box on the first screen, with five cards to fan out, and perhaps a sentence for the footer. */
  readonly offer: { cards: Card[]; facts: string; pitch: string; footnote?: string };
  /** Its tab of the rules sheet. There is a `view` at a table of this game. */
  rules(view?: View): Child;
  /** By option, as they read with these options in force. One that is missing is called as the service calls it. */
  optionWords?(options: Partial<Options>): Record<string, OptionWords | undefined>;
  /** By the preset's id. */
  presetWords?(): Record<string, { title: string; description: string } | undefined>;
  /** The option that says how long a game lasts, where 0 means "until we stop", and the lengths to offer. */
  length?: { option: string; choices: number[] };
  /** The size of a table that is opened at one click. */
  usualSeats: number;
  /** Whether the host may start while seats are open. */
  startsEarly: boolean;
  /** Whether a player can be left with nothing but a pass. */
  hasPass: boolean;
  /** A field named `seat` for the form to join with, where it matters who sits where. */
  seatField?(view: View): Child;

  // At the table

  /** The table and all on it, usually by way of `roundTable`. */
  stage(session: Session): Child;
  /** The hand and buttons of a player who is in the round. */
  controls(session: Session): Child;
  /** What follows "Your turn." */
  task(view: View, selection: Selection): string;
  /** What follows "Hint:", for a move other than playing cards or passing. */
  moveName?(move: LegalMove): string | undefined;
  /** "Round 2 of 5" */
  progress(view: View): string;
  /**
   * These two get a view whose scores and tallies are the players' own. For `scores`, those who have gone home follow
   * the seats, as seats of their own.
   */
  scores(view: View): Child;
  roundSummary(view: View, result: RoundResult): Child;
  /** Its own buttons in the toolbar. */
  tools?(): Tool[];
  /** Beside the table, on a wide screen. */
  sidePanel?(view: View): Child;

  // Events

  /** Undefined leaves it to the service's narration. `view` is the present one, and the event may be long past. */
  narrate?(view: View, event: TableEvent): string | undefined;
  /** The ready-made sayings that go with these cards, which may be none. Each reader gets them in their language. */
  phrases?(suggested: Card[]): Phrase[];
  /** What lies over the table after this event, as a round's summary does. `view` is as the event left it. */
  announcement?(view: View, event: TableEvent): { label: string; content: Child } | null;
  /** Without one, events are not held, and each view is shown as it comes. */
  animation?: GameAnimation;

  // Looking back

  /** Adds to the hands, the table and the sentences of a replay. */
  replay?: GameReplay;
  /** Without one, only the secret and the entropy are checked. */
  proof?: GameProof;
}

export interface OptionWords {
  label: string;
  help?: string;
  /** By value, also for a number. */
  choices?: Record<string, string | undefined>;
  /** The value that it takes at a table of this size when it is left open. */
  auto?(players: number): unknown;
  /** Whether the other options leave it without effect. */
  hidden?: boolean;
}

export interface GameAnimation {
  /**
   * Changes in place what only this game knows to change, for the picture between two views. It runs before the steps
   * that all games share, so the cards that an event clears away are still there.
   */
  advance(view: View, event: TableEvent): void;
  /** The order in which a new hand is sorted, if it is not 2 to ace. */
  ranks?(view: View): string[];
  /** How long the event stays on the screen at the normal pace. */
  holdMs(event: TableEvent): number;
}

/** A button in the toolbar, and the sheet that it opens. */
export interface Tool {
  icon: Child;
  label: string;
  title: string;
  /** Whether it is hidden until the first deal. */
  needsDeal?: boolean;
  draw(view: View): Child;
}
