"""A sentence has the name that the seat had then, wherever its reader starts, and what that costs."""

import os
from contextlib import closing
from itertools import chain

import pytest

from stammtisch.api.app import create_app
from stammtisch.games.storage import past_names
from stammtisch.table.access import Caller
from tests.evening.evening import Evening
from tests.games.formats import load
from tests.games.test_stored_formats import saved, table  # noqa: F401
from tests.support.client import Api, in_phase, of_seats, ok, refused
from tests.support.stored import keys_of, unchanged
from tests.words.told import events, told

SPECTATOR = Caller.of(None, "127.0.0.1")
EVENINGS = int(os.environ.get("STAMMTISCH_TEST_EVENINGS", 3))


@pytest.fixture
def short_reads(monkeypatch):
    monkeypatch.setattr(past_names, "READ", 16)


def assert_same_from_every_cursor(service, game_id):
    def page(after_id, limit):
        return service.reader.events(game_id, SPECTATOR, after_id, limit, lang="en")["events"]

    whole = page(0, 100_000)
    assert all(event["narration"] for event in whole)
    for after_id in range(len(whole)):
        limit = (1, 3, 40)[after_id % 3]
        assert page(after_id, limit) == whole[after_id : after_id + limit]


def comings_and_goings(api):
    game = api.create(seats=[{"name": "Ada"}, {}, {}, {}, {}], options={"drop_in": True}, seed="names")
    game.join("Ben", seat=1)
    game.join("Cem", seat=2)
    ok(game.delete("/seats/1", 1))
    game.join("Dora", seat=3)
    game.join("Eli", seat=4)
    ok(game.patch("/seats/2", {"name": "Cemil"}, 2))
    ok(game.post("/start", who="host"))
    game.tokens |= {1: game.tokens[2], 2: game.tokens[3], 3: game.tokens[4]}
    game.set_away(1)
    game.set_away(1, False)
    ok(game.patch("/seats/0", {"name": "Adele", "away": True}, 0))
    game.set_away(0, False)
    ok(game.delete("/seats/2", "host"))
    game.join("Fay")
    ok(game.post("/end", who="host"))
    return game


def test_the_names_are_those_of_the_time(api):
    assert told(comings_and_goings(api)) == [
        "A table for King and Peasant opens, with five seats.",
        "Ben sits down at the table.",
        "Cem sits down at the table.",
        "Ben leaves the table.",
        "Dora sits down at the table.",
        "Eli sits down at the table.",
        "Cem is now called Cemil.",
        "The game begins, with Ada, Cemil, Dora and Eli.",
        "Eli deals round 1.",
        "Cemil is away from the table.",
        "Cemil is back at the table.",
        "Ada is now called Adele, and is away from the table.",
        "Adele is back at the table.",
        "Dora is removed from the table, and a bot finishes the round.",
        "Fay sits down and waits for the next deal.",
        "The seat that Dora had is open again.",
        "The game is ended early: nobody wins.",
    ]


def test_pages_and_streams_agree_from_every_cursor(one, other):
    game = comings_and_goings(one).via(other)
    whole = events(game, 1, "de")
    for after_id in range(len(whole)):
        assert events(game, 1, "de", after_id, limit=1) == whole[after_id : after_id + 1]
        assert events(game, 1, "de", after_id) == whole[after_id:]
        with game.stream(1, "?lang=de", **{"Last-Event-ID": str(after_id)}) as stream:
            assert list(stream) == whole[after_id:]


