"""A release fills a store and stops, with work of every kind due. Today's code must carry on from there."""

import functools
import json
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from stammtisch.store import keys
from stammtisch.verify import verify
from tests.backup.moving import exported, moved
from tests.fairness.sources import InProcess
from tests.games.results import seats_of_the_best, standings_that_add_up
from tests.released import scenes
from tests.released.releases import FIRST, SECOND, THIRD, old_indexes, python, start_together
from tests.support.apps import ADMIN, CHAT, CLUB, Receiver, failing, open_table, with_webhook, working
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, milliseconds, ok, types
from tests.support.processes import RedisServer, Replica, WorkerProcess, wait_until
from tests.support.stored import cut_to, keys_of, stored_game

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}
SHORT = {"options": {"rounds_to_win": 1}}
DAY = 86_400


def leave_work(api, old, key=None):
    """With no worker running."""
    create = functools.partial(open_table, api, key, ruleset=KARNOEFFEL)
    old.bots += [create([BOT] * 4, **SHORT), create([BOT] * 3, ruleset=KING_AND_PEASANT, options={"rounds": 2})]
    old.bot_on_turn.append(create([BOT, ADA, ADA, ADA]))
    old.clocks.append(create([ADA] * 4, turn_seconds=1))
    old.long_clocks.append(create([ADA] * 4, turn_seconds=3600))
    old.lobby.append(create([ADA, {}, {}, {}], public=True))
    old.watchable.append(create([ADA] * 4, public=True))
    old.watchable[-1].play_until(lambda view: view["round"] == 2)


@pytest.fixture(scope="module")
def old(request, unpack, tmp_path_factory):
    """The store as the release left it, exports of it, and its tables by what is to become of them."""
    release, has_apps, folder = unpack(request.param), request.param != FIRST, tmp_path_factory.mktemp("old")
    old = SimpleNamespace(bots=[], bot_on_turn=[], clocks=[], long_clocks=[], lobby=[], watchable=[], of_app=[])
    with RedisServer(folder) as old.redis, Receiver() as old.receiver:
        apps = [with_webhook("club", CLUB, old.receiver), {"name": "chat", "key": CHAT}]
        variables = release.variables | {"STAMMTISCH_APPS": json.dumps(apps), "STAMMTISCH_RATE_LIMITS": "off"}
        old.apps = json.dumps([*apps, {"name": "staff", "key": ADMIN, "admin": True}])  # The admin is new.
        with ExitStack() as stack:
            web = Replica(folder, old.redis.url, "--no-worker", **variables)
            _, worker = start_together(stack, web, WorkerProcess(folder, old.redis.url, **variables))
            api = release.api(web)
            old.finished = api.create(KARNOEFFEL, [BOT] * 4, **SHORT)
            wait_until(lambda: old.finished.summary()["status"] == "finished")
            plays = [scenes.ended_without_its_leader, scenes.back_and_gone, *[scenes.dropping_in] * has_apps]
            old.scenes = [play(api, lambda: time.sleep(0.005)) for play in plays]
            old.winners = old.scenes[0].table.summary()["winners"]
            if has_apps:
                delivered, half_delivered = (open_table(api, CLUB) for _ in range(2))
                wait_until(lambda: len(old.receiver.heard()) == 2 and not old.redis.client.keys("*:webhooks:*"))
                old.receiver.answer = failing()
                half_delivered.step()
                wait_until(lambda: old.redis.client.keys("*:webhooks:*:again"))
            assert worker.stop() == 0
            old.receiver.answer = working
            leave_work(api, old)
            if has_apps:
                leave_work(api, old, CHAT)  # An app's games are in format 2, which has queues of its own.
                old.of_app = [delivered, half_delivered, open_table(api, CLUB)]
            old.deleted = [open_table(api, CLUB, public=True)] if request.param == THIRD else []
            assert all(table.delete(who="host").ok for table in old.deleted)
            sent = [each for scene in old.scenes for each in scene.sent]
            sent = [each for each in sent if has_apps or each["path"].endswith(("/moves", "/messages"))]
            old.repeats = [(each, api.request(**each)) for each in sent]
            still = [old.finished, *old.long_clocks, *old.lobby, *old.watchable, *old.of_app]
            old.answers = [(table, path, ok(table.get(path, "host"))) for table in still for path in ("", "/record")]
            old.views = [(table, table.view(0)) for table in still[1:]]
        formats = {stored_game(old.redis, table)["format"] for table in old.clocks}
        assert formats == {FIRST: {1}, SECOND: {1, 2}, THIRD: {3}}[request.param]
        old.files = {"today's export": exported(old.redis.url)}
        if has_apps:
            old.files["its own export"] = python(
                "-m", "stammtisch", "export", "-", REDIS_URL=old.redis.url, **variables
            )
        old.posts = list(old.receiver.taken)
        yield old


