"""The JavaScript client as the service serves it, under Node. The service is under a base path throughout."""

import json
import subprocess
import threading
from pathlib import Path

import pytest
import requests

from tests.support.processes import RedisServer, Replica, wait_until

SCENE = Path(__file__).with_name("scene.mjs")
BASE_PATH = "/pub/cards"
RULESETS = ["king_and_peasant", "karnoeffel"]
PRELUDE = f"""
import assert from "node:assert/strict";
import {{ ask, failure, holdMoves, hurry, idsOf, listening, range, relayTo, sleep, soon, threePeople, until, withBots }}
  from "{SCENE.as_uri()}";
import {{ Problem, Stammtisch, randomUuid }} from "./client.mjs";

delete Crypto.prototype.randomUUID; // As on a plain-http address.
const given = JSON.parse(process.argv[2]);
const relay = await relayTo(given.url);
const api = new Stammtisch(relay.url), direct = new Stammtisch(given.url);
const key = `player_${{randomUuid()}}`;
"""


def service(folder, store, **variables):
    return Replica(folder, store.url, STAMMTISCH_BASE_PATH=BASE_PATH, **variables)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("store")) as redis:
        yield redis


@pytest.fixture(scope="module")
def server(store):
    with service(store.folder, store, STAMMTISCH_MESSAGES_PER_MINUTE=6000) as replica:
        yield replica


@pytest.fixture
def node(server, tmp_path):
    """Runs a script to its end. It must end by itself, so a connection or timer that is left behind fails it."""

    def run(script, at=server, asked=None, **given):
        url = at.url + BASE_PATH
        (tmp_path / "client.mjs").write_bytes(requests.get(f"{url}/client.js", timeout=30).content)
        (tmp_path / "script.mjs").write_text(f'{PRELUDE}{script}\nconsole.log("done");')
        command = ["node", "--expose-gc", "script.mjs", json.dumps({"url": url, **given})]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
            watchdog, lines = threading.Timer(90, process.kill), []
            watchdog.start()
            try:
                for line in process.stdout:
                    if job := (asked or {}).get(line.strip()):
                        job()
                        print(file=process.stdin, flush=True)
                    else:
                        lines.append(line)
                assert (process.wait(), lines) == (0, ["done\n"]), "".join(lines)
            finally:
                watchdog.cancel()
                process.kill()

    return run


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_loop_plays_a_whole_game_while_somebody_talks(node, ruleset):
    node(
        """
        const { game, host } = await withBots(api, given.ruleset);
        // Each move is overtaken by talk, whose view still offers that move.
        relay.before = ({ url }) => url.includes("/moves") && host.say("Hurry up");
        const updates = [];
        for await (const update of game.follow({ after: 0 })) {
          updates.push(update);
          if (update.view.legal_moves.length) await game.move(update.view.legal_moves[0]);
        }
        const { view } = updates.at(-1);
        assert.equal(updates.findIndex(({ view }) => view.status === "finished"), updates.length - 1);
        assert.deepEqual(idsOf(updates), range(1, view.last_event_id));
        assert.ok(relay.to("/moves").length >= 5);
        assert.ok(relay.seen.every(({ url }) => !url.includes(game.token)));
        """,
        ruleset=ruleset,
    )


def test_a_message_waits_for_a_move_in_flight_through_another_handle_and_joins_the_next(node):
    node("""
        const { id, mover, other } = await threePeople(api);
        const updates = mover.follow(), { view } = (await updates.next()).value;
        const release = holdMoves(relay, "before");
        const moved = api.request("POST", `/v1/games/${id}/moves`, { token: mover.token, body: view.legal_moves[0] });
        await other.say("Hurry up");
        const next = updates.next();
        assert.equal(await soon(next), "nothing");
        release();
        const { value } = await next;
        assert.deepEqual(value.view, await moved);
        assert.deepEqual(value.events.map(({ type }) => type), ["message", "played"]);
        await updates.return();
    """)


def test_a_message_that_waited_for_a_refused_move_comes_after_all(node):
    node("""
        const { mover, other } = await threePeople(api);
        const updates = mover.follow(), { view } = (await updates.next()).value;
        const release = holdMoves(relay, "before");
        const refused = failure(mover.move({ type: "play", cards: [view.hand[0], view.hand.at(-1)] }));
        await other.say("Hurry up");
        const next = updates.next();
        assert.equal(await soon(next), "nothing");
        release();
        assert.equal((await refused).status, 409);
        assert.deepEqual((await next).value.events.map(({ text }) => text), ["Hurry up"]);
        await updates.return();
    """)


