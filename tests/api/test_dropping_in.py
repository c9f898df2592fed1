"""People who come and go during a game."""

import uuid

import pytest

from tests.support.client import KARNOEFFEL, bad_fields, in_phase, milliseconds, of_seats, ok, refused, types
from tests.support.stored import unchanged

BOT = {"bot": "random"}
OPTIONS = {"drop_in": True, "rounds": 0}


@pytest.fixture
def table(api):
    return api.create(seats=4, options=OPTIONS, seed="evening", turn_seconds=30)


def play_on(table, worker, reached):
    """People make the hinted move, and the worker the others."""
    while True:
        worker.catch_up()
        if reached(view := table.view()):
            return view
        ok(table.move(view["turn"], ok(table.get("/hint", view["turn"]))))


def king_and_peasant_in_a_duel(table):
    section = table.play_until(in_phase("duel"))["king_and_peasant"]
    return section["king"], section["peasant"]


def test_a_newcomer_takes_a_new_seat_and_sits_out_until_the_next_deal(table):
    before = table.summary()
    assert table.join("Eli") == 4
    view = table.view(4)
    assert (of_seats(view, "sitting_out"), view["hand"], view["seats"][4]["score"]) == ([False] * 4 + [True], [], 0)
    assert [view[name] for name in ("turn", "turn_deadline", "dealer")] == [
        before[name] for name in ("turn", "turn_deadline", "dealer")
    ]
    assert refused(table.get("/hint", 4)) == refused(table.move(4, "pass")) == (409, "not_your_turn")
    view = table.play_until(lambda view: view["round"] == 2)
    assert (of_seats(view, "sitting_out"), view["dealer"], len(table.view(4)["hand"])) == ([False] * 5, 4, 10)


def test_a_bot_finishes_the_round_of_one_who_leaves_and_then_the_seat_is_open_for_the_next_newcomer(table, worker):
    left = ok(table.delete("/seats/1", 1))
    assert (left["seats"][1]["bot"], left["seats"][1]["leaving"], left["open_seats"]) == ("steady", True, [])
    assert refused(table.post("/seats", {"name": "Eli", "seat": 1}, "host")) == (409, "seat_taken")
    view = play_on(table, worker, lambda view: view["round"] == 2)
    blank = {
        "name": None,
        "bot": None,
        "card_count": 0,
        "score": 0,
        "away": False,
        "sitting_out": False,
        "leaving": False,
        "ref": None,
        "player": None,
        "handed_over": False,
    }
    assert (view["seats"][1], view["open_seats"]) == ({"seat": 1, **blank}, [1])
    assert table.join("Eli") == 1


def test_the_host_removes_a_bot_in_the_same_way_and_can_seat_one(api, redis, worker):
    table = api.create(seats=[{"name": "Ada"}, BOT, BOT, BOT], options=OPTIONS)
    assert ok(table.delete("/seats/2", "host"))["seats"][2]["bot"] == "random"
    with unchanged(redis, table):
        ok(table.delete("/seats/2", "host"))
    assert ok(table.post("/seats", BOT, "host"), 201)["seat"] == 4
    assert of_seats(play_on(table, worker, lambda view: view["round"] == 2), "card_count")[2] == 0


def test_one_who_is_given_their_seat_back_before_the_rounds_end_stays(table):
    ok(table.delete("/seats/1", 1))
    table.tokens[1] = ok(table.post("/seats/1/token", who="host"))["token"]
    view = table.play_until(lambda view: view["round"] == 2)
    assert (view["open_seats"], view["seats"][1]["name"]) == ([], "Ben")


def test_when_the_king_leaves_a_duel_the_next_round_is_dealt_with_a_whole_clock(table, clock):
    king, _ = king_and_peasant_in_a_duel(table)
    after_id = table.summary()["last_event_id"]
    clock.advance(29)
    view = ok(table.delete(f"/seats/{king}", king))
    assert (view["round"], view["open_seats"], milliseconds(view["turn_deadline"])) == (2, [king], clock.now + 30_000)
    assert types(table.events(after_id=after_id)) == [
        "player_left",
        "seat_opened",
        "titles_lapsed",
        "duel_ended",
        "dealt",
    ]
    assert ok(table.get("/record"))["rounds"][0]["duel"]["outcome"] == "lapsed"


def test_a_newcomer_sees_none_of_the_secrets_of_the_seats_earlier_holder(table, api):
    king, _ = king_and_peasant_in_a_duel(table)
    assert table.events(king)[-1]["opponent_card"]
    ok(table.delete(f"/seats/{king}", king))
    assert table.join("Eli") == king
    assert table.events(king) == table.events()
    assert table.view(king) == table.view() | {"you": king}
    table.tokens[king] = ok(table.post(f"/seats/{king}/token", who=king))["token"]
    table.play_until(lambda view: view["round"] == 3)
    assert [bool(event["cards"]) for event in table.events(king) if event["type"] == "dealt"] == [False, False, True]


def test_nor_does_the_newcomers_stream_bring_any(one):
    table = one.create(seats=4, options=OPTIONS)
    king, _ = king_and_peasant_in_a_duel(table)
    ok(table.delete(f"/seats/{king}", king))
    table.join("Eli")
    events = table.events()
    with table.stream(king) as stream:
        assert stream.through(len(events)) == events