ROUTES = [(FIRST, "in place"), (SECOND, "in place"), (SECOND, "its own export")]
ROUTES += [(THIRD, "in place"), (THIRD, "its own export"), (THIRD, "today's export")]


@pytest.mark.parametrize(("old", "route"), ROUTES, indirect=["old"], scope="module")
def test_nothing_that_was_due_is_lost(old, route, tmp_path):
    old.receiver.taken[:] = old.posts
    with ExitStack() as stack:
        redis = old.redis
        if route != "in place":
            redis = stack.enter_context(RedisServer(tmp_path))
            assert moved(old.files[route], redis.url).keys() == {"SOUND", *["GONE"] * len(old.deleted)}
        replica = stack.enter_context(Replica(tmp_path, redis.url, STAMMTISCH_APPS=old.apps))
        api = Api(replica.url)
        check_due_work(old, api, redis)
        check_lists(old, api, redis)
        check_webhooks(old, api, redis)
        check_games(old, api, redis)
        check_players(old, api, redis)
        wait_until(lambda: not old_indexes(redis.client), what="the old indexes to be empty")
        assert [line for line in replica.log_lines() if line["level"] == "error"] == []


def check_due_work(old, api, redis):
    wait_until(lambda: all(t.via(api).summary()["status"] == "finished" for t in old.bots), what="bots alone")
    wait_until(lambda: all(t.via(api).summary()["turn"] == 1 for t in old.bot_on_turn), what="a bot's turn")
    wait_until(lambda: all(any(e["timed_out"] for e in t.via(api).events()) for t in old.clocks), what="the clocks")
    for table in old.long_clocks:
        due_at = functools.partial(redis.client.zscore, keys.due(keys.shard_of(table.id), "attended"), table.id)
        assert wait_until(due_at) == milliseconds(table.via(api).summary()["turn_deadline"])


def check_lists(old, api, redis):
    def has(tables, path, token=None):
        return [game["id"] for game in ok(api.get(path, token=token))["games"]] == [t.id for t in tables[::-1]]

    wait_until(lambda: has(old.lobby, "/v1/games"), what="the lobby")
    wait_until(lambda: has(old.watchable, "/v1/games?status=playing"), what="the games to watch")
    wait_until(lambda: has(old.lobby, "/v1/app/games?all=true&status=waiting", ADMIN), what="the admin's list")
    assert has(old.of_app, "/v1/app/games", CLUB)


def check_webhooks(old, api, redis):
    """Each event comes once, and each game stays long enough to tell of its expiry."""

    def heard():
        return {id: [(event["id"], event["type"]) for event in events] for id, events in old.receiver.heard().items()}

    logs = {table.id: list(enumerate(types(table.via(api).events()), 1)) for table in old.of_app}
    for table in old.deleted:
        logs[table.id] = list(enumerate(["game_created", "game_started", "dealt", "game_deleted"], 1))
    wait_until(lambda: heard() == logs, what="the webhooks")
    wait_until(lambda: all(redis.client.ttl(keys_of(t)[0]) > 32 * DAY for t in old.of_app), what="games to linger")


def check_games(old, api, redis):
    for table, path, answer in old.answers:
        assert cut_to(answer, ok(table.via(api).get(path, "host"))) == answer
    for table, view in old.views:
        assert cut_to(view, table.via(api).view(0)) == view
    for request, then in old.repeats:
        now = api.request(**request)
        assert now.status_code == then.status_code, (request, now.text)
        assert not now.ok or now.headers["Idempotent-Replayed"]
        if now.ok and {"token", "invite"} & then.json().keys():  # The others show the game as it is by now.
            assert cut_to(then.json(), now.json()) == then.json()
    assert not any(redis.client.exists(*keys_of(table)) for table in old.deleted)
    for table in (old.finished, *old.bots):
        assert verify(InProcess(table.via(api), redis))[-1].endswith("moves and the scores.")


def check_players(old, api, redis):
    finished, *unfinished = tables = [scene.table.via(api) for scene in old.scenes]
    with_ben = {table.id for table in tables} | {finished.summary()["next_game_id"]}
    wait_until(lambda: {g["id"] for g in ok(api.get("/v1/me/games", token=scenes.BENS_KEY))["games"]} == with_ben)
    for scene, table in zip(old.scenes, tables, strict=True):
        assert [round["players"] for round in ok(table.get("/record"))["rounds"]] == scene.rounds
    assert finished.summary()["winners"] == old.winners != seats_of_the_best(standings_that_add_up(finished))
    for table in unfinished:
        assert ok(table.post("/end", who="host"))["winners"] == seats_of_the_best(standings_that_add_up(table))
    for table in tables:
        assert verify(InProcess(table, redis))[-1].endswith("moves and the scores.")
