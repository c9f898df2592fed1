import pytest

from tests.support.client import bad_fields, in_phase, ok, play, refused
from tests.support.stored import arrange, unchanged


@pytest.fixture
def table(api, redis):
    table = api.create()
    arrange(redis, table, "3C 7C 9C", "4C 8C", "5C 6C")
    return table


def replayed(response):
    assert response.status_code == 200, response.text
    return response.headers.get("Idempotent-Replayed") == "true"


def test_a_pass_resent_after_the_turn_came_round_does_nothing(table, redis):
    ok(table.move(0, play("3C")))
    assert not replayed(table.move(1, "pass", key="click"))
    ok(table.move(2, play("5C")))
    assert ok(table.move(0, play("7C")))["turn"] == 1
    with unchanged(redis, table):
        again = table.move(1, "pass", key="click")
    assert replayed(again)
    assert again.json() == table.view(1)


def test_a_repeat_is_told_neither_stale_nor_off_turn_nor_game_over(table):
    move = play("3C") | {"version": 1}
    ok(table.move(0, move, key="k"))
    assert replayed(table.move(0, move, key="k"))
    ok(table.post("/end", who="host"))
    assert replayed(table.move(0, move, key="k"))


def test_the_same_key_with_another_body_is_refused(table, redis):
    ok(table.move(0, play("3C"), key="k"))
    with unchanged(redis, table):
        for body in (play("7C"), {"type": "pass"}, play("3C") | {"version": 1}):
            assert bad_fields(table.move(0, body, key="k")) == ["Idempotency-Key"]


def test_the_same_move_spelled_another_way_is_a_repeat(table):
    ok(table.move(0, play("3C"), key="k"))
    assert replayed(table.move(0, {"version": None, "cards": ["3♣"], "type": "play"}, key="k"))


def test_seats_and_games_do_not_share_keys(api, table):
    ok(table.move(0, play("3C"), key="1"))
    assert [replayed(table.move(seat, "pass", key="1")) for seat in (1, 2, 1, 2)] == [False, False, True, True]
    assert replayed(table.move(0, play("3C"), key="1"))
    elsewhere = api.create()
    view = elsewhere.view_on_turn()
    assert not replayed(elsewhere.move(view["you"], view["legal_moves"][0], key="1"))


def test_a_refused_move_does_not_use_up_its_key(table):
    assert refused(table.move(0, play("AS"), key="k")) == (409, "card_not_held")
    assert not replayed(table.move(0, play("3C"), key="k"))


def test_both_routes_share_their_keys(table):
    peasant = table.play_until(in_phase("duel_offer"))["turn"]
    assert not replayed(table.post("/duel", {"type": "challenge"}, peasant, key="k"))
    assert replayed(table.move(peasant, "challenge", key="k"))


def test_a_key_stays_with_its_seat_when_the_token_is_replaced(table):
    ok(table.move(0, play("3C"), key="k"))
    token = ok(table.post("/seats/0/token", who=0))["token"]
    assert refused(table.move(0, play("3C"), key="k")) == (401, "bad_token")
    table.tokens[0] = token
    assert replayed(table.move(0, play("3C"), key="k"))
    # A replay would confirm a guess at a secret move, so a token from the host gets none.
    table.tokens[0] = ok(table.post("/seats/0/token", who="host"))["token"]
    assert refused(table.move(0, play("3C"), key="k")) == (409, "handed_over")


def test_a_newcomer_does_not_inherit_the_keys_of_one_who_left_before_the_deal(api):
    table = api.create(seats=[{"name": "Ada"}, {}, {}])
    ok(table.post("/messages", {"text": "Hello"}, 0, key="1"), 201)
    ok(table.delete("/seats/0", 0))
    table.join("Ben")
    ok(table.post("/messages", {"text": "Hello"}, 0, key="1"), 201)
    assert [event["name"] for event in table.events() if event["text"]] == ["Ada", "Ben"]


def test_keys_follow_their_people_when_an_early_start_renumbers_the_seats(api):
    table = api.create(seats=[{}, {"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}])
    ok(table.post("/messages", {"text": "Hello"}, 1, key="1"), 201)
    ok(table.post("/start", who="host"))
    ok(table.post("/messages", {"text": "Hello"}, 1, key="1"), 201)
    ok(table.post("/messages", {"text": "Evening"}, 2, key="1"), 201)
    assert [event["text"] for event in table.events() if event["text"]] == ["Hello", "Evening"]


@pytest.mark.parametrize("key", ["", "k" * 256], ids=["empty", "long"])
def test_a_key_of_the_wrong_length_is_refused(table, key):
    assert bad_fields(table.move(0, play("3C"), key=key)) == ["Idempotency-Key"]


def test_a_repeated_message_names_its_own_event(table):
    firsts = {who: ok(table.post("/messages", {"text": "Hm"}, who, key="k"), 201) for who in (1, "host", 0)}
    table.step()
    ok(table.post("/messages", {"text": "Later"}, 2), 201)
    assert {who: ok(table.post("/messages", {"text": "Hm"}, who, key="k"), 201) for who in firsts} == firsts
    events = table.events()
    assert [events[first["last_event_id"] - 1]["seat"] for first in firsts.values()] == [1, None, 0]
