"""An app knows its players by their refs, and hears the standings at the end."""

import json

import pytest

from stammtisch.apps.webhooks.batches import LARGEST_BODY
from stammtisch.apps.wiring import Apps
from stammtisch.settings import DAY
from tests.support import contract
from tests.support.apps import ADMIN, CLUB, ENTRIES, apps, failing, open_table, queues, with_webhook, working
from tests.support.client import NAMES, bad_fields, of_seats, ok, refused, types
from tests.support.stored import age, keys_of, unchanged

DROP_IN = {"options": {"rounds": 0, "drop_in": True}, "seed": "players"}


@pytest.fixture
def service(make_service, receiver):
    return make_service(apps=apps(with_webhook("club", CLUB, receiver), *ENTRIES[2:]))


def standings(table, who="app"):
    return ok(table.get("/standings", who))["players"]


def by_ref(rows):
    return {row["ref"]: row for row in rows}


def join(table, name, **fields):
    return table.post("/seats", {"name": name, "ref": name.lower(), **fields}, "app")


def with_a_quitter(api):
    """The leader after one round has gone for good. Returns the table, and their row from before."""
    table = open_table(api, CLUB, 4, **DROP_IN)
    table.play_until(lambda view: view["last_round"])
    leader = standings(table)[0]
    ok(table.delete(f"/seats/{leader['seat']}", leader["seat"]))
    assert leader["score"] > 0 and leader["ref"] not in of_seats(ok(table.get(who="app")), "ref")
    return table, leader


def test_a_quitter_stays_in_the_results_with_a_ref_that_only_the_app_sees(api):
    table, leader = with_a_quitter(api)
    ok(table.post("/end", who="app"))
    assert standings(table)[0] == leader | {"seat": None, "left": True}
    table.tokens["admin"] = ADMIN
    assert {row["ref"] for who in (None, "host", "admin") for row in standings(table, who)} == {None}


def test_a_join_with_the_ref_of_one_who_went_is_that_player_again(api):
    table, leader = with_a_quitter(api)
    seat = ok(join(table, "Renamed", ref=leader["ref"]), 201)["seat"]
    assert by_ref(standings(table))[leader["ref"]] == leader | {"name": "Renamed", "seat": seat}
    assert len(standings(table)) == 4


@pytest.mark.parametrize("who", [1, "app"])
def test_one_who_left_or_was_removed_gets_their_seat_and_hand_back_through_the_app(api, who):
    table = open_table(api, CLUB)
    hand = table.view(1)["hand"]
    ok(table.delete("/seats/1", who))
    assert refused(join(table, "Dora")) == (409, "game_full")
    assert bad_fields(table.post("/seats", {"name": "Ben", "ref": "ben"}, "host")) == ["ref"]
    seated = ok(join(table, "Ben"), 201)
    table.tokens[1] = seated["token"]
    assert (seated["seat"], table.view(1)["hand"]) == (1, hand)
    game = ok(table.get(who="app"))
    assert (of_seats(game, "player"), of_seats(game, "ref")) == ([0, 1, 2], ["ada", "ben", "cem"])
    assert [each["id"] for each in ok(api.get("/v1/app/games?seat_ref=ben", token=CLUB))["games"]] == [table.id]


def test_a_ref_that_is_seated_gets_no_second_seat(api, redis):
    table = open_table(api, CLUB, [{"name": "Ada", "ref": "ada"}, {"name": "Ben", "ref": "ben"}, {}])
    with unchanged(redis, table):
        for more in ({}, {"token": "t" * 22}, {"token": table.tokens[1]}, {"seat": 2}):
            answer = join(table, "Ada", **more)
            assert refused(answer) == (409, "already_seated") and answer.json()["params"] == {"seat": 0}
        assert ok(join(table, "Ada", token=table.tokens[0]), 201) == {"seat": 0, "token": table.tokens[0]}


@pytest.mark.parametrize(("key", "exempt"), [(CLUB, True), (ADMIN, True), (None, False)])
def test_a_token_that_an_app_makes_sees_the_hand_at_once_but_not_one_from_the_host_token(api, key, exempt):
    table = open_table(api, CLUB)
    hand = table.view(1)["hand"]
    table.tokens[1] = ok(api.post(f"{table.path}/seats/1/token", token=key or table.tokens["host"]))["token"]
    view = table.view(1)
    assert (view["hand"], view["seats"][1]["handed_over"]) == (hand if exempt else [], not exempt)