def test_live_streams_of_one_game_each_keep_their_language_through_changes_of_name(one, other):
    game = one.create(seats=[{}, {"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}])
    far = game.via(other)
    with far.stream(None, "?lang=en&after_id=1") as en, far.stream(1, "?lang=de") as de, far.stream() as plain:
        ok(game.patch("/seats/1", {"name": "Adele"}, 1))
        ok(game.post("/start", who="host"))
        ok(game.delete("/seats/2", "host"))
        ok(game.post("/end", who="host"))
        assert list(en) == events(game, None, "en", 1)
        assert list(de) == events(game, 1, "de")
        assert {event["narration"] for event in plain} == {None}


@pytest.mark.timeout(60 * EVENINGS)
def test_over_whole_evenings_the_names_at_any_event_are_those_that_the_table_showed(
    make_service, redis, clock, seeded_rematches, short_reads
):
    service = make_service(rate_limits=False, log_level="warning")
    api, shown = Api.of_app(create_app(service)), {}

    def look(evening):
        game = evening.summary
        shown[game["id"], game["last_event_id"]] = {n: name for n, name in enumerate(of_seats(game, "name")) if name}
        for token in list(evening.people):
            response = api.get(f"{evening.table.path}/view", token=token)
            if response.ok:
                evening.seats[response.json()["you"]] = token
            else:
                del evening.people[token]

    for seed in range(1, EVENINGS + 1):
        seeded_rematches.seed(seed)
        Evening(seed, api, redis, clock, service.worker(), look).run(40)
    for (game_id, event_id), names in shown.items():
        game = service.repository.open(game_id, None).game
        found, _ = past_names.at(service.repository.store, game, event_id, [])
        assert {seat: name for seat, name in found.items() if name} == names
    for game_id in {game_id for game_id, _ in shown}:
        assert_same_from_every_cursor(service, game_id)


def test_a_stored_game_is_narrated_with_nothing_written(table, service, redis, short_reads):  # noqa: F811
    with unchanged(redis, table):
        assert_same_from_every_cursor(service, table.id)
        names = {}
        for event in events(table, lang="de"):
            names |= {seat["seat"]: seat["name"] for seat in event["seats"] or [event] if seat["name"]}
            if event["type"] == "played":
                assert names[event["seat"]] in event["narration"].partition(" spielt ")[0]


@pytest.fixture
def reads(service, monkeypatch):
    """How many events each read of the store asks for."""
    asked, store = [], service.repository.store
    real = store.read

    def read(game_id, key="", after_id=0, entries=0, quota=None, past=False):
        asked.append(entries)
        return real(game_id, key, after_id, entries, quota, past)

    monkeypatch.setattr(store, "read", read)
    return asked


@pytest.fixture
def long_game(api):
    game = api.create(seed="long")
    game.play_until(in_phase("duel_offer"))
    return game


def test_a_follower_at_the_end_of_the_log_reads_no_more_with_a_language_than_without(long_game, service, reads):
    last = long_game.summary()["last_event_id"]
    ok(long_game.post("/messages", {"text": "Prost!"}, 0), 201)
    reads.clear()
    assert told(long_game, after_id=last) == ["Ada says: “Prost!”"]
    assert len(reads) == 1
    with closing(service.streams.of_events(long_game.id, SPECTATOR, last + 1, lang="en")) as stream:
        assert len(reads) == 2
        ok(long_game.patch("/seats/0", {"name": "Adele"}, 0))
        reads.clear()
        assert next(chain.from_iterable(stream))["narration"] == "Ada is now called Adele."
        assert len(reads) <= 1


def reads_at_each_cursor(service, game, reads, lang="en"):
    """Besides the first, which every request makes."""
    for after_id in range(game.summary()["last_event_id"]):
        reads.clear()
        service.reader.events(game.id, SPECTATOR, after_id, 1, lang=lang)
        yield reads[1:]


def test_wherever_the_cursor_is_the_names_take_one_short_read_and_only_for_a_language(api, service, reads):
    game = api.create(seed="long", options={"rounds": 3})
    game.play_until(lambda view: view["round"] == 3)
    ok(game.patch("/seats/0", {"name": "Adele"}, 0))
    counted = list(reads_at_each_cursor(service, game, reads))
    assert len(counted) > 3 * past_names.READ
    assert (max(map(len, counted)), max(map(sum, counted))) == (1, past_names.READ)
    assert not any(reads_at_each_cursor(service, game, reads, "tlh"))


def test_in_an_old_game_they_come_from_its_past_and_no_old_event_is_read_for_them(api, redis, clock, service, reads):
    game = load("3/king_and_peasant-dropping-in", api, redis, clock)
    service.upgrade.scan()
    old = game.summary()["last_event_id"]
    game.play_until()
    counted = list(reads_at_each_cursor(service, game, reads))
    assert (max(map(len, counted)), max(map(sum, counted[:old])), max(map(sum, counted))) == (2, 0, past_names.READ)


def test_damage_that_a_look_back_meets_is_told_as_damage(long_game, redis):
    redis.client.lset(keys_of(long_game)[1], 1, '["game_started",1,0]')
    assert refused(long_game.get("/events?lang=en&after_id=5&limit=1")) == (409, "game_damaged")
    assert ok(long_game.get("/events?after_id=5&limit=1"))["events"]
