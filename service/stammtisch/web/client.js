// The JavaScript client of Stammtisch, for browsers and Node 20. It imports nothing, so this file is all of it.

/** @import * as Api from "./openapi.js" */

/** @typedef {Api.Update} Update */
/** @typedef {Api.GameUpdate} GameUpdate */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/**
 * What a client does unless a call says otherwise.
 * @typedef {object} Settings
 * @property {string | null} [token] A player's key, an app's key, or a token of one game. Null is nobody.
 * @property {string} [lang] The language of narration and of a problem's `detail`.
 * @property {number} [retryMs] For how long a request is tried again. The default is a minute.
 * @property {(problem: Problem) => void} [onRetry] Called before each pause. Throw to give up.
 * @property {(response: Response) => void} [onResponse] Called with each reply, for its headers.
 */
/** @typedef {Settings & { key?: string, signal?: AbortSignal }} Options `key` is an idempotency key of your own. */
/** @typedef {Options & { body?: object, query?: Query }} RequestOptions */
/**
 * `stay` goes on after a game's end. `onConnection` is told when the connection is first there, lost, and back.
 * @typedef {Omit<Options, "key"> & { stay?: boolean, onConnection?: (isUp: boolean) => void }} FollowOptions
 */

const RETRY_MS = 60_000;
const ANSWER_MS = 15_000;
const SILENCE_MS = 35_000; // Two heartbeats have been missed.
const ECHO_MS = 3000; // A stream that does not bring our own change is dead, whatever its heartbeat may do.
/** All other writes below a game are moves, since a ruleset may have routes of its own for them. */
const NO_MOVE = /^\/(seats|messages|start|end|rematch|invite|host-token)(\/|$)/;

/** A refusal by the service. With status 0 and the code `unreachable`, there was no answer. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Partial<Api.Problem>} [body]
   */
  constructor(status, body = {}, retryAfterMs = 0) {
    super(body.detail ?? `The answer, with status ${status}, is not the API's.`);
    this.name = "Problem";
    this.status = status;
    const isOutage = status === 500 || status > 501; // A static file server answers a write with 501.
    this.code = body.code ?? (isOutage ? "unreachable" : status === 429 ? "rate_limited" : "unexpected_reply");
    this.detail = this.message;
    this.errors = body.errors ?? [];
    this.params = body.params ?? {};
    this.retryAfterMs = retryAfterMs;
  }
}

export class Stammtisch {
  #service;

  /**
   * @param {string | URL} baseUrl Where the service is, with any base path and without `/v1`.
   * @param {Settings} [settings]
   */
  constructor(baseUrl, settings = {}) {
    /** These can be changed later. */
    this.settings = { ...settings };
    this.#service = new Service(baseUrl, this.settings);
  }

  /**
   * Calls any route, such as `/v1/rulesets`, and gives the reply's JSON.
   * @type {<Reply = any>(method: string, path: string, options?: RequestOptions) => Promise<Reply>}
   */
  request(method, path, options) {
    return this.#service.request(method, path, options);
  }

  /** @type {(id: string, token?: string | null) => Game} */
  game(id, token = this.settings.token) {
    return new Game(this.#service, id, token ?? null);
  }

  /**
   * Opens a table. A player's key becomes its host.
   * @type {(body: Api.NewGame, options?: Options) => Promise<Api.CreatedGame>}
   */
  create(body, { token = this.settings.token, ...options } = {}) {
    return this.request("POST", "/v1/games", { ...options, ...bringing(token, "host_token", body) });
  }

  /** @type {(body: Api.QuickPlayRequest, options?: Options) => Promise<Game>} */
  async quickPlay(body, { token = this.settings.token, ...options } = {}) {
    const seat = await this.request("POST", "/v1/quick-play", { ...options, ...bringing(token, "token", body) });
    return this.game(seat.game_id, seat.token);
  }

  /**
   * All games of the player's key, newest first. With `host`, only those whose host it is, or is not.
   * @type {(options?: Options & { status?: Api.GameStatus, host?: boolean }) => Promise<Api.MyGame[]>}
   */
  async games({ status, host, ...options } = {}) {
    /** @type {Api.MyGame[]} */
    const games = [];
    /** @type {string | null} */
    let cursor = null;
    do {
      /** @type {Api.MyGames} */
      const page = await this.request("GET", "/v1/me/games", { ...options, query: { status, host, cursor } });
      games.push(...page.games);
      cursor = page.next_cursor;
    } while (cursor);
    return games;
  }

  /**
   * Follows `games` until each is finished or gone. Without them, it follows the games of the player's key for good.
   * @param {FollowOptions & { games?: string[] }} [options]
   * @returns {AsyncGenerator<GameUpdate, void>}
   */
  async *follow({ games, ...options } = {}) {
    // Split as the service does, or an id with a stray space would be waited for in vain.
    const left = games && new Set([...games].join().match(/[^\s,]+/g));
    if (left?.size === 0) return;
    const query = () => ({ games: left && [...left].join() });
    for await (const update of this.#service.follow("/v1/stream", query, options)) {
      if (left && !left.has(update.game_id)) continue;
      if (!update.view || (update.view.status === "finished" && !options.stay)) left?.delete(update.game_id);
      yield update;
      if (left?.size === 0) return;
    }
  }
}

/** One game, as the holder of one token has it. */
export class Game {
  #service;
  #path;

