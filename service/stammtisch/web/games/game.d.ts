// All that the shared page asks of a game. docs/frontend.md says how to add one.

import type { Card, KnownEvent, RoundResult, View } from "openapi";
import type { Session } from "../state/session.js";
import type { Child } from "../ui/dom-types.js";

export interface Game {
  /** The ruleset's id. */
  id: string;
  title: string;
  /** Loaded after the shared style sheets. */
  stylesheets: URL[];

  // Before the deal

  /** Its box on the first screen, with five cards to fan out, and perhaps a sentence for the footer. */
  offer: { cards: Card[]; facts: string; pitch: string; footnote?: string };
  /** Its tab of the rules sheet. There is a `view` at a table of this game. */
  rules(view?: View): Child;
  /** An option that has no label here is called by its name. */
  optionLabels?: Record<string, string>;
  /** The size of a table that is opened at one click. */
  usualSeats: number;
  /** Whether the host may start while seats are open. */
  startsEarly: boolean;
  /** A field named `seat` for the form to join with, where it matters who sits where. */
  seatField?(view: View): Child;

  // At the table

  /** The table and all on it, usually by way of `roundTable`. */
  stage(session: Session): Child;
  /** A seated player's hand and buttons, while the game is in play. */
  controls(session: Session): Child;
  /** What follows "Your turn." */
  task(view: View): string;
  /** "Round 2 of 5" */
  progress(view: View): string;
  scores(view: View): Child;
  roundSummary(view: View, result: RoundResult): Child;
  /** Its own buttons in the toolbar. */
  tools?: Tool[];
  /** Beside the table, on a wide screen. */
  sidePanel?(view: View): Child;

  // Events

  /** The event as a sentence, from the view before it. Undefined leaves it to the sentences that all games share. */
  narrate(view: View, event: KnownEvent): string | undefined;
  /** Without one, events are not held, and the view is read again after each. */
  animation?: GameAnimation;
}

export interface GameAnimation {
  /**
   * Changes in place what only this game knows to change. It runs after the turn is set, and before the steps that all
   * games share, so the cards that an event clears away are still there. A changed hand must be a new array.
   */
  advance(view: View, event: KnownEvent): void;
  /** The order in which a new hand is sorted, if it is not 2 to ace. */
  ranks?(view: View): string[];
  /** How long the event stays on the screen at the normal pace. */
  holdMs(event: KnownEvent): number;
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
