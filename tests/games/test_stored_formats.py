"""Games stored by any release must open in this one."""

import json
import re

import pytest

from stammtisch.apps.wiring import Apps
from stammtisch.games.migrations import old_logs
from stammtisch.games.storage import history
from stammtisch.games.storage.formats import NEWEST
from stammtisch.verify import verify
from tests.fairness.sources import InProcess
from tests.games.formats import FOLDER, SCENES, play_to_the_end, put
from tests.games.results import seats_of_the_best, standings_that_add_up
from tests.released.scenes import BENS_KEY
from tests.support.apps import CLUB, Receiver, apps, with_webhook
from tests.support.client import KARNOEFFEL, of_seats, ok, refused, types
from tests.support.stored import cut_to, editing, keys_of, stored_game, unchanged

FILES = sorted(FOLDER.glob("*/*.json"))
UNPROVED = re.compile(rb'\\"(deals\\":\[\[|restored_at)')
FORMAT_1 = (
    "king_and_peasant-waiting",
    "king_and_peasant-mid-duel",
    "king_and_peasant-after-exchange",
    "king_and_peasant-finished",
    "king_and_peasant-leader-gone",
    "karnoeffel-waiting",
    "karnoeffel-mid-round",
    "karnoeffel-finished",
)
FORMAT_2 = (
    *(f"king_and_peasant-{name}" for name in ("paused", "last-round", "exchange", "revolution")),
    *(f"karnoeffel-{name}" for name in ("mid-round", "finished", "asked-rematch", "entropy", "of-an-app", "evening")),
)
FORMAT_3 = ("karnoeffel-restored", *(f"king_and_peasant-{name}" for name in ("deals", "dropping-in", "evening")))


@pytest.fixture(params=FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def saved(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


@pytest.fixture
def table(saved, api, redis, clock):
    return put(saved, api, redis, clock)


def test_each_released_format_has_its_files():
    formats = enumerate((FORMAT_1, FORMAT_2, FORMAT_3, SCENES), 1)
    expected = {(f"format-{n}", name) for n, names in formats for name in names}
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
        for request in saved.get("sent", ()):
            assert table.api.request(**request).headers["Idempotent-Replayed"] == "true"


def test_a_stored_game_plays_to_the_same_end_and_has_a_rematch(table, saved):
    play_to_the_end(table)
    expected, best = saved["last_view"], seats_of_the_best(standings_that_add_up(table))
    if "game_ended" not in types(saved["events"]):  # It is won by today's rule.
        expected |= {"winners": best}
    assert cut_to(expected, table.view()) == expected
    assert ok(table.post("/rematch", who="host" if table.tokens["host"] else 0), 201)["status"] == "playing"


def test_a_stored_game_has_the_same_players_once_the_scan_has_stored_it_again(table, service, redis, monkeypatch):
    def answers():
        return table.summary(), table.events(), ok(table.get("/record")), standings_that_add_up(table)

    before = answers()
    monkeypatch.setattr(old_logs, "STRETCH", 40)
    assert table.summary() == before[0] and standings_that_add_up(table) == before[3]
    service.upgrade.scan()
    monkeypatch.delattr(old_logs, "find_players")
    assert (stored_game(redis, table)["format"], answers()) == (NEWEST, before)


def only(*names):
    return pytest.mark.parametrize(
        "saved", [FOLDER / f"format-{name}.json" for name in names], indirect=True, ids=names
    )


def players_by_round(table):
    return [[who and who["player"] for who in round["players"]] for round in ok(table.get("/record"))["rounds"]]


@only("1/king_and_peasant-leader-gone")
def test_a_game_that_an_earlier_release_gave_to_a_seat_keeps_its_result(table):
    assert players_by_round(table) == [[0, 1, 3, 4], [0, 1, 3, 5], [0, 1, 3, 4]]
    rows, game = standings_that_add_up(table), table.summary()
    assert (rows[0]["name"], rows[0]["left"], seats_of_the_best(rows), game["winners"]) == ("Cem", True, [], [2])
    assert game["finished_at"] == next(event["at"] for event in table.events() if event["type"] == "game_ended")


@only("3/king_and_peasant-dropping-in", "4/king_and_peasant-gone")
def test_one_who_went_has_their_rounds_and_whoever_took_the_seat_has_the_rest(table):
    assert players_by_round(table) == [[0, 1, 3, 4, None], [0, 1, None, 4, 5], [0, 1, 6, 4, 5]]
    rounds = {row["name"]: row["rounds"] for row in standings_that_add_up(table)}
    assert rounds == {"Adele": 3, "Ben": 3, "Cem": 1, "Dora": 3, "Eli": 2, "Fay": 1}


@only("2/karnoeffel-evening", "3/king_and_peasant-evening")
def test_timeouts_are_counted_from_the_log(table):
    timeouts = sum(event["timed_out"] for event in table.events())
    assert sum(row["timeouts"] for row in standings_that_add_up(table)) == timeouts > 0


@only("3/king_and_peasant-evening")
def test_an_old_event_does_not_tell_of_a_later_setting(table):
    before = table.events()
    table.change(away_after=7, title="Later")
    assert "table_changed" in types(before) and table.events()[: len(before)] == before


@only("3/king_and_peasant-dropping-in", "4/karnoeffel-quick-play")
def test_a_players_key_finds_its_stored_game(table, service):
    service.upgrade.scan()
    [game] = ok(table.api.get("/v1/me/games", token=BENS_KEY))["games"]
    assert (game["id"], game["you"]) == (table.id, 1)


@only("4/king_and_peasant-gone")
def test_one_who_left_a_stored_game_comes_back_by_their_key(table):
    assert (table.join("Ben", token=BENS_KEY), table.summary()["seats"][1]["player"]) == (1, 1)


@only("4/karnoeffel-substitute")
def test_a_stored_substitute_takes_over_at_the_next_deal(table):
    assert "Eli" not in of_seats(table.summary(), "name")
    view = table.step()
    assert (view["round"], "Eli" in of_seats(view, "name"), any(of_seats(view, "handed_over"))) == (2, True, False)


@only("4/karnoeffel-quick-play")
def test_a_stored_table_of_quick_play_takes_the_next_caller_and_then_its_bots(table, clock, worker):
    assert ok(table.api.post("/v1/quick-play", {"ruleset": KARNOEFFEL, "name": "Cem"}), 201)["game_id"] == table.id
    clock.advance(600)
    worker.catch_up()
    assert of_seats(table.summary(), "bot") == [None, None, None, "steady"]


@pytest.mark.parametrize("saved", [path for path in FILES if not UNPROVED.search(path.read_bytes())], indirect=True)
def test_a_stored_game_that_was_neither_set_up_nor_restored_is_verified(table, redis):
    play_to_the_end(table)
    assert verify(InProcess(table, redis))[-1].endswith("moves and the scores.")


@only("2/karnoeffel-of-an-app")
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
    runs = before["status"] == "playing" and before["turn_seconds"] is not None and not before["paused"]
    moves, others_follow = table.summary()["version"] - before["version"], any(of_seats(before, "bot"))
    assert (min(moves, 1) if others_follow else moves) == runs


@pytest.mark.parametrize(
    "change", [{"format": NEWEST + 1}, {"format": NEWEST + 1, "seats": {}}, {"format": NEWEST + 1, "ruleset": "skat"}]
)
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
