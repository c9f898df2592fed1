// Results that lie over the table. Each stays for its whole time, also when play behind it hurries on for a clock.

/** @import { View } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */

/** @typedef {{ event: TableEvent, view: View, ms: number }} Announcement `view` is as it was after the event. */

export class Announcements {
  /** @type {Announcement[]} */
  #queue = [];
  #timer = 0;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get current() {
    return this.#queue.at(0);
  }

  /** @param {Announcement} announcement */
  add(announcement) {
    if (this.#queue.push(announcement) === 1) this.startTimer();
  }

  next = () => {
    this.#queue.shift();
    this.startTimer();
    this.#onChange();
  };

  clear() {
    this.#queue = [];
    this.stopTimer();
  }

  startTimer = () => {
    this.stopTimer();
    if (this.current) this.#timer = setTimeout(this.next, this.current.ms);
  };

  stopTimer = () => clearTimeout(this.#timer);
}
