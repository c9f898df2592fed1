import pytest

from tests.support.client import KARNOEFFEL, bad_fields, ok, refused, types
from tests.support.stored import unchanged

OWN_TOKEN = "a-long-random-token-of-my-own"


@pytest.fixture
def table(api):
    return api.create(seats=[{"name": "Ada"}, {}, {}])


def test_joiners_fill_the_seats_in_order_and_the_last_one_deals(table):
    assert table.join("Ben") == 1
    assert table.view(1)["hand"] == []
    assert table.join("Cem") == 2
    assert len(table.view(2)["hand"]) == 17
    assert types(table.events()) == ["game_created", "seat_taken", "seat_taken", "game_started", "dealt"]


@pytest.mark.parametrize("invite", [None, "", "wrong", "\ud800"])
def test_the_id_of_a_private_table_lets_one_watch_but_not_join(table, redis, invite):
    with unchanged(redis, table):
        assert table.view()["you"] is None
        assert refused(table.post("/seats", {"name": "Ben", "invite": invite})) == (403, "invite_required")


def test_an_invite_pasted_with_a_line_end_still_works(table):
    assert table.join("Ben", invite=f" {table.created['invite']}\r\n") == 1


def test_a_public_table_needs_no_invite(api):
    assert api.create(seats=[{}] * 3, public=True).join("Ada", invite=None) == 0


def test_the_host_seats_a_person_or_a_bot_with_no_invite(table):
    assert ok(table.post("/seats", {"name": "Ben"}, "host"), 201)["token"]
    assert ok(table.post("/seats", {"bot": "random"}, "host"), 201) == {"seat": 2, "token": None}
    assert [seat["bot"] for seat in table.summary()["seats"]] == [None, None, "random"]


def test_a_joiner_may_choose_a_seat_that_is_open(table):
    assert table.join("Ben", seat=2) == 2
    assert refused(table.post("/seats", {"name": "Cem", "seat": 2}, "host")) == (409, "seat_taken")
    assert bad_fields(table.post("/seats", {"name": "Cem", "seat": 3}, "host")) == ["seat"]


def test_a_full_table_takes_nobody(api):
    assert refused(api.create().post("/seats", {"name": "Dora"}, "host")) == (409, "game_full")


def test_a_table_that_was_ended_takes_nobody(table):
    ok(table.post("/end", who="host"))
    assert refused(table.post("/seats", {"name": "Ben"}, "host")) == (409, "game_not_in_play")


def test_a_retry_with_ones_own_token_finds_the_same_seat_even_once_the_table_is_full(table, redis):
    assert table.join("Ben", token=OWN_TOKEN) == 1
    table.join("Cem")
    with unchanged(redis, table):
        assert table.join("Ben", token=OWN_TOKEN) == 1
    assert ok(table.api.get(f"{table.path}/view", token=OWN_TOKEN))["you"] == 1


def test_ones_own_token_must_be_long_and_be_neither_the_hosts_nor_the_invite(table):
    for token in ("short", "with spaces " * 3, OWN_TOKEN + "\n", table.tokens["host"], table.created["invite"]):
        assert bad_fields(table.post("/seats", {"name": "Ben", "token": token}, "host")) == ["token"]


@pytest.mark.parametrize(("who", "event"), [(0, "player_left"), ("host", "player_removed")])
def test_leaving_or_removal_reopens_a_waiting_seat(table, who, event):
    assert ok(table.delete("/seats/0", who))["open_seats"] == [0, 1, 2]
    assert refused(table.get("/view", 0)) == (401, "bad_token")
    assert types(table.events())[-1] == event
    assert table.join("Ben") == 0


@pytest.mark.parametrize("by_host", [False, True])
def test_leaving_or_removal_hands_a_playing_seat_to_steady(api, worker, by_host):
    table = api.create(KARNOEFFEL)
    assert ok(table.delete("/seats/0", "host" if by_host else 0))["seats"][0]["bot"] == "steady"
    assert refused(table.move(0, "pass")) == (401, "bad_token")
    worker.catch_up()
    assert table.summary()["turn"] == 1


def test_only_a_seat_that_somebody_holds_can_be_vacated(table):
    assert refused(table.delete("/seats/1", "host")) == (409, "seat_empty")
    assert refused(table.delete("/seats/3", "host")) == (404, "seat_not_found")
    assert refused(table.post(f"/seats/{10**30}/token", who="host")) == (404, "seat_not_found")


@pytest.mark.parametrize("who", [1, "host"])
def test_a_replaced_token_stops_at_once_and_the_table_is_told(api, who):
    table = api.create()
    hand = table.view(1)["hand"]
    token = ok(table.post("/seats/1/token", who=who))["token"]
    assert refused(table.get("/view", 1)) == (401, "bad_token")
    assert ok(api.get(f"{table.path}/view", token=token))["hand"] == (hand if who == 1 else [])
    told = table.events()[-1]
    assert (told["type"], told["seat"]) == ("token_replaced", 1)


def test_one_who_left_comes_back_to_a_full_clock(api, worker, clock):
    table = api.create(KARNOEFFEL, turn_seconds=30)
    ok(table.delete("/seats/0", 0))
    clock.advance(100)
    table.join("Ada", token=table.tokens[0])
    worker.catch_up()
    view = table.view(0)
    assert (view["turn"], view["seats"][0]["bot"]) == (0, None)


def test_an_early_start_drops_the_open_seats_and_tokens_follow_their_people(api):
    table = api.create(seats=[{}, {"name": "Ada"}, {}, {"name": "Ben"}, {"bot": "steady"}, {}])
    started = ok(table.post("/start", who="host"))
    assert (started["status"], len(started["seats"]), started["options"]["decks"]) == ("playing", 3, 1)
    assert [table.view(old)["you"] for old in (1, 3)] == [0, 1]
    assert sorted(table.events(3)[-1]["cards"]) == sorted(table.view(3)["hand"])
    assert refused(table.post("/start", who="host")) == (409, "game_already_started")


def test_an_early_start_needs_enough_players(api, table):
    assert refused(table.post("/start", who="host")) == (409, "not_enough_players")
    three_of_four = api.create(KARNOEFFEL, [{"bot": "steady"}] * 3 + [{}])
    assert refused(three_of_four.post("/start", who="host")) == (409, "not_enough_players")
