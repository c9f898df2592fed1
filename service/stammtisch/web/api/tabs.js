// Over HTTP/1.1 a browser holds six connections to a host, for all its tabs. So only the few that were used last stream.

import { randomHex } from "./random.js";

const MOST_STREAMS = 3;

export class StreamPermit {
  #id = randomHex(8);
  #channel = new BroadcastChannel("stammtisch.streams");
  #listening = new AbortController();
  #usedAt = 0;
  /** The other tabs that have been used since this one was. One that crashes stays in, which errs on the safe side. */
  #usedSince = new Set();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = () => {};
    this.#claim();
    this.#onChange = onChange;
    this.#channel.onmessage = ({ data: { id, usedAt } }) =>
      this.#change(() => (usedAt >= this.#usedAt ? this.#usedSince.add(id) : this.#usedSince.delete(id)));
    const options = { signal: this.#listening.signal, capture: true };
    for (const type of ["focus", "pointerdown", "keydown", "pageshow", "resume"])
      addEventListener(type, this.#claim, options);
    addEventListener("visibilitychange", () => document.hidden || this.#claim(), options);
    // A frozen tab hears no claims, and would keep its connection.
    for (const type of ["pagehide", "freeze"]) addEventListener(type, this.#release, options);
  }

  get granted() {
    return this.#usedAt > 0 && this.#usedSince.size < MOST_STREAMS;
  }

  close() {
    this.#onChange = () => {};
    this.#release();
    this.#listening.abort();
    this.#channel.close();
  }

  #claim = () => this.#tell(Date.now());
  #release = () => this.#tell(0);

  /** @param {number} usedAt */
  #tell(usedAt) {
    this.#channel.postMessage({ id: this.#id, usedAt });
    this.#change(() => {
      this.#usedAt = usedAt;
      this.#usedSince.clear();
    });
  }

  /** @param {() => unknown} step */
  #change(step) {
    const before = this.granted;
    step();
    if (this.granted !== before) this.#onChange();
  }
}