def test_a_move_is_shown_while_its_reply_is_still_on_the_way(node):
    node("""
        const { mover } = await threePeople(api);
        const updates = mover.follow(), { view } = (await updates.next()).value;
        const release = holdMoves(relay, "after");
        const moved = mover.move(view.legal_moves[0]), { value } = await updates.next();
        release();
        assert.deepEqual(value.view, await moved);
        await updates.return();
    """)


def test_a_waiting_message_keeps_its_events_through_a_lost_connection(node):
    node("""
        const { mover, other } = await threePeople(api);
        const updates = mover.follow(), { view } = (await updates.next()).value;
        const release = holdMoves(relay, "before"), moved = mover.move(view.legal_moves[0]);
        await other.say("Before");
        const next = updates.next();
        assert.equal(await soon(next), "nothing");
        relay.to("/stream")[0].cut();
        await other.say("Between");
        await until(() => relay.to("/stream").length === 2);
        assert.equal(await soon(next), "nothing");
        release();
        const { value } = await next;
        assert.deepEqual(value.view, await moved);
        assert.deepEqual(value.events.map(({ text, type }) => text ?? type), ["Before", "Between", "played"]);
        await updates.return();
    """)


def test_among_many_games_only_the_one_with_the_move_waits(node):
    node("""
        const [first, second] = [await threePeople(api), await threePeople(api)];
        const updates = api.follow({ games: [first.id, second.id] });
        await updates.next(), await updates.next();
        const release = holdMoves(relay, "before"), moved = first.mover.move(await first.mover.hint());
        await first.other.say("Hurry up");
        await second.other.say("Hello");
        assert.equal((await updates.next()).value.game_id, second.id);
        release();
        const { value } = await updates.next();
        assert.deepEqual([value.game_id, value.view.version], [first.id, (await moved).version]);
        assert.deepEqual(value.events.map(({ type }) => type), ["message", "played"]);
        await updates.return();
    """)


def test_one_loop_plays_many_games_and_ends_when_each_is_finished_or_gone(node):
    node("""
        const player = new Stammtisch(relay.url, { token: key });
        const games = [];
        for (const ruleset of ["king_and_peasant", "karnoeffel"])
          games.push((await withBots(player, ruleset, key)).game.id);
        const gone = await threePeople(api);
        await gone.host.request("DELETE", "");
        relay.before = ({ url }) => url.includes("/moves") && Promise.all(games.map((id) => player.game(id).say("Go")));
        const ends = [];
        for await (const { game_id, view } of player.follow({ games: [...games, gone.id] })) {
          if (!view || view.status === "finished") ends.push(game_id);
          else if (view.legal_moves.length) await player.game(game_id).move(view.legal_moves[0]);
        }
        assert.deepEqual(ends.sort(), [...games, gone.id].sort());
        assert.equal((await player.follow({ games: [] }).next()).done, true);
    """)


def test_following_many_ends_although_an_id_came_with_its_lines_end(node):
    node("""
        const id = "a".repeat(32), seen = [];
        for await (const { game_id } of api.follow({ games: [`${id}\\r`, ""], signal: AbortSignal.timeout(5000) }))
          seen.push(game_id);
        assert.deepEqual(seen, [id]);
    """)


def test_talk_in_a_game_that_has_left_a_keys_stream_does_not_cost_the_connection(node):
    node("""
        const player = new Stammtisch(relay.url, { token: key });
        const { game, host } = await withBots(direct, "karnoeffel", key);
        const stop = new AbortController(), updates = player.follow({ signal: stop.signal });
        await updates.next();
        await host.request("POST", "/end");
        while ((await updates.next()).value.view.status !== "finished");
        await player.game(game.id).say("Good game");
        const waiting = failure(updates.next());
        await sleep(4000);
        stop.abort();
        await waiting;
        assert.equal(relay.to("/v1/stream").length, 1);
    """)


