"""Apps, entropy, `deals` and house rules beside the release: which games it still plays, and which it leaves alone."""

import json

import pytest

from stammtisch.rules import RULESETS
from stammtisch.rules.released import OPTIONS
from tests.fairness.command import run_verify, url_of, verified
from tests.released.comparing import released_indexes, says_the_same_and_more
from tests.support.apps import ADMIN, CLUB, ENTRIES, open_table
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, first_legal, ok, refused
from tests.support.processes import Replica, wait_until
from tests.support.stored import stored_game, unchanged

ADA = {"name": "Ada"}
NEW_OPTIONS = [option for option in RULESETS[KING_AND_PEASANT].options if option.name not in OPTIONS[KING_AND_PEASANT]]
HOUSE_RULES = [
    *({"exchange": count} for count in (0, 1)),
    *(
        {option.name: value}
        for option in NEW_OPTIONS
        for value in option.choices or (True, False)
        if value != option.default
    ),
]


@pytest.fixture(scope="module")
def new(redis):
    settings = {"STAMMTISCH_APPS": json.dumps(ENTRIES), "STAMMTISCH_RATE_LIMITS": "off"}
    with Replica(redis.folder, redis.url, "--no-worker", **settings) as server:
        yield Api(server.url)


@pytest.fixture
def left_alone(old, redis):
    """Holds a table with a clock to be out of the release's reach, and still to be played by today's code."""

    def check(table, format=2):
        assert (stored_game(redis, table)["format"], released_indexes(redis, table)) == (format, [])
        view, there = table.view_on_turn(), table.via(old)
        with unchanged(redis, table):
            for answer in (there.get(), there.move(view["you"], first_legal(view)), there.post("/end", who="host")):
                assert refused(answer) == (503, "store_unavailable")
        assert table.step()["version"] == view["version"] + 1

    return check


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_the_release_leaves_a_game_with_a_new_house_rule_alone(new, left_alone, options):
    left_alone(new.create(options=options, turn_seconds=600))


def test_the_release_leaves_a_game_with_deals_alone(new, left_alone):
    left_alone(new.create(deals=[[], [["AS"]]], turn_seconds=600), format=3)


def test_the_release_leaves_an_apps_game_and_its_rematch_alone(new, left_alone):
    table = open_table(new, CLUB, [ADA] * 3, turn_seconds=600)
    left_alone(table)
    ok(table.post("/end", who="app"))
    left_alone(table.rematch(0))


def test_the_release_loses_its_own_table_once_somebody_brings_entropy(old, new, redis, left_alone):
    table = old.create(seats=[ADA, {}, {}], turn_seconds=600).via(new)
    table.join("Ben")
    assert ok(table.via(old).get())["open_seats"] == [2]
    table.join("Cem", entropy="salt")
    left_alone(table, format=3)
    ok(table.post("/end", who="host"))
    assert table.rematch(0).via(old).step()["version"] == 2


def test_the_release_plays_a_game_whose_new_options_are_defaults_and_whose_entropy_was_ignored(old, new, redis):
    options = {option.name: option.default for option in NEW_OPTIONS} | {"exchange": 3, "rounds": 2}
    table = new.create(seats=[ADA, ADA, {}], options=options, seed="nothing new")
    table.join("Cem", entropy="salt")
    assert table.via(old).play_until()["end_reason"] == "completed"
    assert stored_game(redis, table)["format"] == 1


def test_both_store_the_same_in_the_releases_fields_through_a_duel_and_an_exchange(old, new, redis):
    then, now = (api.create(options={"rounds": 2}, seed="stored alike") for api in (old, new))
    exchanges = 0
    while now.summary()["status"] == "playing":
        then.step(), now.step()
        released, game = stored_game(redis, then)["state"], stored_game(redis, now)
        assert (game["format"], {name: game["state"][name] for name in released}) == (1, released)
        exchanges += bool(released["exchanges"])
    assert exchanges


def test_the_release_reads_a_strangers_game_that_an_admin_has_ended(old, new, redis):
    table = old.create()
    table.step()
    ok(new.post(f"{table.path}/end", token=ADMIN, key="ending it"))
    assert (stored_game(redis, table)["format"], table.summary()["end_reason"]) == (1, "ended_by_host")
    for path in ("", "/view", "/events", "/record"):
        says_the_same_and_more(ok(table.via(new).get(path, 0)), ok(table.get(path, 0)))
    assert table.rematch(0).step()["version"] == 2


@pytest.mark.parametrize(
    ("ruleset", "options", "found"),
    [
        (KING_AND_PEASANT, {"rounds": 3}, "3 deals, 2 exchanges, "),
        (KARNOEFFEL, {"rounds_to_win": 1}, "1 deal, 20 moves"),
    ],
)
def test_a_game_that_the_release_played_and_stored_is_verified(old, new, ruleset, options, found):
    table = old.create(ruleset, [{"bot": "steady"}] * 4, options=options)
    wait_until(lambda: table.summary()["status"] == "finished", 120)
    assert verified(table.via(new))[-1].startswith(f"Verified: {found}")


def test_so_is_one_that_it_ended_in_mid_round_after_somebody_left(old, new):
    table = old.create(KARNOEFFEL)
    table.play_until(lambda view: view["round"] == 2 and len(view["table"]) == 1)
    ok(table.delete("/seats/0", 0))
    ok(table.post("/end", who="host"))
    assert verified(table.via(new))[-1] == "Verified: 2 deals, 21 moves and the scores."


def test_verify_says_that_the_release_itself_is_too_old(old):
    status, _, said = run_verify(url_of(old.create()))
    assert (status, "the service is too old" in said) == (2, True)
