// Every operation of the API that this frontend uses, but for the stream.

import { request } from "./request.js";

/** @import { CreatedGame, EventPage, Fairness, GameRecord, Invite, Join, KnownEvent, LegalMove, Lobby, Message, MessageReceipt, Move, NewGame, Presence, RulesetList, SeatChange, SeatToken, Standings, Summary, TableChange, View } from "openapi" */
/** @import { Query, Repeats, RequestOptions, Token } from "./request.js" */

/**
 * The page also opens games that came after these types were made, so any ruleset and options will do.
 * @typedef {Omit<NewGame, "ruleset" | "options"> & { ruleset: string, options?: Record<string, unknown> }} AnyNewGame
 */
/** @typedef {Omit<EventPage, "events"> & { events: KnownEvent[] }} Events */
/** @typedef {{ id: string, token: Token, version: number }} At A game as of one version, and who writes to it. */

export const MOST_EVENTS = 1000;

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/** @type {<Reply>(id: string, path: string, options?: RequestOptions) => Promise<Reply>} */
const get = (id, path, options) => request("GET", gamePath(id) + path, options);
/** @type {<Reply>(id: string, path: string, options: RequestOptions & Repeats) => Promise<Reply>} */
const post = (id, path, options) => request("POST", gamePath(id) + path, options);
/** @type {<Reply>(method: string, at: At, path: string, body?: object) => Promise<Reply>} */
const versioned = (method, { id, token, version }, path, body) =>
  request(method, gamePath(id) + path, { token, query: { version }, body });

/** @type {() => Promise<RulesetList>} */
export const listRulesets = () => request("GET", "/rulesets");
/** @type {(query: Query) => Promise<Lobby>} */
export const listGames = (query) => request("GET", "/games", { query });
/** @type {(body: AnyNewGame) => Promise<CreatedGame>} */
export const createGame = (body) => request("POST", "/games", { body });

/** @type {(id: string, token?: Token) => Promise<View>} */
export const getView = (id, token) => get(id, "/view", { token });
/** @type {(id: string, token: Token) => Promise<LegalMove>} */
export const getHint = (id, token) => get(id, "/hint", { token });
/** @type {(id: string) => Promise<Presence>} */
export const getPresence = (id) => get(id, "/presence");
/** @type {(id: string) => Promise<Standings>} */
export const getStandings = (id) => get(id, "/standings");
/** @type {(id: string) => Promise<Fairness>} */
export const getFairness = (id) => get(id, "/fairness");
/** @type {(id: string, after_id: number) => Promise<Events>} */
export const getEvents = (id, after_id) => get(id, "/events", { query: { after_id, limit: MOST_EVENTS } });
/** @type {(id: string, cursor?: string | null) => Promise<GameRecord>} */
export const getRecord = (id, cursor) => get(id, "/record", { query: { cursor } });

/** @type {(id: string, token: Token, body: Move, repeats: Repeats) => Promise<View>} */
export const makeMove = (id, token, body, repeats) => post(id, "/moves", { token, body, ...repeats });
/** @type {(id: string, token: Token, body: Message, repeats: Repeats) => Promise<MessageReceipt>} */
export const sendMessage = (id, token, body, repeats) => post(id, "/messages", { token, body, ...repeats });
/** @type {(id: string, token: Token, body: Join) => Promise<SeatToken>} */
export const joinGame = (id, token, body) => post(id, "/seats", { token, body });
/** @type {(id: string, token: Token) => Promise<Invite>} */
export const replaceInvite = (id, token) => post(id, "/invite", { token });
/** @type {(id: string, token: Token) => Promise<Summary>} */
export const askForRematch = (id, token) => post(id, "/rematch", { token, body: { ask: true } });

/** @type {(at: At, seat: number) => Promise<Summary>} */
export const vacateSeat = (at, seat) => versioned("DELETE", at, `/seats/${seat}`);
/** @type {(at: At, seat: number, body: SeatChange) => Promise<Summary>} */
export const changeSeat = (at, seat, body) => versioned("PATCH", at, `/seats/${seat}`, body);
/** @type {(at: At, seat: number, token?: string) => Promise<SeatToken>} */
export const replaceToken = (at, seat, token) => versioned("POST", at, `/seats/${seat}/token`, { token });
/** @type {(at: At, body: TableChange) => Promise<Summary>} */
export const changeTable = (at, body) => versioned("PATCH", at, "", body);
/** @type {(at: At) => Promise<Summary>} */
export const startGame = (at) => versioned("POST", at, "/start");
/** @type {(at: At, after_round: boolean) => Promise<Summary>} */
export const endGame = (at, after_round) => versioned("POST", at, "/end", { after_round });