def test_a_key_hosts_joins_plays_quickly_and_lists_and_follows_its_games(node):
    node("""
        const player = new Stammtisch(relay.url, { token: key, lang: "de" });
        const table = { ruleset: "karnoeffel", seats: [{}, {}, {}, {}] };
        const [own, others] = [await player.create(table), await api.create(table)];
        assert.equal(own.host_token, key);
        assert.equal((await player.game(own.id).join({ bot: "steady" })).token, key);
        assert.equal((await player.game(own.id).join({ name: "Ada" })).token, key);
        assert.equal((await failure(player.game(others.id).join({ name: "Ada" }))).code, "invite_required");
        const guest = await player.game(others.id).join({ name: "Ada", invite: others.invite });
        const quick = await player.quickPlay({ ruleset: "karnoeffel", name: "Ada" });
        assert.deepEqual([guest.token, quick.token, (await guest.view()).you], [key, key, 0]);
        assert.equal((await player.game(others.id, null).view()).you, null);

        const ids = [quick.id, others.id, own.id], followed = [];
        for await (const { game_id } of player.follow()) if (followed.push(game_id) === 3) break;
        assert.deepEqual(followed.sort(), ids.toSorted());
        const listed = async (host) => (await player.games({ host })).map(({ id }) => id).sort();
        assert.deepEqual([await listed(true), await listed(false)], [[own.id], [quick.id, others.id].sort()]);
        for (let more = 0; more < 100; more++) ids.unshift((await player.create(table)).id);
        assert.deepEqual((await player.games({ status: "waiting" })).map(({ id }) => id).sort(), ids.sort());
        assert.ok(relay.to("/me/games").length > 1);
        assert.deepEqual(await player.games({ status: "finished" }), []);
    """)


def test_every_write_is_made_once_although_its_first_reply_is_lost(node):
    node("""
        const lost = new Set();
        relay.after = ({ headers: { "idempotency-key": key }, cut }) => key && !lost.has(key) && lost.add(key) && cut();
        const seats = [{}, { name: "Ben" }, { name: "Cem" }, { name: "Dora" }];
        const created = await api.create({ ruleset: "karnoeffel", seats, host_token: key });
        const ada = await api.game(created.id).join({ name: "Ada", invite: created.invite });
        await ada.say("Hello");
        const mover = api.game(created.id, created.seats[(await ada.view()).turn].token ?? ada.token);
        await mover.move({ ...(await mover.view()).legal_moves[0], version: undefined });

        const { events } = await ada.request("GET", "/events");
        const count = (type) => events.filter((event) => event.type === type).length;
        assert.deepEqual(["seat_taken", "message", "played"].map(count), [1, 1, 1]);
        assert.equal((await api.games({ token: key })).length, 1);
        assert.equal(await api.game(created.id, key).request("DELETE", ""), null);
        assert.equal((await failure(ada.view())).code, "game_not_found");
        assert.deepEqual([lost.size, relay.seen.filter(({ method }) => method !== "GET").length], [5, 10]);
    """)


def test_a_callers_own_key_is_used(node):
    node("""
        const { mover } = await threePeople(api), replays = [];
        const onResponse = ({ headers }) => replays.push(headers.get("Idempotent-Replayed"));
        const options = { key: "draft-1", onResponse };
        assert.deepEqual(await mover.say("Hello", options), await mover.say("Hello", options));
        assert.deepEqual(replays, [null, "true"]);
    """)


def test_the_loop_plays_through_a_sigkill_and_misses_no_event(node, store, tmp_path):
    with service(tmp_path, store) as replica:
        node(
            """
            const { game } = await withBots(direct, "king_and_peasant");
            const updates = [], connection = [];
            let moves = 0;
            for await (const update of game.follow({ after: 0, onConnection: (isUp) => connection.push(isUp) })) {
              updates.push(update);
              const [move] = update.view.legal_moves;
              if (move && ++moves === 2) await ask("kill").then(() => Promise.all([game.move(move), ask("start")]));
              else if (move) await game.move(move);
            }
            assert.equal(updates.at(-1).view.status, "finished");
            assert.deepEqual(idsOf(updates), range(1, updates.at(-1).view.last_event_id));
            assert.deepEqual(connection, [true, false, true]);
            """,
            at=replica,
            asked={"kill": replica.kill, "start": replica.start},
        )


