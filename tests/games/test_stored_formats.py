"""Games stored by any release must open in this one."""

import json
import re

import pytest

from stammtisch.apps.wiring import Apps
from stammtisch.games.storage import history
from stammtisch.games.storage.formats import NEWEST
from stammtisch.verify import verify
from tests.fairness.sources import InProcess
from tests.games.formats import FOLDER, NOW, SCENES, play_to_the_end
from tests.support.apps import CLUB, Receiver, apps, with_webhook
from tests.support.client import KARNOEFFEL, Table, ok, refused
from tests.support.stored import cut_to, editing, keys_of, unchanged

FILES = sorted(FOLDER.glob("*/*.json"))
UNPROVED = re.compile(rb'\\"(deals\\":\[\[|restored_at)')
FORMAT_1 = (
    "king_and_peasant-waiting",
    "king_and_peasant-mid-duel",
    "king_and_peasant-after-exchange",
    "king_and_peasant-finished",
    "karnoeffel-waiting",
    "karnoeffel-mid-round",
    "karnoeffel-finished",
)
FORMAT_2 = (
    *(f"king_and_peasant-{name}" for name in ("paused", "last-round", "exchange", "revolution")),
    *(f"karnoeffel-{name}" for name in ("mid-round", "finished", "asked-rematch", "entropy", "of-an-app")),
)


@pytest.fixture(params=FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def saved(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


@pytest.fixture
def table(saved, api, redis, clock):
    clock.now = NOW
    for key, fields in saved["redis"]["hashes"].items():
        redis.client.hset(key, mapping=fields)
    for key, entries in saved["redis"]["lists"].items():
        redis.client.rpush(key, *entries)
    for key, scores in saved["redis"]["sorted_sets"].items():
        redis.client.zadd(key, scores)
    table = Table(api, saved["created"])
    table.tokens = dict(saved["tokens"])
    return table


def test_each_released_format_has_its_files():
    expected = {(f"format-{n}", name) for n, names in enumerate((FORMAT_1, FORMAT_2, SCENES), 1) for name in names}
    assert {(path.parent.name, path.stem) for path in FILES} == expected


def test_a_stored_game_shows_each_caller_what_it_did(table, saved):
    assert cut_to(saved["record"], ok(table.get("/record"))) == saved["record"]
    for caller in saved["callers"]:
        own = {event["id"]: event for event in caller["own_events"]}
        events = [own.get(event["id"], event) for event in saved["events"]]
        assert cut_to(events, table.events(caller["who"])) == events
        assert cut_to(caller["view"], table.view(caller["who"])) == caller["view"]


def test_a_stored_games_events_have_the_options_that_were_added_since(table):
    options = [event["options"] for event in table.events() if event["options"]]
    assert options and all(each.keys() == table.summary()["options"].keys() for each in options)


def test_a_stored_game_knows_its_idempotency_keys(table, saved, redis):
    with unchanged(redis, table):
        for request in saved["keyed_requests"]:
            assert table.post(**request).headers["Idempotent-Replayed"] == "true"


def test_a_stored_game_plays_to_the_same_end_and_has_a_rematch(table, saved):
    play_to_the_end(table)
    assert cut_to(saved["last_view"], table.view()) == saved["last_view"]
    assert ok(table.post("/rematch", who="host"), 201)["status"] == "playing"


@pytest.mark.parametrize("saved", [path for path in FILES if not UNPROVED.search(path.read_bytes())], indirect=True)
def test_a_stored_game_that_was_neither_set_up_nor_restored_is_verified(table, redis):
    play_to_the_end(table)
    assert verify(InProcess(table, redis))[-1].endswith("moves and the scores.")


@pytest.mark.parametrize("saved", [FOLDER / "format-2/karnoeffel-of-an-app.json"], indirect=True)
def test_a_stored_game_of_an_app_is_listed_with_its_refs_and_its_events_are_delivered(table, make_service, make_api):
    with Receiver() as receiver:
        club = apps(with_webhook("club", CLUB, receiver))
        [game] = ok(make_api(apps=club).get("/v1/app/games?ref=room&seat_ref=ben", token=CLUB))["games"]
        assert (game["id"], game["ref"], game["seats"][1]["ref"]) == (table.id, "room", "ben")
        service = make_service(apps=club)
        service.upgrade.take_over()
        Apps(service).webhook_senders()[0].catch_up()
        assert receiver.heard() == {table.id: table.events()}


def test_the_clock_of_a_stored_game_in_play_still_runs(table, service, clock, worker):
    before = table.summary()
    service.upgrade.take_over()
    clock.advance(60)
    worker.catch_up()
    assert table.summary()["version"] == before["version"] + (before["status"] == "playing" and not before["paused"])


@pytest.mark.parametrize("change", [{"format": NEWEST + 1}, {"format": NEWEST + 1, "seats": {}}, {"ruleset": "skat"}])
def test_a_game_from_a_newer_release_is_a_503_and_is_left_as_it_is(api, redis, worker, change):
    table = api.create(KARNOEFFEL, [{"bot": "steady"}] + [{"name": "Ada"}] * 3)
    with editing(redis, table) as game:
        game.update(change)
    with unchanged(redis, table):
        worker.catch_up()
        for answer in (table.get("/view", 1), table.get("/events/stream"), table.move(1, "pass")):
            assert refused(answer) == (503, "store_unavailable")
            assert answer.headers["Retry-After"]


def test_stored_tricks_say_why_they_were_won_from_any_cursor_as_a_new_game_of_the_same_cards_does(
    api, redis, monkeypatch
):
    monkeypatch.setattr(history, "LOOK_BACK", 7)
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 2})
    views = []

    def forget_why(_):
        """Leaves the game as format 1 has it."""
        views.append(table.view())
        with editing(redis, table) as game:
            game["format"] = 1
            (game["state"]["last_trick"] or {}).pop("trump", None)
        assert table.view() == views[-1]
        if len(views) % 3 == 0:
            ok(table.post("/messages", {"text": "Prost!"}, len(views) % 4), 201)

    table.play_until(forget_why)
    events, log = table.events(), keys_of(table)[1]
    tricks = [event for event in events if event["type"] == "trick_won"]
    for trick in tricks:
        entry = json.loads(redis.client.lindex(log, trick["id"] - 1))
        redis.client.lset(log, trick["id"] - 1, json.dumps([*entry[:-1], {"tricks": trick["tricks"]}]))
    assert len(tricks) >= 10 and b'"reason"' not in b"".join(redis.client.lrange(log, 0, -1))
    for after_id in range(len(events)):
        assert ok(table.get(f"/events?after_id={after_id}&limit=6"))["events"] == events[after_id : after_id + 6]
    streamed = table.get(f"/events/stream?after_id={tricks[1]['id'] - 1}").text.splitlines()
    assert [json.loads(line[6:]) for line in streamed if line.startswith("data: ")] == events[tricks[1]["id"] - 1 :]
