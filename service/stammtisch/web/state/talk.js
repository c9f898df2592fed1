// Table talk in one tab: what has been heard, what is on its way, and what is being typed.

import { thisTab } from "./storage.js";

/** @import { Message, MessageEvent, MessageReceipt } from "openapi" */

/**
 * @typedef {MessageEvent & { heardAt: number }} Said `heardAt` is 0 for what was said before this tab came.
 * @typedef {Message & { eventId?: number }} Sent
 */

export class Talk {
  /** @type {Said[]} */
  heard = [];
  readAt = 0;
  /** @type {Sent[]} */
  #sent = [];
  /** @type {Promise<unknown>} */
  #lastSend = Promise.resolve();
  #game;
  #post;

  /**
   * @param {string} game
   * @param {(message: Message) => Promise<MessageReceipt>} post
   */
  constructor(game, post) {
    this.#game = game;
    this.#post = post;
  }

  /** It outlives a closed sheet and a reload. */
  get draft() {
    return thisTab.read(`draft.${this.#game}`, "");
  }

  set draft(text) {
    thisTab.write(`draft.${this.#game}`, text);
  }

  /** Our own messages that have not come back as events yet. */
  get pending() {
    const lastId = this.heard.at(-1)?.id ?? 0;
    return this.#sent.filter(({ eventId = Infinity }) => eventId > lastId);
  }

  /**
   * Messages are sent one after another, so that retries cannot change their order.
   * @param {Message} message
   */
  async say(message) {
    /** @type {Sent} */
    const sent = { ...message };
    this.#sent = [...this.pending, sent];
    const sending = this.#lastSend.then(() => this.#post(message));
    this.#lastSend = Promise.allSettled([sending]);
    try {
      sent.eventId = (await sending).last_event_id;
    } finally {
      sent.eventId ??= 0;
    }
  }

  /** What cannot be sent goes back into the draft. */
  async sayDraft() {
    const text = this.draft;
    if (!text.trim()) return;
    this.draft = "";
    try {
      await this.say({ text });
    } catch (problem) {
      this.draft = `${text} ${this.draft}`.trim();
      throw problem;
    }
  }
}