  /**
   * Use `game`, `quickPlay` or `join` to get one.
   * @param {Service} service
   * @param {string} id
   * @param {string | null} token
   */
  constructor(service, id, token) {
    if (!id) throw new TypeError("A game needs its id.");
    this.id = id;
    this.token = token;
    this.#service = service;
    this.#path = `/v1/games/${encodeURIComponent(id)}`;
  }

  /**
   * Calls any route of this game, such as `/standings`, or with "" the game itself.
   * @type {<Reply = any>(method: string, path: string, options?: RequestOptions) => Promise<Reply>}
   */
  async request(method, path, { token = this.token, ...options } = {}) {
    if (/^[^/?]/.test(path)) throw new TypeError('A game\'s path is like "/standings".');
    return this.#service.request(method, this.#path + path, { ...options, token });
  }

  /**
   * Takes a seat, and gives the game as that seat has it.
   * @type {(body: Api.Join, options?: Options) => Promise<Game>}
   */
  async join(body, { token = this.token, ...options } = {}) {
    /** @type {(sender: RequestOptions) => Promise<Api.SeatToken>} */
    const ask = (sender) => this.request("POST", "/seats", { ...options, ...sender });
    const guest = body.bot ? { token, body } : bringing(token, "token", body);
    // A key that is new here would be a wrong token, so it is shown only once the table proves to be private.
    const seat = await ask(guest).catch((problem) => {
      if (problem.code !== "invite_required" || guest.token === token) throw problem;
      return ask({ ...guest, token }).catch((second) => Promise.reject(second.status === 401 ? problem : second));
    });
    return new Game(this.#service, this.id, seat.token ?? token);
  }

  /** @type {(options?: Options) => Promise<Api.View>} */
  view(options) {
    return this.request("GET", "/view", options);
  }

  /** @type {(move: Api.Move, options?: Options) => Promise<Api.View>} */
  move(move, options) {
    return this.request("POST", "/moves", { ...options, body: move });
  }

  /** @type {(text: string, options?: Options & { move?: Api.Move }) => Promise<Api.MessageReceipt>} */
  say(text, { move, ...options } = {}) {
    return this.request("POST", "/messages", { ...options, body: { text, move } });
  }

  /** @type {(options?: Options) => Promise<Api.LegalMove>} */
  hint(options) {
    return this.request("GET", "/hint", options);
  }

  /**
   * Yields the view at once and after every change, up to the first that is finished.
   * @param {FollowOptions & { after?: number }} [options] With `after`, the first update has the events after that id.
   * @returns {AsyncGenerator<Update, void>}
   */
  async *follow({ after, token = this.token, ...options } = {}) {
    /** @type {(lastId?: number) => Query} */
    const query = (lastId) => ({ after_id: lastId ?? after });
    for await (const update of this.#service.follow(`${this.#path}/view/stream`, query, { ...options, token })) {
      const isLast = update.view?.status === "finished" && !options.stay;
      yield/** @type {Update} */ (update);
      if (isLast) return;
    }
  }
}

/** The requests and streams of one client. They meet here, so that no stream falls behind a reply. */
class Service {
  #root;
  #settings;
  /** @type {Set<{ id: string, version: number }>} The moves that have no answer yet. */
  #moves = new Set();
  /**
   * Each open stream has, by game, the newest event id in a reply to a move, and to any write, since it was opened.
   * Earlier replies say nothing about it, since a restore can set a game back.
   * @type {Set<{ moved: Map<string, number>, written: Map<string, number>, wake: () => void }>}
   */
  #streams = new Set();

