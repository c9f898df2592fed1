"""The pause, a table's settings, its invite, and a table where all share the hosting."""

import uuid

import pytest

from tests.support.client import KARNOEFFEL, bad_fields, in_phase, milliseconds, of_seats, ok, refused, types
from tests.support.stored import snapshot, unchanged

BOT = {"bot": "random"}
OPEN = [{"name": "Ada"}, {"name": "Ben"}, {}, {}, {}]


def test_in_a_pause_nobody_is_on_turn_and_moves_and_hints_are_refused_but_talk_goes_on(api):
    table = api.create(KARNOEFFEL, turn_seconds=30)
    before = table.view(0)
    table.change(paused=True)
    view, event = table.view(0), table.events()[-1]
    assert (view["status"], view["paused"], view["hand"]) == ("playing", True, before["hand"])
    assert (view["turn"], view["turn_deadline"], view["legal_moves"]) == (None, None, [])
    assert (event["type"], event["settings"]["paused"], event["turn"], event["turn_deadline"]) == (
        "table_changed",
        True,
        None,
        None,
    )
    move = before["legal_moves"][0] | {"version": None}
    for answer in (table.move(0, move), table.move(1, move), table.get("/hint", 0)):
        assert refused(answer) == (409, "game_paused")
    ok(table.post("/messages", {"text": "Back in five"}, 0), 201)
    assert table.events()[-1]["turn"] is None


@pytest.mark.parametrize("first", [BOT, {"name": "Ada"}])
def test_bots_and_clocks_stand_still_in_a_pause_and_start_afresh_after_it(api, redis, worker, clock, first):
    table = api.create(KARNOEFFEL, [first] + [{"name": "Ben"}] * 3, turn_seconds=30, bot_delay_ms=30_000)
    clock.advance(29)
    table.change(paused=True)
    clock.advance(3600)
    with unchanged(redis, table):
        worker.catch_up()
    assert milliseconds(table.change(paused=False)["turn_deadline"]) == clock.now + 30_000
    clock.advance(29.9)
    with unchanged(redis, table):
        worker.catch_up()
    clock.advance(0.1)
    worker.catch_up()
    assert table.summary()["turn"] == 1


def test_a_paused_duel_has_nobody_on_turn_and_goes_on_with_the_same_cards(api):
    table = api.create(seed="pause")
    seat = table.play_until(in_phase("duel"))["turn"]
    before = ok(table.get("/duel", seat))
    table.change(paused=True)
    assert ok(table.get("/duel", seat)) == table.view(seat)["king_and_peasant"]["duel"] == before | {"turn": None}
    assert refused(table.post("/duel", {"type": "call"}, seat)) == (409, "game_paused")
    table.change(paused=False)
    assert ok(table.get("/duel", seat)) == before


def test_a_wait_for_ones_turn_holds_through_a_pause(api, service, monkeypatch):
    table = api.create(KARNOEFFEL)
    table.change(paused=True)
    follow = service.feeds.follow
    monkeypatch.setattr(service.feeds, "follow", lambda *args: table.change(paused=False) and follow(*args))
    assert ok(table.get("/view?wait=30", 0))["legal_moves"]


def test_a_move_that_stood_before_the_pause_is_still_answered_as_a_repeat(api):
    table = api.create(KARNOEFFEL)
    move = table.view(0)["legal_moves"][0]
    ok(table.move(0, move, key="first"))
    table.change(paused=True)
    assert table.move(0, move, key="first").headers["Idempotent-Replayed"] == "true"


def test_only_a_game_in_play_is_ever_paused(api):
    assert refused(api.create(seats=OPEN).patch("", {"paused": True}, "host")) == (409, "game_not_in_play")
    table = api.create()
    table.change(paused=True)
    assert ok(table.post("/end", who="host"))["paused"] is False
    assert refused(table.patch("", {"bot_delay_ms": 5}, "host")) == (409, "game_not_in_play")


def test_a_new_clock_starts_afresh_and_0_removes_it(api, redis, worker, clock):
    table = api.create()
    clock.advance(600)
    assert milliseconds(table.change(turn_seconds=20)["turn_deadline"]) == clock.now + 20_000
    clock.advance(5)
    assert milliseconds(table.change(turn_seconds=20, bot_delay_ms=7)["turn_deadline"]) == clock.now + 15_000
    removed = table.change(turn_seconds=0)
    assert (removed["turn_seconds"], removed["turn_deadline"]) == (None, None)
    assert table.events()[-1]["settings"] == {"paused": False, "turn_seconds": None, "bot_delay_ms": 7, "public": False}
    clock.advance(600)
    with unchanged(redis, table):
        worker.catch_up()


def test_a_shorter_delay_hurries_the_bot_on_turn(api, worker):
    table = api.create(KARNOEFFEL, [BOT] + [{"name": "Ben"}] * 3, bot_delay_ms=60_000)
    table.change(bot_delay_ms=0)
    worker.catch_up()
    assert table.summary()["turn"] == 1


def test_asking_for_what_is_so_already_changes_nothing(api, redis):
    table = api.create()
    with unchanged(redis, table):
        for body in ({}, {"paused": None}, {"paused": False, "turn_seconds": 0, "bot_delay_ms": 0, "public": False}):
            assert ok(table.patch("", body, "host")) == table.summary()