def test_a_newcomer_inherits_no_keys_and_no_absence(table):
    seat, secret = table.summary()["turn"], str(uuid.uuid4())
    move = table.view(seat)["legal_moves"][0]
    ok(table.move(seat, move, key="1"))
    ok(table.post("/messages", {"text": "Bye"}, seat, key="2"), 201)
    table.tokens[seat] = earlier = ok(table.post(f"/seats/{seat}/token", who=seat, key=secret))["token"]
    table.play_until(in_phase("duel_offer"))
    table.set_away(seat)
    ok(table.delete(f"/seats/{seat}", seat))
    assert (table.join("Eli"), table.summary()["seats"][seat]["away"]) == (seat, False)

    assert refused(table.api.post(f"{table.path}/moves", move, token=earlier, key="1")) == (401, "bad_token")
    assert refused(table.move(seat, move, key="1")) == (409, "stale_version")
    said = [table.post("/messages", {"text": "Hello"}, seat, key="2") for _ in range(2)]
    assert [(each.status_code, "Idempotent-Replayed" in each.headers) for each in said] == [(201, False), (201, True)]
    assert ok(table.post(f"/seats/{seat}/token", who=seat, key=secret))["token"] != earlier


def test_with_three_left_the_bot_stays_and_cannot_be_removed(api, redis):
    table = api.create(options=OPTIONS)
    king, _ = king_and_peasant_in_a_duel(table)
    view = ok(table.delete(f"/seats/{king}", king))
    assert (view["phase"], view["seats"][king]["bot"], view["seats"][king]["leaving"]) == ("duel", "steady", False)
    with unchanged(redis, table):
        ok(table.delete(f"/seats/{king}", "host"))


def test_there_are_12_seats_at_most_and_a_new_one_only_at_the_end(api, redis):
    table = api.create(seats=11, options=OPTIONS)
    assert bad_fields(api.create(options=OPTIONS).post("/seats", {"name": "Lu", "seat": 4}, "host")) == ["seat"]
    assert refused(table.post("/seats", {"name": "Lu"})) == (403, "invite_required")
    assert table.join("Lu", seat=11) == 11
    with unchanged(redis, table):
        assert refused(table.post("/seats", {"name": "Mo"}, "host")) == (409, "game_full")


def test_nobody_drops_in_after_the_end_or_where_the_table_has_not_chosen_it(api, table):
    ok(table.post("/end", who="host"))
    for closed in (table, api.create()):
        assert refused(closed.post("/seats", {"name": "Eli"}, "host")) == (409, "game_full")
    body = {"ruleset": KARNOEFFEL, "seats": [{}] * 4, "options": {"drop_in": True}}
    assert bad_fields(api.post("/v1/games", body)) == ["options.drop_in"]


def test_a_newcomer_wakes_a_table_where_all_are_away(table, worker):
    for seat in range(4):
        table.set_away(seat)
    table.join("Eli")
    worker.catch_up()
    assert (table.summary()["round"], table.summary()["turn"]) == (2, 4)


def test_the_seat_of_a_leader_who_is_leaving_opens_when_the_game_is_ended_and_no_other_wins(table):
    king = table.play_until(lambda view: view["round"] == 2)["last_round"]["king"]
    ok(table.delete(f"/seats/{king}", king))
    end = ok(table.post("/end", who="host"))
    assert (end["open_seats"], end["winners"]) == ([king], [])


def test_the_record_has_an_empty_hand_for_an_open_seat_and_a_rematch_drops_it(table):
    king, _ = king_and_peasant_in_a_duel(table)
    ok(table.delete(f"/seats/{king}", king))
    ok(table.post("/end", {"after_round": True}, "host"))
    names = of_seats(table.play_until(), "name")
    second = ok(table.get("/record"))["rounds"][1]
    assert (second["hands"][king], sorted(second["result"]["points"])) == ([], [0, 0, 1, 2])
    rematch = table.rematch("host").summary()
    assert (rematch["status"], of_seats(rematch, "name")) == ("playing", [name for name in names if name])


def test_a_newcomer_who_leaves_and_is_given_the_seat_back_still_sees_nothing_from_before_their_time(table):
    king, _ = king_and_peasant_in_a_duel(table)
    ok(table.delete(f"/seats/{king}", king))
    table.join("Eli")
    before = table.events()
    table.play_until(lambda view: view["round"] == 3)
    ok(table.delete(f"/seats/{king}", king))
    table.tokens[king] = ok(table.post(f"/seats/{king}/token", who="host"))["token"]
    assert table.events(king)[: len(before)] == before


def test_a_round_that_all_sleep_through_is_not_the_last_if_somebody_has_dropped_in(table, clock, worker):
    table.join("Eli")
    while not table.view()["last_round"]:
        clock.advance(30)
        worker.catch_up()
    assert table.summary()["status"] == "playing"


@pytest.mark.parametrize(("people", "seats"), [(3, 3), (2, 5)])
def test_the_rematch_of_a_table_that_never_filled_drops_the_open_seats_if_three_are_left(api, people, seats):
    table = api.create(seats=[{"name": "Ada"}] * people + [{}] * (5 - people), options=OPTIONS)
    ok(table.post("/end", who="host"))
    assert len(table.rematch("host").summary()["seats"]) == seats