def test_a_new_connection_is_believed_when_the_store_has_lost_our_move(node, tmp_path):
    with RedisServer(tmp_path) as store, service(tmp_path, store) as replica:

        def go_back():
            store.kill()
            store.start()
            wait_until(lambda: requests.get(f"{replica.url}/readyz", timeout=30).ok)

        node(
            """
            const { mover } = await threePeople(api);
            const updates = mover.follow(), { view } = (await updates.next()).value;
            await ask("save");
            const moved = await mover.move(view.legal_moves[0]);
            assert.deepEqual((await updates.next()).value.view, moved);
            await ask("go back");
            assert.deepEqual((await updates.next()).value, { view, events: [] });
            await mover.say("Once more");
            assert.deepEqual(idsOf([(await updates.next()).value]), [view.last_event_id + 1]);
            await updates.return();
            """,
            at=replica,
            asked={"save": store.client.save, "go back": go_back},
        )


def test_the_services_own_429_is_waited_out_or_raised_if_it_lasts_too_long(node, store, tmp_path):
    with service(tmp_path, store, STAMMTISCH_STREAMS_PER_TOKEN=1, STAMMTISCH_GAMES_PER_HOUR=1) as replica:
        store.client.flushall()
        node(
            """
            const { mover } = await threePeople(api);
            const limited = await failure(threePeople(api));
            assert.deepEqual([limited.status, limited.code, relay.seen.length], [429, "rate_limited", 2]);

            const first = mover.follow(), pauses = [];
            await first.next();
            const second = mover.follow({ onRetry: (problem) => (pauses.push(problem), first.return()) });
            assert.equal((await second.next()).value.view.id, mover.id);
            const [, refused, repeated] = relay.to("/stream");
            assert.ok(pauses[0].status === 429 && pauses[0].retryAfterMs >= 1000);
            assert.ok(repeated.at - refused.at >= pauses[0].retryAfterMs);
            await second.return();
            """,
            at=replica,
        )


def test_a_write_obeys_retry_after_in_seconds_and_as_a_date_under_one_key(node):
    node("""
        const { mover } = await threePeople(api);
        const refusals = [[429, () => "1"], [503, () => new Date(Date.now() + 2100).toUTCString()]];
        relay.before = ({ response }) => {
          const [status, after] = refusals.shift() ?? [];
          if (status) response.writeHead(status, { "Retry-After": after() }).end("<h1>Busy</h1>");
        };
        await mover.say("Hello");
        const [first, second, third] = relay.to("/messages");
        assert.ok(second.at - first.at >= 1000 && third.at - second.at >= 1000);
        assert.equal(new Set([first, second, third].map(({ headers }) => headers["idempotency-key"])).size, 1);
    """)


def test_heartbeats_keep_a_connection_and_silence_ends_it(node):
    node("""
        const { mover, other } = await threePeople(api);
        hurry(30);
        const updates = mover.follow();
        await updates.next();
        const next = updates.next(), stream = Object.assign(relay.to("/stream").at(-1), { silent: true });
        for (let beats = 0; beats < 20; beats++) await sleep(100, stream.response.write(": heartbeat\\n\\n"));
        assert.ok(!stream.closed);
        await other.say("Anybody there?");
        assert.deepEqual((await next).value.events.map(({ text }) => text), ["Anybody there?"]);
        assert.ok(stream.closed);
        await updates.return();
    """)


def test_a_stream_that_does_not_bring_our_own_move_is_replaced_although_it_has_heartbeats(node):
    node("""
        const { mover } = await threePeople(api);
        const updates = mover.follow(), { view } = (await updates.next()).value;
        const next = updates.next(), stream = Object.assign(relay.to("/stream")[0], { silent: true });
        setInterval(() => stream.response.write(": heartbeat\\n\\n"), 100).unref();
        const moved = await mover.move(view.legal_moves[0]);
        assert.deepEqual((await next).value.view, moved);
        await updates.return();
    """)


def test_a_request_that_gets_no_answer_is_repeated_but_a_wait_gets_its_time(node):
    node("""
        const { other } = await threePeople(api), { version } = await other.view();
        hurry(10);
        relay.before = () => relay.to("/standings").length === 1 && new Promise(() => {});
        await other.request("GET", "/standings");
        relay.before = () => sleep(2000);
        await other.request("GET", "/view", { query: { wait: 60, after_version: version - 1 } });
        assert.equal(relay.to("wait=60").length, 1);
    """)


