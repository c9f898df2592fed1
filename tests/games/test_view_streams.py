"""The stream of a game's views, from two real replicas and in this process."""

from contextlib import ExitStack, closing

import pytest

from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, bad_fields, ok, types
from tests.support.streams import HEARTBEAT, in_brief, messages_in


@pytest.fixture
def table(one):
    return one.create(KARNOEFFEL, options={"rounds_to_win": 1})


def ids(update):
    return [event["id"] for event in update["events"]]


def test_each_caller_gets_their_view_at_once_and_after_every_move_on_another_replica(table, other):
    with ExitStack() as stack:
        streams = {who: stack.enter_context(table.via(other).views(who)) for who in table.tokens}
        for who, stream in streams.items():
            assert stream.next() == {"view": table.view(who), "events": []}
        for _ in range(4):
            before = table.summary()["last_event_id"]
            table.step()
            for who, stream in streams.items():
                events = [in_brief(event, KARNOEFFEL) for event in table.events(who, before)]
                assert stream.next() == {"view": table.view(who), "events": events}


def test_an_event_has_the_fields_of_its_own_type_and_its_narration_only_with_a_language(api):
    table = api.create(seed="brief")
    turn = table.summary()["turn"]
    cards = table.view(turn)["legal_moves"][0]["cards"]
    table.step()

    def played(query):
        [event] = messages_in(table.get(f"/view/stream?after_id=3{query}"))[0]["events"]
        assert event.pop("at") == table.events()[3]["at"]
        return event

    plain = {"id": 4, "type": "played", "seat": turn, "cards": cards, "timed_out": False, "stand_in": False}
    assert played("") == plain
    assert played("&lang=de") == plain | {"narration": ok(table.get("/events?lang=de"))["events"][3]["narration"]}
    assert played("&lang=tlh") == plain | {"narration": None}


@pytest.mark.parametrize(
    ("query", "resume", "expected"),
    [("", "", []), ("?after_id=0", "", [1, 2, 3]), ("", "2", [3]), ("?after_id=0", "1", [2, 3]), ("", "99", [])],
)
def test_the_first_message_has_the_events_after_the_cursor(api, query, resume, expected):
    table = api.create()
    [update] = messages_in(table.get(f"/view/stream{query}", headers={"Last-Event-ID": resume}))
    assert (ids(update), update["view"]) == (expected, table.view())


def test_a_cursor_that_is_no_id_is_named(api):
    table = api.create()
    assert bad_fields(table.get("/view/stream?after_id=-1")) == ["after_id"]
    assert bad_fields(table.get("/view/stream", headers={"Last-Event-ID": "undefined"})) == ["Last-Event-ID"]


def test_a_slow_or_late_reader_gets_one_message_with_the_newest_200_events_under_the_right_names(api, service, worker):
    table = api.create(seats=[{"bot": "random", "name": name} for name in "ABC"])
    with closing(service.streams.of_views(table.id, Caller.of(None, ""), None, lang="en")) as stream:
        batches = iter(stream)
        next(batches)
        ok(table.patch("/seats/0", {"name": "Robbie"}, "host"))
        worker.catch_up()
        last = table.summary()["last_event_id"]
        told = ok(table.get(f"/events?after_id={last - 200}&lang=en"))["events"]
        assert last > 220 and any("Robbie" in event["narration"] for event in told)
        updates = next(batches)
        while updates[-1]["view"]["last_event_id"] < last:  # if it has read before the last wake-up came
            updates = next(batches)
        assert [event["narration"] for event in updates[-1]["events"]] == [event["narration"] for event in told]
    [late] = messages_in(table.get("/view/stream?after_id=0&lang=en"))
    assert late == {"view": table.view(), "events": [in_brief(event, KING_AND_PEASANT) for event in told]}


def test_a_client_that_keeps_reconnecting_during_play_loses_and_repeats_no_event(one, other):
    table = one.create(KARNOEFFEL, [{"bot": "random"}] * 4, options={"rounds_to_win": 2}, bot_delay_ms=10)
    tables, seen = [table, table.via(other)], []
    while not seen or seen[-1]["type"] != "game_ended":
        with tables[len(seen) % 2].views(**{"Last-Event-ID": str(len(seen))}) as stream:
            for update in stream.through(len(seen) + 1):
                seen += update["events"]
                assert update["view"]["last_event_id"] == len(seen)
    assert seen == [in_brief(event, KARNOEFFEL) for event in table.events()]


def test_it_stays_open_after_the_end_for_talk_and_the_rematch(table, other):
    ok(table.post("/end", who="host"))
    with table.via(other).views(1) as stream:
        assert stream.next()["view"]["status"] == "finished"
        assert next(stream.frames) == HEARTBEAT
        ok(table.post("/messages", {"text": "Again?"}, 0), 201)
        assert [event["text"] for event in stream.next()["events"]] == ["Again?"]
        rematch = table.rematch(0)
        assert stream.next()["view"]["next_game_id"] == rematch.id


def test_a_change_that_changes_nothing_sends_nothing(table):
    with table.views(1) as stream:
        stream.next()
        ok(table.patch("/seats/1", {"away": False}, 1, key="changes nothing"))
        table.step()
        assert types(stream.next()["events"]) == ["played"]


@pytest.mark.parametrize(("method", "route"), [("POST", "/seats/2/token"), ("DELETE", "/seats/2"), ("DELETE", "")])
def test_it_ends_with_no_further_view_when_its_token_is_withdrawn_or_its_game_deleted(table, other, method, route):
    with table.via(other).views(2) as stream:
        stream.next()
        assert table.api.request(method, table.path + route, token=table.tokens["host"]).ok
        assert list(stream) == []


def test_it_shows_a_handed_over_seat_no_card_until_the_next_deal(one):
    table = one.create(KARNOEFFEL, [{"name": "Ada"}, *[{"bot": "random"}] * 3], options={"rounds_to_win": 2})
    table.change(paused=True)
    table.tokens[0] = ok(table.post("/seats/0/token", who="host"))["token"]
    with table.views(0, "?after_id=0") as stream:
        update = stream.next()
        table.change(paused=False)
        while update["view"]["round"] == 1:
            assert (update["view"]["hand"], update["view"]["legal_moves"]) == ([], [])
            assert not any(event["cards"] for event in update["events"] if event["type"] == "dealt")
            update = stream.next()
        [dealt] = [event for event in update["events"] if event["type"] == "dealt"]
        assert sorted(dealt["cards"]) == sorted(update["view"]["hand"]) != []


def test_it_counts_as_presence(api, service):
    table = api.create()
    with closing(service.streams.of_views(table.id, Caller.of(table.tokens[1], ""), None)):
        assert [seat["online"] for seat in ok(table.get("/presence"))["seats"]] == [False, True, False]
