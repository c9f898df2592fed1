"""The released commit and today's code on one Redis, as during a rolling update or after a rollback."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

import pytest
import requests

from stammtisch.games.service import Service
from stammtisch.settings import Settings
from stammtisch.store import keys
from stammtisch.table import turns
from tests.high_card.serving import high_card_replica
from tests.released.comparing import released_indexes, says_the_same_and_more
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, Table, first_legal, ok, refused, types
from tests.support.contract import Contract
from tests.support.processes import RedisServer, Replica, WorkerProcess, wait_until
from tests.support.stored import editing, stored_game, unchanged, wait_for_follower

PEOPLE_AND_A_BOT = [{"name": "Ada"}, {"name": "Ben"}, {"bot": "steady"}, {"name": "Dora"}]


@pytest.fixture
def newer(redis):
    """Today's code with a game that the release lacks."""
    with high_card_replica(redis.folder, redis.url, "--no-worker") as server:
        yield Api(server.url, Contract(requests.get(f"{server.url}/openapi.json", timeout=30).text))


@pytest.mark.parametrize(
    ("ruleset", "options"), [(KING_AND_PEASANT, {"rounds": 2}), (KARNOEFFEL, {"rounds_to_win": 2})]
)
def test_they_take_turns_at_one_game_and_say_the_same_of_it(old, new, redis, ruleset, options):
    table = new.create(ruleset, PEOPLE_AND_A_BOT, options=options, seed="side by side")
    sides = cycle([table.via(old), table])
    ok(table.post("/messages", {"text": "Prost!", "move": {"type": "pass"}}, 0, key="talk"), 201)
    assert (
        table.via(old)
        .post("/messages", {"text": "Prost!", "move": {"type": "pass"}}, 0, key="talk")
        .headers["Idempotent-Replayed"]
    )
    with table.via(old).stream(1) as old_stream, table.stream(1) as new_stream:
        while (view := table.summary())["status"] == "playing":
            if view["turn"] == 2:
                ok(table.get(f"/view?wait=30&after_version={view['version']}"))
                continue
            move, key = first_legal(table.view(view["turn"])), str(view["version"])
            ok(next(sides).move(view["turn"], move, key=key))
            assert next(sides).move(view["turn"], move, key=key).headers["Idempotent-Replayed"]
            next(sides)
        assert list(new_stream) == table.events(1)
        says_the_same_and_more(table.events(1), list(old_stream))
    assert stored_game(redis, table)["format"] == 1
    for path in ("", "/view", "/events?limit=1000", "/record"):
        says_the_same_and_more(ok(table.get(path, 0)), ok(table.via(old).get(path, 0)))
    # Whichever of the two took a trick, today's code says why.
    tricks = [event for event in table.events() if event["type"] == "trick_won"]
    assert all(trick["card"] and trick["trump"] and trick["reason"] for trick in tricks)
    assert bool(tricks) == (ruleset == KARNOEFFEL)


@pytest.mark.parametrize(
    "body",
    [
        {"ruleset": KARNOEFFEL, "seats": [{}] * 3, "options": {"decks": 1}, "public": True, "seed": "x"},
        {"ruleset": KARNOEFFEL, "seats": [{}] * 4, "options": {"duel_wins": 999, "jokers": True}},
        {"ruleset": "skat", "seats": [{}] * 3, "options": {"opening": 2}},
        {"ruleset": KING_AND_PEASANT, "seats": [{}] * 3, "options": []},
    ],
)
def test_they_refuse_a_bad_table_in_the_same_words(old, new, body):
    problem = ok(new.post("/v1/games", body), 422)
    for part in (problem, *problem["errors"]):
        del part["params"]  # the one field that has been added
    assert problem == ok(old.post("/v1/games", body), 422)


def test_both_list_a_table_that_either_opened_and_seat_people_at_it(old, new):
    for opener, other in ((old, new), (new, old)):
        table = opener.create(seats=[{}] * 3, public=True)
        says_the_same_and_more(ok(new.get("/v1/games")), ok(old.get("/v1/games")))
        assert table.id in listed(other)
        for name in ("Ada", "Ben", "Cem"):
            table.via(other).join(name)
        assert table.id not in listed(opener)


def test_asked_at_once_they_open_one_rematch(old, new):
    for _ in range(10):
        table = new.create()
        ok(table.post("/end", who="host"))
        with ThreadPoolExecutor() as pool:
            answers = pool.map(lambda side: ok(side.post("/rematch", who=0), 201), [table, table.via(old)])
        assert {answer["id"] for answer in answers} == {table.summary()["next_game_id"]}


