// The routes that the client has no method for, with their types.

import { api, gameAt } from "./service.js";

/** @import { EventPage, Fairness, GameRecord, Invite, KnownEvent, Lobby, Presence, QuickSeat, RematchRequest, RulesetList, SeatChange, SeatToken, Standings, Summary, TableChange } from "openapi" */
/** @import { Query } from "../client.js" */
/** @import { Frame } from "./events.js" */
/** @import { Token } from "./service.js" */

/** @typedef {Omit<EventPage, "events"> & { events: KnownEvent[] }} Events */
/** @typedef {{ id: string, token: Token, version: number }} At A game as of one version, and who writes to it. */

export const MOST_EVENTS = 1000;

/** @type {<Reply>(id: string, path: string, query?: Query) => Promise<Reply>} */
const get = (id, path, query) => gameAt(id).request("GET", path, { query });
/** @type {<Reply>(method: string, at: At, path: string, body?: object) => Promise<Reply>} */
const versioned = (method, { id, token, version }, path, body) =>
  gameAt(id, token).request(method, path, { query: { version }, body });

/** @type {() => Promise<RulesetList>} */
export const listRulesets = () => api().request("GET", "/v1/rulesets");
/** @type {(query: Query) => Promise<Lobby>} */
export const listGames = (query) => api().request("GET", "/v1/games", { query });

/** @type {(token: string, key: string) => Promise<unknown>} */
export const replaceKey = (token, key) => api().request("POST", "/v1/me/key", { token, body: { key } });
/** @type {(ruleset: string, name: string, seats: number, token: string) => Promise<QuickSeat>} */
export const quickPlay = (ruleset, name, seats, token) =>
  api().request("POST", "/v1/quick-play", { body: { ruleset, name, seats, token } });

/** @type {(id: string) => Promise<Summary>} */
export const getSummary = (id) => get(id, "");
/** @type {(id: string) => Promise<Presence>} */
export const getPresence = (id) => get(id, "/presence");
/** @type {(id: string) => Promise<Standings>} */
export const getStandings = (id) => get(id, "/standings");
/** @type {(id: string) => Promise<Fairness>} */
export const getFairness = (id) => get(id, "/fairness");
/** @type {(id: string, after_id: number, limit?: number) => Promise<Events>} */
export const getEvents = (id, after_id, limit = MOST_EVENTS) => get(id, "/events", { after_id, limit });
/** @type {(id: string, cursor?: string | null) => Promise<GameRecord>} */
export const getRecord = (id, cursor) => get(id, "/record", { cursor });
/** @type {(id: string, round: number) => Promise<{ frames: Frame[] }>} */
export const getFrames = (id, round) => get(id, `/record/${round}/frames`);

/** @type {(id: string, token: Token) => Promise<Invite>} */
export const replaceInvite = (id, token) => gameAt(id, token).request("POST", "/invite");
/** @type {(id: string, token: Token, host_token: string) => Promise<unknown>} */
export const replaceHostToken = (id, token, host_token) =>
  gameAt(id, token).request("POST", "/host-token", { body: { host_token } });
/** @type {(id: string, token: Token, wish?: Partial<RematchRequest>) => Promise<Summary>} */
export const askForRematch = (id, token, wish) =>
  gameAt(id, token).request("POST", "/rematch", { body: { ...wish, ask: true } });

/** @type {(at: At, seat: number) => Promise<Summary>} */
export const vacateSeat = (at, seat) => versioned("DELETE", at, `/seats/${seat}`);
/** @type {(at: At, seat: number, body: SeatChange) => Promise<Summary>} */
export const changeSeat = (at, seat, body) => versioned("PATCH", at, `/seats/${seat}`, body);
/** @type {(at: At, seat: number, body: { token?: string, name?: string }) => Promise<SeatToken>} */
export const replaceToken = (at, seat, body) => versioned("POST", at, `/seats/${seat}/token`, body);
/** @type {(at: At, body: TableChange) => Promise<Summary>} */
export const changeTable = (at, body) => versioned("PATCH", at, "", body);
/** @type {(at: At) => Promise<Summary>} */
export const startGame = (at) => versioned("POST", at, "/start");
/** @type {(at: At, after_round: boolean) => Promise<Summary>} */
export const endGame = (at, after_round) => versioned("POST", at, "/end", { after_round });
