"""Many games on one connection: those that a caller names, and those of a player's key."""

import secrets
from contextlib import ExitStack, closing

import pytest

from stammtisch.api.app import create_app
from stammtisch.games.streaming import of_games
from stammtisch.store import keys
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table.access import Caller
from tests.support.apps import CLUB, ENTRIES, apps
from tests.support.client import KARNOEFFEL, Api, bad_fields, ok, refused, types
from tests.support.processes import wait_until
from tests.support.stored import keys_of, subscribers, wait_for_follower
from tests.support.streams import HEARTBEAT, hearing, in_brief, messages_in

NOWHERE = "0" * 32


@pytest.fixture
def key():
    return f"player_{secrets.token_hex(16)}"


def seated(api, key, **fields):
    return api.create(KARNOEFFEL, [{"name": "Ada", "token": key}, *({"name": name} for name in "BCD")], **fields)


def path(*tables):
    return "/v1/stream?games=" + ",".join(getattr(table, "id", table) for table in tables)


def first_message(table, who):
    return {"game_id": table.id, "view": table.view(who), "events": []}


def last_message(game_id, **more):
    return {"game_id": game_id, "view": None, "events": [], **more}


def test_each_game_has_the_view_of_the_keys_seat_or_a_spectators_and_one_that_is_gone_has_none(one, other, key):
    own, foreign = seated(one, key), one.create(KARNOEFFEL)
    with other.views(path(own, NOWHERE, foreign), key, **{"Last-Event-ID": "1"}) as stream:
        assert [stream.next() for _ in range(3)] == [
            first_message(own, 0),
            last_message(NOWHERE),
            first_message(foreign, None),
        ]
        for table, who in ((foreign, None), (own, 0)):
            table.step()
            events = [in_brief(event, KARNOEFFEL) for event in table.events(who, 3)]
            assert stream.next() == first_message(table, who) | {"events": events}
        foreign.delete(who="host")
        assert stream.next() == last_message(foreign.id)
        assert next(stream.frames) == HEARTBEAT
        ok(own.post("/end", who="host"))
        assert stream.next()["view"]["status"] == "finished"
        ok(own.post("/messages", {"text": "Again?"}, 1), 201)
        assert types(stream.next()["events"]) == ["message"]


def test_a_key_that_sits_down_and_is_replaced_sees_its_cards_only_in_between(one, key):
    table = one.create(seats=[{"name": "Ben"}, {"name": "Cem"}, {}])
    with one.views(path(table), key) as stream:
        assert stream.next()["view"]["you"] is None
        table.join("Ada", token=key)
        assert stream.next()["view"] == table.view(2)
        wait_until(lambda: ok(table.get("/presence"))["seats"][2]["online"])
        ok(one.post("/v1/me/key", {"key": f"{key}_new"}, token=key))
        assert stream.next()["view"] == table.view()


@pytest.mark.parametrize(("who", "replaced_at"), [(1, "/seats/1/token"), ("host", "/host-token")])
def test_a_tables_token_sees_its_own_game_and_ends_the_stream_when_it_is_withdrawn(one, who, replaced_at):
    own, foreign = one.create(), one.create()
    with one.views(path(own, foreign), own.tokens[who]) as stream:
        assert [stream.next(), stream.next()] == [first_message(own, who), first_message(foreign, None)]
        foreign.step()
        assert stream.next()["game_id"] == foreign.id
        ok(own.post(replaced_at, who=who))
        assert list(stream) == []


def test_a_token_that_opens_none_is_a_wrong_token_and_holds_no_place(make_service):
    service = make_service(wrong_tokens_per_minute=2)
    api = Api.of_app(create_app(service))
    table = api.create()
    answers = [refused(api.get(path(table), token="nonsense")) for _ in range(3)]
    assert answers == [(401, "bad_token"), (401, "bad_token"), (429, "rate_limited")]
    assert not service.feeds.followers and not service.feeds._feeds


def test_an_app_sees_the_refs_of_its_own_games_alone(make_api):
    api = make_api(apps=apps(*ENTRIES))
    body = {"ruleset": KARNOEFFEL, "seats": [{}] * 4, "ref": "thursday"}
    own, foreign = ok(api.post("/v1/games", body, token=CLUB), 201)["id"], api.create()
    for token, refs in ((CLUB, ["thursday", None]), (None, [None, None])):
        assert [each["view"]["ref"] for each in messages_in(api.get(path(own, foreign), token=token))] == refs


def test_a_list_as_people_type_it_works_and_one_that_cannot_is_named(api, key):
    first, second = api.create(), api.create()
    messages = messages_in(api.get(f"/v1/stream?games=%20{first.id},%20{second.id},,{first.id},undefined,"))
    assert messages == [first_message(first, None), first_message(second, None), last_message("undefined")]
    assert len(messages_in(api.get(path(*map(str, range(50)))))) == 50
    for query in ("games=", "games=,", f"games={first.id}&games={second.id}", path(*map(str, range(51)))[11:]):
        assert bad_fields(api.get(f"/v1/stream?{query}", token=key)) == ["games"]
    assert bad_fields(api.get(f"/v1/stream?game={first.id}", token=key)) == ["game"]
    assert refused(api.get("/v1/stream")) == (401, "token_required")
    assert refused(api.get("/v1/stream", token=first.tokens[0])) == (401, "bad_token")


