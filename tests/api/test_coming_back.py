"""One who brings the token that they had when they went is that player again."""

import pytest

from tests.api.test_standings import in_round, play, played_by, rows, standings
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, in_phase, of_seats, ok, refused
from tests.support.stored import unchanged


def come_back(table, seat, name="Ben", **fields):
    return table.post("/seats", {"name": name, "token": table.tokens[seat], "invite": table.created["invite"]} | fields)


@pytest.fixture
def evening(api):
    return api.create(seats=4, options={"rounds": 0, "drop_in": True}, seed="evening")


@pytest.mark.parametrize(
    ("ruleset", "options"), [(KARNOEFFEL, {}), (KING_AND_PEASANT, {}), (KING_AND_PEASANT, {"drop_in": True})]
)
def test_one_who_left_takes_the_seat_back_from_the_bot_with_its_hand(api, ruleset, options):
    table = api.create(ruleset, 4, options=options)
    before = table.view(1)
    ok(table.delete("/seats/1", 1))
    assert refused(table.get("/view", 1)) == (401, "bad_token")
    assert ok(come_back(table, 1), 201) == {"seat": 1, "token": table.tokens[1]}
    after = table.view(1)
    assert (after["seats"], after["hand"]) == (before["seats"], before["hand"])
    told = table.events()[-1]
    assert (told["type"], told["data"]["returning"], told["data"]["player"]) == ("token_replaced", True, 1)
    assert ok(come_back(table, 1), 201)["seat"] == 1 and table.view(1) == after


def test_coming_back_takes_the_invite(evening, redis):
    ok(evening.delete("/seats/1", 1))
    with unchanged(redis, evening):
        assert refused(come_back(evening, 1, invite=None)) == (403, "invite_required")


def test_leaving_and_coming_back_does_not_shed_the_peasants_title(api):
    table = api.create(options={"drop_in": True, "king_chooses": True}, seed="tribute")
    peasant = table.play_until(in_phase("exchange"))[KING_AND_PEASANT]["peasant"]
    before = table.view(peasant)
    ok(table.delete(f"/seats/{peasant}", peasant))
    assert refused(table.post("/seats", {"name": "Ben", "token": table.tokens[peasant], "seat": 3}, "host")) == (
        409,
        "already_seated",
    )
    ok(come_back(table, peasant), 201)
    assert table.view(peasant)[KING_AND_PEASANT] == before[KING_AND_PEASANT]


def test_later_they_sit_down_as_a_newcomer_does_with_what_they_left_with(evening, worker):
    evening.play_until(in_round(3), lambda view: view["legal_moves"][-(view["phase"] == "duel")])
    seat = next(row["seat"] for row in standings(evening) if row["score"] and row["data"]["sips"])
    ok(evening.delete(f"/seats/{seat}", seat))
    play(evening, worker, in_round(4))
    [left] = [row for row in standings(evening) if row["left"]]
    token = evening.tokens[seat]
    assert evening.join("Eli") == seat
    assert evening.join("Benno", token=token) == 4
    assert left | {"seat": 4, "left": False, "name": "Benno"} in standings(evening)
    assert [evening.summary()["seats"][4][field] for field in ("player", "score", "sitting_out")] == [seat, 0, True]
    assert evening.events()[-1]["data"] == {"player": seat, "returning": True}
    play(evening, worker, in_round(6))
    assert rows(evening, "score", "rounds")[seat] == (left["score"] + evening.summary()["seats"][4]["score"], 4)


@pytest.mark.parametrize("by_the_host", [False, True])
def test_one_who_comes_back_rounds_later_has_the_round_in_play_and_the_bot_keeps_its_own(api, worker, by_the_host):
    table = api.create(options={"rounds": 3, "duels": False}, seed="later")
    ok(table.delete("/seats/1", 1))
    play(table, worker, in_round(3))
    table.tokens[1] = (table.post("/seats/1/token", who="host") if by_the_host else come_back(table, 1)).json()["token"]
    play(table, worker)
    assert played_by(table) == [[0, 1, 2], [0, 3, 2], [0, 1, 2]]
    assert rows(table, "bot", "seat", "rounds")[1::2] == [(None, 1, 2), ("steady", None, 1)]


def test_one_who_was_removed_does_not_get_the_seat_back(api, redis):
    table = api.create()
    ok(table.delete("/seats/1", "host"))
    with unchanged(redis, table):
        assert refused(come_back(table, 1)) == (409, "game_full")


def test_one_who_was_removed_takes_a_free_seat_and_the_round_in_play_still_counts_for_them(evening, worker):
    ok(evening.delete("/seats/1", "host"))
    assert evening.join("Ben", token=evening.tokens[1]) == 4
    assert evening.view(4)["hand"] == []
    assert (of_seats(evening.summary(), "player"), rows(evening, "seat")[1]) == ([0, 1, 2, 3, 1], (4,))
    play(evening, worker, in_round(3))
    assert played_by(evening) == [[0, 1, 2, 3, None], [0, None, 2, 3, 1]]
    assert rows(evening, "rounds") == [(2,)] * 4


def test_one_who_left_the_waiting_room_has_the_same_number_again(api):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}, {}])
    token = table.tokens[1]
    ok(table.delete("/seats/1", 1))
    table.join("Cem")
    table.join("Ben", token=token)
    assert of_seats(table.summary(), "player") == [0, 2, 1, None]


def test_after_the_last_round_is_called_only_a_seat_that_a_bot_keeps_can_be_had(evening, redis):
    ok(evening.delete("/seats/1", 1))
    ok(evening.post("/end", {"after_round": True}, "host"))
    with unchanged(redis, evening):
        assert refused(evening.post("/seats", {"name": "Eli"}, "host")) == (409, "game_full")
    assert ok(come_back(evening, 1), 201)["seat"] == 1


def test_nobody_comes_back_to_a_finished_game(evening, redis):
    ok(evening.delete("/seats/1", 1))
    ok(evening.post("/end", who="host"))
    with unchanged(redis, evening):
        assert refused(come_back(evening, 1)) == (409, "game_not_in_play")


def test_a_move_that_is_repeated_after_coming_back_to_another_seat_is_not_made_again(evening, worker):
    view = evening.view_on_turn()
    seat, move = view["you"], view["legal_moves"][0] | {"version": None}
    token = evening.tokens[seat]
    ok(evening.move(seat, move, key="1"))
    ok(evening.delete(f"/seats/{seat}", seat))
    play(evening, worker, in_round(2))
    evening.join("Eli")
    seat = evening.join("Ben", token=token)
    assert refused(evening.move(seat, move, key="1")) == (409, "not_your_turn")
    play(evening, worker, in_round(3))
    assert evening.move(seat, move, key="1").headers["Idempotent-Replayed"] == "true"