@pytest.mark.parametrize(
    ("created", "body", "field"),
    [
        ({"seed": "x"}, {"public": True}, "public"),
        ({"shared_host": True}, {"public": True}, "public"),
        ({}, {"public": "true"}, "public"),
        ({}, {"turn_seconds": -1}, "turn_seconds"),
        ({}, {"turn_seconds": 604_801}, "turn_seconds"),
        ({}, {"bot_delay_ms": 1.5}, "bot_delay_ms"),
        ({}, {"away_after": 2}, "away_after"),
    ],
)
def test_a_bad_setting_is_named_and_the_good_ones_beside_it_are_not_applied(api, redis, created, body, field):
    table = api.create(**created)
    with unchanged(redis, table):
        assert bad_fields(table.patch("", {"paused": True, **body}, "host")) == [field]


def test_settings_and_the_invite_are_the_hosts(api, redis):
    table = api.create()
    with unchanged(redis, table):
        assert (
            refused(table.patch("", {"paused": True}, 0)) == refused(table.post("/invite", who=0)) == (403, "forbidden")
        )
        assert refused(table.patch("?version=0", {"paused": True}, "host")) == (409, "stale_version")


def test_a_late_repeat_of_a_pause_does_not_pause_again(api):
    table = api.create()
    ok(table.patch("", {"paused": True}, "host", key="break"))
    table.change(paused=False)
    repeat = table.patch("", {"paused": True}, "host", key="break")
    assert (repeat.headers["Idempotent-Replayed"], ok(repeat)["paused"]) == ("true", False)


def test_a_new_invite_shuts_out_the_old_one_and_those_seated_stay(api):
    table = api.create(seats=OPEN)
    invite = ok(table.post("/invite", who="host"))["invite"]
    old = {"name": "Eve", "invite": table.created["invite"]}
    assert refused(table.post("/seats", old)) == (403, "invite_required")
    assert (table.join("Cem", invite=invite), table.view(1)["you"]) == (2, 1)
    assert types(table.events())[1:] == ["invite_replaced", "seat_taken"]
    assert invite not in str(table.events("host"))


def test_a_repeat_gives_the_same_invite_and_never_a_newer_one_and_redis_holds_neither(api, redis):
    table, key = api.create(seats=OPEN), str(uuid.uuid4())
    first = ok(table.post("/invite", who="host", key=key))
    newer = ok(table.post("/invite", who="host"))
    with unchanged(redis, table):
        assert ok(table.post("/invite", who="host", key=key)) == first != newer
    assert not [secret for secret in (key, first["invite"], newer["invite"]) if secret in str(snapshot(redis, table))]


def test_a_key_that_could_be_guessed_gives_no_invite(api):
    assert bad_fields(api.create(seats=OPEN).post("/invite", who="host", key="1")) == ["Idempotency-Key"]


def test_with_a_shared_host_any_seated_person_runs_the_table(api):
    table = api.create(seats=OPEN, shared_host=True)
    table.join("Cem", invite=ok(table.post("/invite", who=1))["invite"])
    ok(table.post("/seats", BOT, 2), 201)
    ok(table.post("/start", who=1))
    ok(table.patch("", {"paused": True}, 0))
    ok(table.patch("/seats/1", {"away": True}, 0))
    ok(table.delete("/seats/2", 1))
    ok(table.delete("/seats/1", 1))
    assert ok(table.post("/end", who=0))["end_reason"] == "ended_by_host"
    assert types(table.events())[-3:-1] == ["player_removed", "player_left"]
    assert table.rematch(0).summary()["shared_host"] is True


def test_sharing_the_hosting_opens_no_other_hand_and_deletes_nothing(api, redis):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, BOT], shared_host=True)
    with unchanged(redis, table):
        for answer in (table.post("/host-token", who=0), table.delete(who=0)):
            assert refused(answer) == (403, "forbidden")
        assert bad_fields(table.patch("", {"public": True}, 0)) == ["public"]
        assert refused(table.post("/end")) == (401, "token_required")
    for seat in (1, 2):
        table.tokens[seat] = ok(table.post(f"/seats/{seat}/token", who=0))["token"]
        assert table.view(seat)["hand"] == []
    assert of_seats(table.summary(), "bot") == [None] * 3


def test_a_public_table_cannot_share_its_hosting(api):
    body = {"ruleset": KARNOEFFEL, "seats": [{}] * 4, "public": True, "shared_host": True}
    assert bad_fields(api.post("/v1/games", body)) == ["shared_host"]


def test_changes_to_a_table_count_towards_what_an_address_may_store(make_api):
    table = make_api(stored_kb_per_day=2).create()
    table.change(paused=True)
    table.set_away(0)
    for answer in (
        table.patch("", {"paused": False, "bot_delay_ms": 1}, "host"),
        table.patch("", {}, "host", key="idle"),
        table.patch("/seats/0", {"name": "A"}, 0),
        table.post("/invite", who="host"),
    ):
        assert refused(answer) == (429, "rate_limited")
    table.change(paused=False)
    table.set_away(0, False)
    ok(table.post("/end", {"after_round": True}, "host"))


def test_a_game_of_bots_alone_resumes_only_if_there_is_room_for_it(make_api):
    api = make_api(max_unattended_games=1)
    paused = api.create(seats=[BOT] * 3)
    paused.change(paused=True)
    running = api.create(seats=[BOT] * 3)
    assert refused(paused.patch("", {"paused": False}, "host")) == (429, "rate_limited")
    running.delete(who="host")
    assert not paused.change(paused=False)["paused"]


def test_a_game_of_bots_alone_does_not_count_against_itself_when_its_bots_change(make_api):
    table = make_api(max_unattended_games=1).create(seats=[BOT] * 5, options={"drop_in": True})
    ok(table.post("/seats", BOT, "host"), 201)
    assert ok(table.delete("/seats/0", "host"))["status"] == "playing"
