"""When a game leaves format 1, and what then holds it. tests/released runs the release itself against this."""

import json
from pathlib import Path

import pytest
from msgspec import field
from msgspec.structs import asdict, replace

from stammtisch.games.storage.formats import format_for
from stammtisch.rules import RULESETS
from stammtisch.rules.options import Option
from stammtisch.rulesets.king_and_peasant.rules.state import KingAndPeasantState
from stammtisch.store import keys
from stammtisch.table import seating
from stammtisch.table.game import Game, Seat
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, ok, refused
from tests.support.stored import editing, expire, stored_game


def game_of(ruleset=KING_AND_PEASANT, **options):
    game, _ = seating.create(seating.NewTable(ruleset=ruleset, seats=[seating.Guest("Ada")] * 4), now=0)
    return replace(game, chosen_options=options)


def test_every_value_that_the_release_offers_is_format_1():
    released = json.loads((Path(__file__).parents[2] / "openapi/released.json").read_bytes())
    offer = released["paths"]["/v1/rulesets"]["get"]["responses"]["200"]["content"]["application/json"]
    formats = {
        format_for(game_of(ruleset["id"], **{option["name"]: value}))
        for ruleset in offer["examples"]["rulesets"]["value"]["rulesets"]
        for option in ruleset["options"]
        for value in values_of(option)
    }
    assert formats == {1}


def values_of(option):
    if option["type"] == "integer":
        return range(option["minimum"], option["maximum"] + 1)
    return option["choices"] or (True, False)


def test_a_new_value_of_an_old_option_is_format_2():
    assert format_for(game_of(rounds=0)) == format_for(game_of(exchange=1)) == 2


def test_a_new_option_is_format_2_unless_it_is_at_its_default(monkeypatch):
    rules = RULESETS[KING_AND_PEASANT]
    monkeypatch.setattr(rules, "options", (*rules.options, Option("jokers", "boolean", "Jokers.", False)))
    assert [format_for(game_of(jokers=value)) for value in (False, True)] == [1, 2]


def test_a_new_field_of_a_game_or_seat_is_format_2_once_it_is_set():
    class LaterGame(Game, kw_only=True):
        muted: bool = False
        notes: list[str] = field(default_factory=list)

    class LaterSeat(Seat):
        tipsy: bool = False

    game = replace(LaterGame(**asdict(game_of())), seats=[LaterSeat("Ada")])
    changes = [{}, {"muted": True}, {"notes": ["x"]}, {"seats": [LaterSeat("Ada", tipsy=True)]}]
    assert [format_for(replace(game, **change)) for change in changes] == [1, 2, 2, 2]


def test_a_new_field_of_the_rules_state_is_format_2_once_it_is_set():
    class LaterState(KingAndPeasantState, frozen=True, kw_only=True):
        revolution: bool = False

    game = game_of()
    states = [LaterState(**asdict(game.state), revolution=value) for value in (False, True)]
    assert [format_for(replace(game, state=state)) for state in states] == [1, 2]


def test_a_new_level_of_bot_is_format_2():
    assert [format_for(replace(game_of(), seats=[Seat("Bot", bot)])) for bot in ("strong", "expert")] == [1, 2]


def test_a_game_never_goes_back():
    assert format_for(replace(game_of(), format=2)) == 2


@pytest.mark.parametrize("ruleset", [KING_AND_PEASANT, KARNOEFFEL])
def test_a_table_that_uses_nothing_which_the_release_would_misread_stays_in_format_1(
    api, redis, clock, worker, ruleset
):
    options = {"rounds": 2, "drop_in": False} if ruleset == KING_AND_PEASANT else {"rounds_to_win": 2}
    table = api.create(ruleset, 4, options=options, turn_seconds=30, shared_host=False)
    clock.advance(30)
    worker.catch_up()
    table.change(paused=False, turn_seconds=60, bot_delay_ms=5, public=True)
    ok(table.patch("/seats/0", {"name": "Adele", "away": False}, 0))
    ok(table.post("/invite", who="host"))
    ok(table.get("/view?wait=0.01", 0))
    table.play_until()
    assert stored_game(redis, table)["format"] == stored_game(redis, table.rematch(0))["format"] == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"turn_seconds": 9, "away_after": 1},
        {"shared_host": True},
        {"options": {"rounds": 0}},
        {"options": {"drop_in": True, "decks": 1}},
    ],
)
def test_a_table_that_is_opened_for_an_evening_is_format_2(api, redis, fields):
    assert stored_game(redis, api.create(**fields))["format"] == 2


def test_a_pause_an_absence_a_last_round_and_an_asked_rematch_each_make_format_2(api, redis):
    paused, away, ending, ended = (api.create() for _ in range(4))
    paused.change(paused=True)
    away.set_away(0)
    ok(ending.post("/end", {"after_round": True}, "host"))
    ok(ended.post("/end", who="host"))
    tables = (paused, away, ending, ended.rematch(0, ask=True), ended)
    assert [stored_game(redis, table)["format"] for table in tables] == [2, 2, 2, 2, 1]


def in_format_2(api, redis, seats, **fields):
    table = api.create(KARNOEFFEL, seats, **fields)
    with editing(redis, table) as game:
        game["format"] = 2
    ok(table.post("/seats", {"bot": "steady"}, "host"), 201)
    return table


def indexes_with(redis, table):
    names = keys.indexes(keys.shard_of(table.id), 2)
    return {name.partition("}:")[2] for name in names if redis.client.zscore(name, table.id) is not None}


def test_it_moves_to_the_indexes_of_format_2_and_is_listed_in_order_among_the_others(api, redis, clock):
    first = api.create(seats=[{}] * 3, public=True)
    clock.advance(1)
    table = in_format_2(api, redis, [{}] * 4, public=True)
    clock.advance(1)
    last = api.create(seats=[{}] * 3, public=True)
    assert indexes_with(redis, table) == {"lobby:2", "due:attended:2"}
    assert [game["id"] for game in ok(api.get("/v1/games"))["games"]] == [last.id, table.id, first.id]
    table.delete(who="host")
    assert indexes_with(redis, table) == set()


def test_its_bots_play_and_its_rematch_starts_again_in_format_1(api, redis, worker):
    table = in_format_2(api, redis, [{}] + [{"bot": "random"}] * 3)
    assert indexes_with(redis, table) == {"due:unattended:2"}
    worker.catch_up()
    assert (table.summary()["status"], stored_game(redis, table)["format"]) == ("finished", 2)
    table.id = ok(table.post("/rematch", who="host"), 201)["id"]
    assert stored_game(redis, table)["format"] == 1


def test_it_counts_toward_the_games_of_bots_alone(make_api, redis):
    api = make_api(max_unattended_games=1)
    in_format_2(api, redis, [{}] + [{"bot": "random"}] * 3)
    another = {"ruleset": KARNOEFFEL, "seats": [{"bot": "random"}] * 4}
    assert refused(api.post("/v1/games", another)) == (429, "rate_limited")


def test_once_expired_it_is_taken_off_the_lobbys_list(api, redis, clock, worker):
    table = in_format_2(api, redis, [{}] * 4, public=True)
    expire(redis, table)
    clock.advance(2 * 86_400)
    worker.catch_up()
    assert indexes_with(redis, table) == set()