def test_the_standings_come_with_the_end_and_with_the_deletion_and_with_nothing_else(api, receiver, deliver):
    table, leader = with_a_quitter(api)
    ok(table.post("/end", who="app"))
    final = standings(table)
    for step in (
        lambda: None,
        lambda: table.post("/messages", {"text": "Bye"}, "app"),
        lambda: table.delete(who="app"),
    ):
        step(), deliver()
    assert len(receiver.posts) > 3 and final[0]["ref"] == leader["ref"]
    told = [(post.data["events"][-1]["type"], post.data["standings"]) for post in receiver.posts]
    assert [each for each in told if each[1]] == [("game_ended", final), ("game_deleted", final)]
    contract.current().validator("Webhook").validate(json.loads(receiver.posts[-1].body))


def test_a_game_that_expires_in_play_tells_how_it_stood(api, service, redis, receiver, deliver, clock):
    table, _ = with_a_quitter(api)
    final = standings(table)
    clock.advance(30 * DAY + 2), age(redis, table, 30 * DAY + 2)
    service.lists.sweep(), deliver()
    assert receiver.posts[-1].data["standings"] == final


def test_a_retry_has_the_same_standings_whatever_is_done_to_the_finished_game(api, receiver, deliver, clock):
    table = open_table(api, CLUB, [*({"name": name, "ref": name} for name in NAMES[:3]), {"bot": "random"}])
    ok(table.delete("/seats/0", 0))
    deliver()
    ok(table.post("/end", who="app"))
    receiver.answer, start = failing(), len(receiver.posts)
    deliver()
    for seat, body in enumerate([{"ref": "x"}, {"name": "Dora", "ref": "dora"}, {"ref": "Ada"}, {"ref": "y"}]):
        ok(table.post(f"/seats/{seat}/token", body, "app"))
        clock.advance(700), deliver()
    table.delete(who="app")
    receiver.answer = working
    clock.advance(700), deliver()
    first, *retries, last = receiver.posts[start:]
    assert len(retries) > 5 and {(post.id, post.body) for post in retries} == {(first.id, first.body)}
    assert first.data["standings"] == last.data["standings"] != []


@pytest.mark.parametrize("wanted", ["game_ended", "game_deleted", "game_created"])
def test_an_end_that_the_app_does_not_want_brings_no_standings(make_service, api, receiver, wanted):
    table = open_table(api, CLUB)
    ok(table.post("/end", who="app"))
    table.delete(who="app")
    choosy = make_service(apps=apps(with_webhook("club", CLUB, receiver, webhook_events=[wanted])))
    Apps(choosy).webhook_senders()[0].catch_up()
    [post] = receiver.posts
    assert (types(post.data["events"]), len(post.data["standings"])) == ([wanted], 3 * (wanted != "game_created"))


@pytest.mark.parametrize(("largest", "fits"), [(LARGEST_BODY, True), (6000, True), (3000, False)])
def test_the_standings_count_towards_the_bound_and_go_whole_beyond_it(
    api, receiver, deliver, monkeypatch, largest, fits
):
    monkeypatch.setattr("stammtisch.apps.webhooks.batches.LARGEST_BODY", largest)
    table = open_table(api, CLUB, [{"name": name * 15, "ref": name * 32} for name in NAMES[:7]])
    deliver()
    start = len(receiver.posts)
    for _ in range(largest // 1400):
        ok(table.post("/messages", {"text": "x" * 500}, 0), 201)
    ok(table.post("/end", who="app"))
    deliver()
    *earlier, last = receiver.posts[start:]
    assert last.data["standings"] == standings(table) and all(len(post.body) <= largest for post in earlier)
    assert len(last.body) <= largest if fits else len(last.body) > largest and len(last.data["events"]) == 1


def test_a_game_that_has_lost_its_past_is_deleted_like_any_damaged_game(api, redis, deliver):
    table, _ = with_a_quitter(api)
    assert redis.client.hdel(keys_of(table)[0], "past")
    assert table.delete(who="app").status_code == 204
    deliver()
    assert not redis.client.exists(*keys_of(table)) and not queues(redis)