def test_the_release_plays_a_game_that_has_keys_for_its_table_and_an_extended_clock(old, new, redis):
    body, key = {"ruleset": KARNOEFFEL, "seats": [{"name": "Ada"}] * 4, "turn_seconds": 600}, str(uuid.uuid4())
    table = Table(new, ok(new.post("/v1/games", body, key=key), 201))
    replaced = ok(table.post("/seats/1/token", who=1, key=key))
    with closing(Service(Settings(redis_url=redis.url))) as service:
        opened = service.repository.open(table.id, None)
        events = turns.extend_clock(opened.game, opened.game.turn_deadline + 5000)
        assert service.repository.commit(opened.game, events, service.repository.clock(), opened.stored.stamp)
    assert types(table.events())[-1] == "clock_extended"
    says_the_same_and_more([table.events(0), table.view(0)], [table.via(old).events(0), table.via(old).view(0)])
    table.via(old).step()
    ok(table.via(old).get("/record"))
    assert ok(table.post("/seats/1/token", who=1, key=key)) == replaced
    assert ok(new.post("/v1/games", body, key=key), 201) == table.created


def test_todays_worker_runs_the_clocks_of_the_releases_replicas(release, tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        WorkerProcess(tmp_path, redis.url),
        Replica(tmp_path, redis.url, "--no-worker", PYTHONPATH=release / "service") as replica,
    ):
        contract = Contract((release / "openapi/released.json").read_text(encoding="utf-8"))
        table = Api(replica.url, contract).create(KARNOEFFEL, turn_seconds=2)
        assert ok(table.get("/events?after_id=3&wait=20"))["events"][0]["timed_out"]


def listed(api):
    return [game["id"] for game in ok(api.get("/v1/games"))["games"]]


def test_the_release_leaves_a_game_in_format_2_alone_and_todays_worker_plays_it(old, old_server, newer, redis):
    waiting = newer.create("high_card", [{}, {}], public=True)
    table = newer.create("high_card", [{"bot": "steady"}] * 2)
    assert [stored_game(redis, each)["format"] for each in (waiting, table)] == [2, 2]
    assert released_indexes(redis, waiting) == released_indexes(redis, table) == []
    assert waiting.id in listed(newer)
    assert waiting.id not in listed(old)
    with unchanged(redis, table):
        for answer in (table.via(old).get(), table.via(old).delete(who="host"), table.via(old).get("/events/stream")):
            assert refused(answer) == (503, "store_unavailable")
        # The release's worker has been busy meanwhile, and has met nothing that it does not know.
        control = old.create(KARNOEFFEL, [{"bot": "random"}] * 4)
        wait_until(lambda: control.summary()["status"] == "finished")
    assert [line for line in old_server.log_lines() if line["level"] == "error" or "ended" in line["message"]] == []
    with high_card_replica(redis.folder, redis.url):
        wait_until(lambda: table.summary()["status"] == "finished")


def test_a_game_that_takes_up_something_new_leaves_the_releases_indexes_and_streams(old, new, redis):
    table = old.create(seats=[{}] * 3, public=True)
    assert len(released_indexes(redis, table)) == 2
    with table.stream() as stream:
        stream.through(1)
        wait_for_follower(redis, table)
        with editing(redis, table) as game:
            game["chosen_options"]["exchange"] = 0
        table.via(new).join("Ada")
        assert list(stream) == []
    assert (stored_game(redis, table)["format"], released_indexes(redis, table)) == (2, [])
    assert refused(table.get()) == (503, "store_unavailable")
    assert listed(new).count(table.id) == 1
    assert types(table.via(new).events()) == ["game_created", "seat_taken"]


def test_the_release_plays_on_at_a_table_whose_settings_names_and_invite_have_changed(old, new):
    table = old.create(KARNOEFFEL, [{"name": "Ada"}] * 3 + [{}], options={"rounds_to_win": 1}).via(new)
    table.change(turn_seconds=600, bot_delay_ms=5)
    ok(table.patch("/seats/0", {"name": "Adele"}, 0))
    table.via(old).join("Dora", invite=ok(table.post("/invite", who="host"))["invite"])
    says_the_same_and_more(table.view(0), table.via(old).view(0))
    assert table.via(old).play_until()["end_reason"] == "completed"
    assert not any(seat["away"] or seat["sitting_out"] for event in table.events() for seat in event["seats"])


def test_the_release_leaves_a_paused_game_alone_and_its_clock_with_it(old, new, redis):
    table = old.create(turn_seconds=600)
    table.via(new).change(paused=True)
    assert (refused(table.move(0, "pass")), released_indexes(redis, table)) == ((503, "store_unavailable"), [])


def test_a_worker_lists_the_releases_public_games_in_play_and_those_that_it_ends_are_dropped(old, new, redis):
    def watched():
        return {game["id"] for game in ok(new.get("/v1/games?status=playing"))["games"]}

    staying, ended, deleted = (old.create(public=True) for _ in range(3))
    private, ids = old.create(), {staying.id, ended.id, deleted.id}
    assert not ids & watched()
    with WorkerProcess(redis.folder, redis.url):
        wait_until(lambda: ids <= watched())
    ok(ended.post("/end", who="host"))
    deleted.delete(who="host")
    assert watched() & {*ids, private.id} == {staying.id}
    assert [id for id in ids if redis.client.zscore(keys.watchable(keys.shard_of(id)), id)] == [staying.id]