def test_leaving_the_loop_or_aborting_closes_the_connection(node):
    node("""
        const { id, mover } = await threePeople(api);
        for await (const _ of mover.follow()) { await sleep(10); gc(); break; }
        for await (const _ of api.follow({ games: [id] })) break;
        const stop = new AbortController(), updates = mover.follow({ signal: stop.signal });
        await updates.next();
        const next = failure(updates.next());
        await sleep(10), gc(), stop.abort();
        assert.equal((await next).name, "AbortError");
        await until(() => relay.to("/stream").every(({ closed }) => closed));
        assert.equal(relay.to("/stream").length, 3);

        relay.before = ({ response }) => response.writeHead(503, { "Retry-After": "500" }).end();
        const paused = mover.view({ retryMs: Infinity, signal: AbortSignal.timeout(300) });
        assert.equal((await failure(paused)).name, "TimeoutError");
    """)


def test_following_ends_with_the_game_unless_it_stays_and_raises_when_the_seat_is_lost(node):
    node("""
        const { mover, other, host } = await threePeople(api);
        const [leaving, staying, removed] = [mover.follow(), mover.follow({ stay: true }), other.follow()];
        await Promise.all([leaving.next(), staying.next()]);
        await host.request("DELETE", `/seats/${(await removed.next()).value.view.you}`);
        assert.equal((await failure(removed.next())).code, "bad_token");
        await host.request("POST", "/end");
        for (const updates of [leaving, staying])
          await until(async () => (await updates.next()).value.view.finished_at);
        await host.say("Good night");
        assert.equal((await leaving.next()).done, true);
        assert.equal((await staying.next()).value.events[0].text, "Good night");
        await staying.return();
    """)


def test_a_refusal_is_a_problem_and_is_not_repeated(node):
    node("""
        const { other } = await threePeople(api);
        const refused = await failure(other.move({ type: "pass" }, { lang: "de" }));
        assert.ok(refused instanceof Problem);
        assert.deepEqual([refused.status, refused.code, relay.to("/moves").length], [409, "not_your_turn", 1]);
        assert.notEqual(refused.detail, (await failure(other.move({ type: "pass" }))).detail);
        assert.equal((await failure(api.quickPlay({ ruleset: "karnoeffel" }))).errors[0].field, "name");
        assert.equal((await failure(new Stammtisch(`${relay.url}/v1`).game(other.id).follow().next())).status, 404);
    """)


def test_what_is_not_the_service_is_a_problem_too(node):
    node("""
        const client = new Stammtisch(relay.url, { retryMs: 500 }), game = client.game("any");
        for (const answer of [({ cut }) => cut(), ({ response }) => response.writeHead(502).end("<h1>Bad</h1>")]) {
          relay.before = answer;
          relay.seen.length = 0;
          for (const { code } of await Promise.all([game.view(), game.follow().next()].map(failure)))
            assert.equal(code, "unreachable");
          assert.ok(relay.seen.length >= 4);
        }
        relay.before = ({ response }) => response.writeHead(501).end("<h1>Unsupported method</h1>");
        relay.seen.length = 0;
        assert.deepEqual([(await failure(game.say("Hello"))).code, relay.seen.length], ["unexpected_reply", 1]);
        relay.before = ({ response }) => response.end("<h1>Log in to this network</h1>");
        assert.equal((await failure(game.view())).code, "unexpected_reply");
        assert.equal((await failure(game.follow().next())).code, "unreachable");
    """)


def test_a_token_goes_to_no_other_origin_and_into_no_error(node):
    node("""
        const { inspect } = await import("node:util");
        let visits = 0;
        const elsewhere = await listening((_, response) => response.end(String(++visits)));
        const player = new Stammtisch(new URL(relay.url).origin, { token: key, retryMs: 0 });
        const { host } = new URL(elsewhere);
        relay.before = ({ response }) => response.writeHead(307, { Location: elsewhere }).end();
        const errors = [];
        for (const path of [elsewhere, `@${host}/`, `//${host}/`, `/\\\\${host}/`, "v1/rulesets"])
          errors.push(await failure(player.request("GET", path)));
        errors.push(await failure(player.quickPlay({ ruleset: "karnoeffel", name: "Ada" })));
        errors.push(await failure(player.game("any", `${key}\\nx`).view()));
        errors.push(await failure(player.game("any", `${key}…`).follow().next()));
        relay.before = ({ cut }) => cut();
        errors.push(await failure(player.games()));
        assert.equal(visits, 0);
        assert.ok(!inspect(errors, { depth: null }).includes(key));
        assert.ok((await failure(api.request("GET", "/../other"))) instanceof TypeError);
    """)
