// Table talk in one tab: what has been heard, what is on its way, and what is being typed.

import { asProblem } from "../api/problems.js";
import { Problem, randomUuid } from "../client.js";
import { thisTab } from "./storage.js";

/** @import { Message, MessageReceipt } from "openapi" */
/** @import { TableEvent } from "../api/events.js" */
/** @import { Token } from "../api/service.js" */

/**
 * @typedef {TableEvent<"message"> & { heardAt: number }} Said `heardAt` is 0 for what was said before this tab came.
 * @typedef {{ message: Message, key: string, typed: boolean, eventId?: number }} Sent `eventId` is 0 if it was refused.
 * @typedef {(message: Message, key: string) => Promise<MessageReceipt | null>} Post Null once the session is closed.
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
  #outbox;
  #post;

  /**
   * @param {string} game
   * @param {Token} token Whoever uses the tab next must not send what this speaker left unsent.
   * @param {Post} post
   */
  constructor(game, token, post) {
    this.#game = game;
    this.#outbox = `outbox.${game}.${token}`;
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

  /** @param {Message} message */
  say(message, typed = false) {
    return this.#send({ message, key: randomUuid(), typed });
  }

  async sayDraft() {
    const text = this.draft;
    if (!text.trim()) return;
    this.draft = "";
    await this.say({ text }, true);
  }

  /** Sends what a reload cut off. Each message keeps its key, so one that did arrive is not said twice. */
  resume() {
    /** @type {Sent[]} */
    const unsent = thisTab.read(this.#outbox, []);
    return Promise.all(unsent.map((sent) => this.#send(sent)));
  }

  /**
   * Messages are sent one after another, so that retries cannot change their order.
   * @param {Sent} sent
   */
  #send(sent) {
    this.#sent = [...this.pending, sent];
    this.#save();
    const sending = this.#lastSend.then(() => this.#deliver(sent));
    this.#lastSend = Promise.allSettled([sending]);
    return sending;
  }

  /**
   * Only a refusal puts the text back into the draft. Without an answer it may have arrived, and must keep its key.
   * @param {Sent} sent
   */
  async #deliver(sent) {
    const { message, key, typed } = sent;
    const reply = await this.#post(message, key).catch(asProblem);
    // The outbox is the next session's now.
    if (!reply) return;
    sent.eventId = reply instanceof Problem ? 0 : reply.last_event_id;
    this.#save();
    if (!(reply instanceof Problem)) return;
    if (typed) this.draft = `${message.text} ${this.draft}`.trim();
    throw reply;
  }

  #save() {
    thisTab.write(
      this.#outbox,
      this.#sent.filter(({ eventId }) => eventId === undefined),
    );
  }
}
