"""A game that no shared file knows, on a real server. Every reply is held to that server's own OpenAPI document."""

import subprocess
import sys
from random import Random

import pytest
import requests

from stammtisch.rules.cards import in_order
from tests.high_card.serving import PACKAGE, high_card_replica
from tests.support.client import KING_AND_PEASANT, Api, bad_fields, ok, refused, types
from tests.support.contract import Contract
from tests.support.frames import all_frames, check_frames, played_at_random
from tests.support.processes import environment, wait_until

HIGH_CARD = "high_card"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with high_card_replica(tmp_path_factory.mktemp("high-card")) as server:
        yield Api(server.url, Contract(requests.get(f"{server.url}/openapi.json", timeout=30).text))


def test_people_play_it_to_its_end_and_the_record_has_its_extras(api):
    table = api.create(HIGH_CARD, 2, seed="pot")
    end = table.play_until()
    assert (end["end_reason"], end["round"], sum(seat["score"] for seat in end["seats"])) == ("completed", 2, 4)
    assert (end["high_card"], end["karnoeffel"], end["last_round"]["king"]) == ({"pot": 2}, None, None)
    one_round = ["dealt", "peeked", "doubled", "held", "shown", "shown", "pot_taken", "round_ended"]
    assert types(table.events()) == ["game_created", "game_started", *one_round * 2, "game_ended"]

    rounds = ok(table.get("/record"))["rounds"]
    assert [(round["data"]["doublers"], round["duel"]) for round in rounds] == [([0], None), ([1], None)]
    assert [move["type"] for move in rounds[0]["moves"]] == ["double", "hold", "show", "show"]
    assert rounds[1]["result"] == end["last_round"]
    assert end["last_round"]["data"]["best_card"] in [move["cards"][0] for move in rounds[1]["moves"][2:]]


def test_its_frames_are_what_the_seats_saw(api):
    table = api.create(HIGH_CARD, 3)
    seen = played_at_random(table, Random(0))
    for round, frames in zip((1, 2), all_frames(table), strict=True):
        check_frames(frames, round, seen, table.events())
        peeks = [told["event"]["data"]["peek"] for told in frames[0]["secrets"][3:]]
        assert peeks == [frames[0]["hands"][seat][0] for seat in (1, 2, 0)]


def test_a_substitute_sees_no_secret_before_the_next_deal_and_has_points_and_tallies_of_their_own(api):
    table = api.create(HIGH_CARD, 2, options={"rounds": 6})
    table.tokens[1] = ok(table.post("/seats/1/token", {"name": "Cem"}, "host"))["token"]
    assert (table.view(1)["hand"], table.events(1)[3]["data"]["peek"]) == ([], None)
    assert refused(table.move(1, "hold")) == (409, "handed_over")
    for _ in range(2):
        wait_until(lambda: table.summary()["turn"] == 0)
        table.step()
    wait_until(lambda: table.summary()["round"] == 2)
    table.play_until()

    rounds, expected = ok(table.get("/record"))["rounds"], {name: [0, 0, 0] for name in ("Ada", "Ben", "Cem")}
    for round in rounds:
        names = ["Ada", "Ben" if round["round"] == 1 else "Cem"]
        assert [player["name"] for player in round["players"]] == names
        for name, points in zip(names, round["result"]["points"], strict=True):
            expected[name] = [expected[name][0] + 1, expected[name][1] + points, expected[name][2] + bool(points)]
    standings = ok(table.get("/standings"))["players"]
    assert {row["name"]: [row["rounds"], row["score"], row["data"]["pots"]] for row in standings} == expected

    command = [sys.executable, "-m", "stammtisch", "verify", api.url + table.path]
    said = subprocess.check_output(command, env=environment(PYTHONPATH=str(PACKAGE)), text=True, timeout=60)
    assert said.endswith("Verified: 6 deals, 24 moves and the scores.\n")


def test_bots_play_it_with_their_own_habits_or_at_random(api):
    table = api.create(HIGH_CARD, [{"bot": level} for level in ("steady", "random", "random")], options={"rounds": 20})
    with table.stream() as stream:
        events = list(stream)
    assert events[-1]["end_reason"] == "completed"
    shown = [event["cards"][0] for event in events if event["type"] == "shown" and event["seat"] == 0]
    assert shown == [in_order(round["hands"][0])[0] for round in ok(table.get("/record"))["rounds"]]


def test_its_clock_makes_the_move_that_it_declares(api):
    # Its steady bot, which moves where a game declares no such move, would double.
    table = api.create(HIGH_CARD, 2, turn_seconds=1)
    [event, *_] = ok(table.get("/events?after_id=4&wait=30"))["events"]
    assert (event["type"], event["timed_out"]) == ("held", True)


def test_a_field_that_it_declares_secret_reaches_its_own_seat_alone(api):
    table = api.create(HIGH_CARD, 2)
    peeks = {who: table.events(who)[3]["data"]["peek"] for who in table.tokens}
    assert peeks == {0: table.view(1)["hand"][0], 1: table.view(0)["hand"][0], "host": None, None: None}


def test_its_refusals_are_409s_and_documented(api):
    table = api.create(HIGH_CARD, 2)
    ok(table.move(0, "double"))
    assert refused(table.move(1, "double")) == (409, "pot_is_full")
    assert refused(table.move(1, {"type": "show", "cards": ["2C"]})) == (409, "wrong_phase")
    assert bad_fields(table.move(1, "pass")) == ["type"]
    assert refused(table.get("/duel")) == (404, "no_duel")


def test_a_code_that_it_forgot_to_declare_is_a_409_too(api):
    table = api.create(HIGH_CARD, 2, options={"opening": False})
    move, token = {"type": "show", "cards": table.view(0)["hand"]}, {"Authorization": f"Bearer {table.tokens[0]}"}
    answer = requests.post(f"{api.url}{table.path}/moves", json=move, headers=token, timeout=30)
    assert refused(answer) == (409, "left_undeclared")


@pytest.mark.parametrize("move", [{"type": "show"}, {"type": "hold", "cards": ["2C"]}])
def test_its_moves_take_cards_as_it_declares(api, move):
    assert bad_fields(api.create(HIGH_CARD, 2).move(0, move)) == ["cards"]


@pytest.mark.parametrize(
    ("ruleset", "option", "allowed", "barred"),
    [
        (HIGH_CARD, "rounds", 300, 1),
        (KING_AND_PEASANT, "rounds", 1, 201),
        (HIGH_CARD, "opening", False, "any_twos"),
        (KING_AND_PEASANT, "opening", "any_twos", False),
    ],
)
def test_options_of_one_name_keep_each_games_own_limits(api, ruleset, option, allowed, barred):
    assert api.create(ruleset, 3, options={option: allowed}).summary()["options"][option] == allowed
    answer = api.post("/v1/games", {"ruleset": ruleset, "seats": [{}] * 3, "options": {option: barred}})
    assert bad_fields(answer) == [f"options.{option}"]


def test_the_document_has_its_words(api):
    schemas = api.contract.document["components"]["schemas"]
    data = schemas["HighCardPotTakenEvent"]["properties"]["data"]
    assert data["properties"] == {"pot": {"type": "integer", "description": "The points at stake."}}
    assert list(schemas["HighCardResultData"]["properties"]) == ["best_card"]
    assert list(schemas["HighCardRecordData"]["properties"]) == ["doublers"]
    assert "`betting`" in schemas["Summary"]["properties"]["phase"]["description"]
    rounds = schemas["ChosenOptions"]["properties"]["rounds"]
    assert (rounds["minimum"], rounds["maximum"]) == (0, 300)