  /**
   * @param {string | URL} baseUrl
   * @param {Settings} settings
   */
  constructor(baseUrl, settings) {
    const { protocol, origin, pathname } = new URL(baseUrl, globalThis.location?.href);
    if (!/^https?:$/.test(protocol)) throw new TypeError("The service's address starts with http:// or https://.");
    this.#root = origin + pathname.replace(/\/+$/, "");
    this.#settings = settings;
  }

  /** @type {(method: string, path: string, options?: RequestOptions) => Promise<any>} */
  async request(method, path, options = {}) {
    const isWrite = !/^(GET|HEAD)$/i.test(method);
    const call = { ...this.#settled(options), key: isWrite ? (options.key ?? randomUuid()) : undefined };
    const [, id, route] = (isWrite && path.match(/^\/v1\/games\/([^/?]+)([^?]*)/)) || [];
    const move = { id, version: /** @type {Api.Move | undefined} */ (call.body)?.version ?? Infinity };
    const isMove = Boolean(route) && !NO_MOVE.test(route);
    if (isMove) this.#moves.add(move);
    try {
      const reply = await this.#repeat(method.toUpperCase(), path, call);
      /** @param {Map<string, number>} ids */
      const raise = (ids) => ids.set(id, Math.max(ids.get(id) ?? 0, reply.last_event_id));
      for (const stream of id && route !== "/rematch" && reply?.last_event_id ? this.#streams : []) {
        raise(stream.written);
        if (isMove) raise(stream.moved);
      }
      return reply;
    } finally {
      this.#moves.delete(move);
      if (id) for (const stream of this.#streams) stream.wake();
    }
  }

  /**
   * A stream's messages, through one connection after another.
   * @param {string} path
   * @param {(lastId?: number) => Query} query
   * @param {FollowOptions} options
   */
  async *follow(path, query, options) {
    /** @type {Progress} */
    const progress = { untold: new Map() };
    let retries = new Retries(this.#settled(options));
    /** @type {boolean | undefined} */
    let wasUp;
    /** @param {boolean} isUp */
    const tell = (isUp) => {
      if (isUp !== wasUp) options.onConnection?.(isUp);
      wasUp = isUp;
    };
    for (;;) {
      const call = { ...this.#settled(options), query: query(progress.lastId) };
      /** @param {Response} response */
      const onResponse = (response) => {
        call.onResponse?.(response);
        if (!response.ok) return;
        if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) throw unreachable();
        // The address is right, so from now on an outage of any length is worth waiting out.
        retries = new Retries({ ...call, retryMs: options.retryMs ?? Infinity });
        tell(true);
      };
      // A server that shuts down closes its streams. Nobody is told of that unless the next attempt fails.
      /** @type {Problem} */
      let problem = unreachable();
      try {
        yield* this.#listen(path, { ...call, onResponse }, progress);
      } catch (error) {
        if (!(error instanceof Problem && (isPassing(error) || error.status === 500))) throw error;
        problem = error;
        tell(false);
      }
      await retries.pause(problem);
    }
  }

  /**
   * One connection's messages. One that our own move has overtaken, or may yet, waits and joins its game's next.
   * @param {string} path
   * @param {RequestOptions} call
   * @param {Progress} progress
   * @returns {AsyncGenerator<GameUpdate, void>}
   */
  async *#listen(path, call, progress) {
    const stream = { moved: new Map(), written: new Map(), wake: () => {} };
    const connection = new AbortController();
    const messages = messagesOf(this.#exchange("GET", path, call, connection));
    /** @type {Map<string, GameUpdate>} */
    const waiting = new Map();
    /** @type {Map<string, number>} */
    const heard = new Map();
    const isBehind = () => [...stream.written].some(([id, eventId]) => (heard.get(id) ?? Infinity) < eventId);
    /** @param {[string, GameUpdate]} entry */
    const isCurrent = ([id, { view }]) =>
      !view ||
      (view.last_event_id >= (stream.moved.get(id) ?? 0) &&
        [...this.#moves].every((move) => move.id !== id || move.version < view.version));

    // A connection over a network that has gone would stay silent until its heartbeats are missed.
    globalThis.addEventListener?.("offline", () => connection.abort(), { signal: connection.signal });
    this.#streams.add(stream);
    try {
      for (let next; ; ) {
        call.signal?.throwIfAborted();
        const [id, update] = [...waiting].find(isCurrent) ?? [];
        if (id && update) {
          waiting.delete(id);
          progress.untold.delete(id);
          yield update;
          continue;
        }
        next ??= messages.next();
        const woken = new Promise((resolve) => {
          stream.wake = () => resolve(null);
        });
        const echo = isBehind() ? setTimeout(() => connection.abort(), ECHO_MS) : 0;
        /** @type {IteratorResult<GameUpdate> | null} */
        const read = await Promise.race([next, woken]).finally(() => clearTimeout(echo));
        if (!read) continue;
        if (read.done) return;
        next = undefined;

        const { view, game_id = view?.id ?? "" } = read.value;
        // After a restore, ids are used again, and what we kept under them never happened.
        const firstId = read.value.events[0]?.id ?? (view?.last_event_id ?? Infinity) + 1;
        const kept = progress.untold.get(game_id)?.filter((event) => event.id < firstId) ?? [];
        const events = [...kept, ...read.value.events];
        progress.untold.set(game_id, events);
        progress.lastId = view?.last_event_id;
        // A key's stream drops a game at its end, and so brings no later write to it.
        const isDropped = !view || (view.status === "finished" && path === "/v1/stream" && !call.query?.games);
        heard.set(game_id, isDropped ? Infinity : view.last_event_id);
        waiting.set(game_id, { ...read.value, events });
      }
    } finally {
      this.#streams.delete(stream);
      connection.abort();
    }
  }

  /** @type {(method: string, path: string, call: RequestOptions) => Promise<any>} */
  async #repeat(method, path, call) {
    const body = call.body && JSON.parse(JSON.stringify(call.body)); // The caller may change it between attempts.
    for (const retries = new Retries(call); ; ) {
      try {
        let text = "";
        for await (const chunk of this.#exchange(method, path, { ...call, body })) text += chunk;
        const reply = text ? parsed(text) : null;
        if (reply !== undefined) return reply;
        if (path.startsWith("/v1/")) throw new Problem(200);
        return text;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        // A deleted game takes its keys along, so the repeat of a deletion finds nothing.
        if (method === "DELETE" && /^\/v1\/games\/[^/]+$/.test(path) && error.status === 404 && !retries.isFresh)
          return null;
        if (!isPassing(error)) throw error;
        await retries.pause(error);
      }
    }
  }

  /**
   * One attempt: the text of a successful reply as it comes, or a Problem.
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions} call
   */
  async *#exchange(method, path, call, connection = new AbortController()) {
    const request = this.#build(method, path, call);
    const { signal } = connection;
    /** @type {<T>(step: Promise<T>, ms: number) => Promise<T>} */
    const within = (step, ms) => {
      const timer = setTimeout(() => connection.abort(), ms);
      return step
        .catch((cause) => Promise.reject(call.signal?.aborted ? call.signal.reason : unreachable(cause)))
        .finally(() => clearTimeout(timer));
    };
    call.signal?.throwIfAborted();
    call.signal?.addEventListener("abort", () => connection.abort(), { signal });
    try {
      const waitMs = 1000 * Number(new URL(request.url).searchParams.get("wait")) || 0;
      const response = await within(fetch(request, { signal }), ANSWER_MS + waitMs);
      call.onResponse?.(response);
      if (!response.ok) throw refusal(response, await within(response.text(), ANSWER_MS));
      const reader = response.body?.getReader();
      for (const decoder = new TextDecoder(); reader; ) {
        const { done, value } = await within(reader.read(), SILENCE_MS);
        if (done) return;
        yield decoder.decode(value, { stream: true });
      }
    } finally {
      connection.abort();
    }
  }

  /** @type {(method: string, path: string, call: RequestOptions) => Request} */
  #build(method, path, { token, lang, key, query, body }) {
    const url = path.startsWith("/") ? new URL(this.#root + path) : null;
    if (!url?.href.startsWith(`${this.#root}/`)) throw new TypeError('A path is like "/v1/rulesets".');
    for (const [name, value] of Object.entries({ lang, ...query }))
      if (value != null) url.searchParams.set(name, String(value));
    // The error that fetch has for this would quote them.
    if (/[^ -~]/.test(`${token?.trim()}${key}`)) throw new TypeError("A token or key has only printable ASCII.");
    const headers = {
      ...(token && { Authorization: `Bearer ${token.trim()}` }),
      ...(key && { "Idempotency-Key": key }),
      ...(body && { "Content-Type": "application/json" }),
    };
    // A redirect could take a token in the body to another origin. A cache would make equal streams take turns.
    return new Request(url, { method, headers, body: JSON.stringify(body), redirect: "manual", cache: "no-store" });
  }

  /** @type {(options: RequestOptions) => RequestOptions} */
  #settled(options) {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    return { ...this.#settings, ...Object.fromEntries(given) };
  }
}

/**
 * What outlasts a connection: the last id that came, and by game the events that have not been yielded.
 * @typedef {{ lastId?: number, untold: Map<string, GameUpdate["events"]> }} Progress
 */

/** The pauses between attempts that fail in a row. */
class Retries {
  #failures = 0;
  #since = 0;
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  get isFresh() {
    return this.#failures === 0;
  }

  /**
   * Waits for the next attempt, or throws if there is to be none.
   * @param {Problem} problem
   */
  async pause(problem) {
    const { retryMs = RETRY_MS, onRetry, signal } = this.#options;
    if (this.isFresh) this.#since = performance.now();
    const leftMs = retryMs - (this.isFresh ? 0 : performance.now() - this.#since);
    if (leftMs <= 0 || problem.retryAfterMs > leftMs) throw problem;
    onRetry?.(problem);
    signal?.throwIfAborted();
    // The jitter keeps a whole pub from coming back at the same instant.
    const backOffMs = Math.min(5000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    const over = new AbortController();
    await new Promise((resume) => {
      const timer = setTimeout(resume, Math.min(problem.retryAfterMs + backOffMs, leftMs, 2 ** 31 - 1));
      over.signal.onabort = () => clearTimeout(timer);
      signal?.addEventListener("abort", resume, { signal: over.signal });
      if (!problem.retryAfterMs) globalThis.addEventListener?.("online", resume, { signal: over.signal });
    });
    over.abort();
    signal?.throwIfAborted();
  }
}

/**
 * Whether the same request may fare better later.
 * @param {Problem} problem
 */
export const isPassing = ({ status, code }) => code === "unreachable" || status === 429 || status > 501;

/** @param {unknown} [cause] */
const unreachable = (cause) =>
  Object.assign(new Problem(0, { code: "unreachable", detail: "The service cannot be reached." }), { cause });

/** @type {(response: Response, text: string) => Problem} */
function refusal({ status, headers }, text) {
  const after = headers.get("Retry-After") ?? "";
  const afterMs = /^\d+$/.test(after) ? 1000 * Number(after) : Date.parse(after) - Date.now();
  return new Problem(status, parsed(text) ?? {}, Math.max(0, afterMs || 0));
}

/**
 * Undefined for what is not JSON, such as a proxy's error page.
 * @param {string} text
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Each of the service's Server-Sent Events is one `data:` line.
 * @param {AsyncIterable<string>} chunks
 * @returns {AsyncGenerator<GameUpdate, void>}
 */
async function* messagesOf(chunks) {
  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}

/**
 * Where a token is made, a player's key goes into the body, to become that token.
 * @type {(token: string | null | undefined, field: string, body: Record<string, unknown>) => RequestOptions}
 */
const bringing = (token, field, body) =>
  token?.startsWith("player_") ? { token: null, body: { ...body, [field]: body[field] ?? token } } : { token, body };

/** Of version 4. `crypto.randomUUID` is missing on plain-http addresses, such as a laptop's on the pub's network. */
export const randomUuid = () =>
  "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) => {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    return (place === "x" ? byte % 16 : 8 + (byte % 4)).toString(16);
  });
