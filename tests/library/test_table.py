"""`Table`, as a program uses it."""

import copy
import json
import pickle
import subprocess
import sys

import pytest

from stammtisch import IllegalMove, InvalidTable, Table

CLIMBING, TRICKS = "king_and_peasant", "karnoeffel"
SEED = "1"  # Of three, seat 0 opens, and holds 10H but not AS.


def opening():
    """Seat 0 is to open."""
    return Table(CLIMBING, 3, seed="x", deals=[[["2C", "10H", "10S"], ["2D", "2H", "2S", "AS"]]])


def views(table):
    return [table.view(seat) for seat in (None, *range(len(table.view()["seats"])))]


def play_out(table):
    while not table.finished:
        table.move(table.turn, table.view(table.turn)["legal_moves"][0])
    return table.view()


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_a_game_loads_no_flask_redis_or_gevent():
    loaded = modules_after(
        "from stammtisch import Table\nt = Table('karnoeffel')\n"
        "while not t.finished: t.move(t.turn, t.view(t.turn)['legal_moves'][0])"
    )
    assert "stammtisch.rules" in loaded
    assert not loaded & {"flask", "werkzeug", "marshmallow", "redis", "gevent", "gunicorn", "prometheus_client"}


def test_the_package_alone_loads_nothing_more():
    assert {name for name in modules_after("import stammtisch") if name.startswith(("stammtisch", "msgspec"))} == {
        "stammtisch"
    }


def test_without_a_seed_the_deals_are_random():
    first, second = (Table(CLIMBING).view(0) for _ in range(2))
    assert (first["hand"] != second["hand"], first["seeded"]) == (True, False)


def test_deals_set_up_hands_and_make_the_table_seeded():
    view = Table(TRICKS, deals=[[["th", "j♥"], ["2c"]]]).view(0)
    assert (view["karnoeffel"]["face_up"][:2], "JH" in view["hand"], view["seeded"]) == (["10H", "2C"], True, True)


def test_a_view_is_plain_json():
    table = Table(CLIMBING, options={"rounds": 2}, seed="x")
    while not table.finished:
        view = table.view(table.turn)
        assert repr(view) == repr(json.loads(json.dumps(view)))
        table.move(table.turn, view["legal_moves"][0])


def wreck(value):
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            wreck(item)
    value.clear()


def test_neither_a_view_nor_what_the_table_was_made_from_can_corrupt_it():
    given = {"players": ["Ada", "Ben", "Cem"], "options": {"rounds": 2}, "deals": [[], [["AS"]]]}
    table, twin = Table(CLIMBING, seed="x", **given), Table(CLIMBING, seed="x", **copy.deepcopy(given))
    wreck(given)
    while not twin.finished:
        expected = json.dumps(twin.view(twin.turn))
        wreck(table.view(table.turn))
        assert json.dumps(table.view(table.turn)) == expected
        for each in (table, twin):
            each.move(each.turn, json.loads(expected)["legal_moves"][0])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_plays_on_by_itself(clone):
    table = opening()
    before, ended = views(table), play_out(clone(table))
    assert views(table) == before
    assert play_out(table) == ended


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_keeps_the_points_that_its_players_had_and_adds_none_to_the_original(clone):
    table = Table(CLIMBING, 3, {"rounds": 3}, "7")
    while table.view()["round"] < 2:
        table.move(table.turn, table.view(table.turn)["legal_moves"][0])
    stopped, played = clone(table), clone(table)
    views = [play_out(played)]
    for each in (stopped, table):
        each.end()
        views.append(each.view())
    for view in views:
        scores = [seat["score"] for seat in view["seats"]]
        assert view["winners"] == [seat for seat, score in enumerate(scores) if score == max(scores)]
    assert views[0]["winners"] != views[1]["winners"] == views[2]["winners"]