def test_a_damaged_game_says_so_once_and_the_others_go_on(one, replicas):
    redis, (broken, sound) = replicas[0].redis, (one.create(), one.create())
    with one.views(path(broken, sound)) as stream:
        stream.next(), stream.next()
        wait_for_follower(redis, broken)
        redis.client.hset(keys_of(broken)[0], "state", "{")
        redis.client.spublish(keys.game_channel(broken.id), "")
        assert stream.next() == last_message(broken.id, problem="game_damaged")
        sound.step()
        assert stream.next()["view"] == sound.view()
        wait_until(lambda: not subscribers(redis, broken))
    with one.views(path(broken, sound)) as again:
        assert [again.next(), again.next()] == [
            last_message(broken.id, problem="game_damaged"),
            first_message(sound, None),
        ]
    wait_until(lambda: not subscribers(redis, sound))


def test_a_game_that_cannot_be_read_holds_up_no_other(api, service, monkeypatch):
    silent, sound = api.create(), api.create()
    with closing(hearing(service).streams.of_games([silent.id, sound.id], Caller.of(None, ""), False)) as stream:
        batches, read = iter(stream), service.repository.open
        next(batches)
        wait_until(lambda: all(place.feed.wakeups for place in stream.follower.places), what="the subscriptions")
        silent.step(), sound.step()

        def open_one(game_id, *args, **more):
            if game_id == silent.id:
                raise StoreUnavailable("no answer")
            return read(game_id, *args, **more)

        with monkeypatch.context() as outage:
            outage.setattr(service.repository, "open", open_one)
            outage.setattr(service.repository.store, "try_to_read", lambda cursors, _: [None] * len(cursors))
            wait_until(lambda: all(place.feed.wakeups >= 2 for place in stream.follower.places))
            assert [message["game_id"] for message in next(batches)] == [sound.id]
        assert [message["game_id"] for message in next(batches)] == [silent.id]


def test_it_takes_one_place_and_keys_that_anybody_can_make_up_share_their_addresss(make_service, key):
    service = make_service(streams_per_address=2, streams_per_token=1)
    api = Api.of_app(create_app(service))
    ids = [seated(api, key).id for _ in range(3)]
    with ExitStack() as stack:
        stack.enter_context(closing(service.streams.of_games(ids, Caller.of(key, "127.0.0.1"), True)))
        assert refused(api.get(path(*ids), token=key)) == (429, "rate_limited")
        assert api.get(path(*ids), token=f"{key}2").ok
        stack.enter_context(closing(service.streams.of_key(Caller.of(f"{key}2", "127.0.0.1"))))
        assert refused(api.get(path(*ids), token=f"{key}3")) == (429, "rate_limited")
    assert api.get(path(*ids), token=f"{key}3").ok


def test_a_key_is_online_only_in_the_games_that_it_names(api, service, key):
    named, other = seated(api, key), seated(api, key)
    caller = Caller.of(key, "127.0.0.1")
    with closing(service.streams.of_games([named.id], caller, True)), closing(service.streams.of_key(caller)):
        found = [ok(table.get("/presence")) for table in (named, other)]
    assert [(each["seats"][0]["online"], each["watchers"]) for each in found] == [(True, 0), (False, 0)]


@pytest.fixture
def own_games(service, key, monkeypatch):
    """Opens the key's stream, and gives its messages as the game's id, status and seat."""
    monkeypatch.setattr(of_games, "LOOK_SECONDS", 0.1)
    with ExitStack() as stack:

        def follow():
            stream = stack.enter_context(closing(service.streams.of_key(Caller.of(key, "127.0.0.1"))))
            return ((m["game_id"], m["view"]["status"], m["view"]["you"]) for batch in stream for m in batch)

        yield follow


def test_a_keys_stream_has_its_unfinished_games_and_those_that_it_gains(api, redis, clock, key, own_games):
    ok(seated(api, key).post("/end", who="host"))
    api.create()
    playing = seated(api, key)
    clock.advance(1)
    hosted = api.create(seats=[{}] * 3, host_token=key)
    messages = own_games()
    assert [next(messages), next(messages)] == [(hosted.id, "waiting", None), (playing.id, "playing", 0)]
    joined = api.create(seats=[{}] * 3)
    joined.join("Ada", token=key, seat=2)
    assert next(messages) == (joined.id, "waiting", 2)
    ok(playing.post("/end", who="host"))
    assert next(messages) == (playing.id, "finished", 0)
    ok(joined.delete("/seats/2", 2))
    assert next(messages) == (joined.id, "waiting", None)
    joined.join("Ben")
    rematch = playing.rematch(1)
    assert next(messages) == (rematch.id, "playing", 0)
    wait_until(lambda: [subscribers(redis, table) for table in (playing, joined, hosted)] == [0, 0, 1])


def test_it_keeps_to_the_newest_and_takes_an_older_one_up_when_there_is_room(
    api, redis, clock, key, own_games, monkeypatch
):
    monkeypatch.setattr(of_games, "MOST_GAMES", 2)

    def later():
        clock.advance(1)
        return seated(api, key)

    oldest, older, newer, messages = later(), later(), later(), own_games()
    assert [next(messages)[0], next(messages)[0]] == [newer.id, older.id]
    newest = later()
    assert next(messages)[0] == newest.id
    wait_until(lambda: [subscribers(redis, table) for table in (oldest, older, newer, newest)] == [0, 0, 1, 1])
    ok(newest.post("/end", who="host"))
    assert [next(messages), next(messages)] == [(newest.id, "finished", 0), (older.id, "playing", 0)]


def test_a_key_that_holds_nothing_gets_heartbeats(one, key):
    with one.views("/v1/stream", key) as stream:
        assert next(stream.frames) == HEARTBEAT