@pytest.mark.parametrize(
    "move", [{"type": "play", "cards": [" 2 ♣️"]}, {"type": "play", "cards": ("2c",), "version": None}]
)
def test_cards_are_read_as_people_type_them(move):
    table = opening()
    table.move(0, move)
    assert table.view()["table"] == [{"seat": 0, "cards": ["2C"]}]


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (1, {"type": "pass"}, "not_your_turn"),
        (0, {"type": "pass"}, "cannot_pass"),
        (0, {"type": "call"}, "wrong_phase"),
        (0, {"type": "play", "cards": ["AS"]}, "card_not_held"),
        (0, {"type": "play", "cards": ["10H"]}, "must_open_with_2c"),
        (0, {"type": "play", "cards": ["2C"], "version": 0}, "stale_version"),
        (0, {"type": "play", "cards": ["2C"], "version": True}, "invalid_request"),
        (0, {"type": "play", "cards": ["{2C}"]}, "invalid_request"),
        (0, {"type": "play", "cards": "2C"}, "invalid_request"),
        (0, {"type": "play", "cards": [2]}, "invalid_request"),
        (0, {"type": "play", "card": "2C"}, "invalid_request"),
        (0, {"type": "play"}, "invalid_request"),
        (0, {"type": "pass", "cards": ["2C"]}, "invalid_request"),
        (0, {"type": "resign"}, "invalid_request"),
        (0, {"type": ["play"]}, "invalid_request"),
        (0, {}, "invalid_request"),
        (0, ["pass"], "invalid_request"),
    ],
)
def test_a_refused_move_has_the_code_that_the_service_gives_and_changes_nothing(api, seat, move, code):
    table = Table(CLIMBING, 3, seed=SEED)
    before = views(table)
    with pytest.raises(IllegalMove) as refused:
        table.move(seat, move)
    assert refused.value.code == api.create(seed=SEED).move(seat, move).json()["code"] == code
    assert str(refused.value) and views(table) == before


def test_a_finished_game_has_no_turn_and_takes_no_move():
    table = Table(TRICKS, seed="x")
    assert (play_out(table)["end_reason"], table.turn) == ("completed", None)
    for attempt in (lambda: table.move(table.turn, {"type": "play", "cards": ["2C"]}), table.end):
        with pytest.raises(IllegalMove) as refused:
            attempt()
        assert refused.value.code == "game_not_in_play"


@pytest.mark.parametrize("seat", [-1, 3, "0", 1.0, True])
def test_a_seat_that_the_table_lacks_is_an_error_and_shows_no_hand(seat):
    for attempt in (lambda: opening().view(seat), lambda: opening().move(seat, {"type": "pass"})):
        with pytest.raises(InvalidTable, match="seats 0 to 2") as refused:
            attempt()
        assert refused.value.code == "seat_not_found"


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"ruleset": "skat"}, "Choose one of: king_and_peasant, karnoeffel"),
        ({"ruleset": ["skat"]}, "No ruleset"),
        ({"players": 2}, "takes 3 to 12, not 2"),
        ({"players": 10**12}, "takes 3 to 12"),
        ({"players": "Ada"}, "a number or a list of names"),
        ({"ruleset": TRICKS, "players": 5}, "takes 4, not 5"),
        ({"options": "daifugo"}, "a dict of house rules"),
        ({"options": {"rounds_to_win": 1}}, "options.rounds_to_win: Not an option of King and Peasant"),
        ({"options": {"exchange": 4}}, "options.exchange: Must be a whole number from 0 to 3, not 4"),
        ({"options": {"exchange": True}}, "whole number"),
        ({"options": {"duels": 0}}, "True or False"),
        ({"options": {"leader": "Ada"}}, "one of lowest_club, peasant, king"),
        ({"seed": 42}, 'such as "42"'),
        ({"seed": "\ud800"}, "seed"),
        ({"deals": [["AS"]]}, r"deals\[0\]\[0\]: Must be a list of cards"),
        ({"deals": [[["1S"]]]}, "'1S' is not a card"),
        ({"deals": [[["AS"], ["as"]]]}, "lists AS 2 times"),
        ({"deals": [[["AS"]]], "options": {"drop_in": True}}, "drop in"),
    ],
)
def test_a_table_that_cannot_be_opened_says_why(given, said):
    with pytest.raises(InvalidTable, match=said) as refused:
        Table(**{"ruleset": CLIMBING} | given)
    assert isinstance(refused.value, ValueError) and refused.value.code == "invalid_request"


def test_an_option_that_is_none_takes_its_default():
    assert Table(CLIMBING, 6, {"decks": None}).view()["options"]["decks"] == 2


def test_errors_survive_the_way_back_from_another_process():
    for error in (
        IllegalMove("rank_too_low", "Beat {cards:set}.", cards=("7C",)),
        InvalidTable("No.", "seat_not_found"),
    ):
        copied = pickle.loads(pickle.dumps(error))
        assert (copied.code, str(copied)) == (error.code, str(error))


def test_a_copy_has_its_own_events_and_a_cursor_must_lie_in_the_log():
    table = Table("karnoeffel")
    other = copy.deepcopy(table)
    other.move(0, other.view(0)["legal_moves"][0])
    assert (table.events(after=3), [event["id"] for event in other.events(after=3)]) == ([], [4])
    for after, code in ((4, "cursor_ahead"), (-1, "invalid_request"), ("3", "invalid_request")):
        with pytest.raises(InvalidTable) as refusal:
            table.events(after=after)
        assert refusal.value.code == code
