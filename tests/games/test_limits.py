import uuid
from contextlib import ExitStack, closing

import pytest

from stammtisch.api.app import create_app
from stammtisch.games.limits import NEW_TOKENS_PER_MINUTE, STREAM_LEASE
from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL, Api, ok, refused, types
from tests.support.stored import keys_of, unchanged

BOT = {"bot": "steady"}
PEOPLE = {"ruleset": KARNOEFFEL, "seats": [{"name": "Ada"}] * 4}
BOTS = {"ruleset": KARNOEFFEL, "seats": [BOT] * 4}
HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def callers(make_service):
    """Callers from these addresses, each on a replica of its own."""
    return lambda *addresses, **settings: [Api.of_app(create_app(make_service(**settings)), a) for a in addresses]


def limited(response):
    if response.status_code != 429:
        return False
    assert refused(response) == (429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 3600
    return True


BY_ADDRESS = {
    "new games": ("games_per_hour", lambda table: table.api.post("/v1/games", PEOPLE)),
    "games of bots": ("unattended_games_per_hour", lambda table: table.api.post("/v1/games", BOTS)),
    "wrong tokens": ("wrong_tokens_per_minute", lambda table: table.api.get(table.path, token="wrong")),
    "wrong invites": ("wrong_tokens_per_minute", lambda table: table.post("/seats", {"name": "A", "invite": "wrong"})),
    "spectators": ("requests_per_minute", lambda table: table.get()),
    "the lobby": ("requests_per_minute", lambda table: table.api.get("/v1/games")),
    "wrong ids": ("requests_per_minute", lambda table: table.api.get(f"/v1/games/{'0' * 32}")),
}
BY_TOKEN = {
    "requests": ("requests_per_minute", lambda table, who: table.get("/view", who)),
    "messages": ("messages_per_minute", lambda table, who: table.post("/messages", {"text": "Hi"}, who)),
}


@pytest.mark.parametrize("kind", BY_ADDRESS)
def test_a_limit_by_address_is_shared_by_replicas_and_spares_other_addresses(api, callers, kind):
    setting, ask = BY_ADDRESS[kind]
    table, (first, second, stranger) = api.create(), callers(HERE, HERE, THERE, **{setting: 2})
    answers = [limited(ask(table.via(caller))) for caller in (first, second, first, second, stranger)]
    assert answers == [False, False, True, True, False]


@pytest.mark.parametrize("kind", BY_TOKEN)
def test_a_limit_by_token_is_shared_by_replicas_and_spares_other_tokens_at_the_address(api, callers, kind):
    setting, ask = BY_TOKEN[kind]
    table, (here, there) = api.create(), callers(HERE, THERE, **{setting: 2})
    asking = [(here, 0), (there, 0), (here, 0), (there, 0), (here, 1), (here, "host")]
    assert [limited(ask(table.via(caller), who)) for caller, who in asking] == [False, False, True, True, False, False]


def test_off_turns_every_limit_off(make_service, redis):
    settings = {setting: 1 for setting, _ in (*BY_ADDRESS.values(), *BY_TOKEN.values())}
    service = make_service(rate_limits=False, max_unattended_games=1, streams_per_address=1, **settings)
    table = Api.of_app(create_app(service)).create()
    with closing(service.streams.of_events(table.id, Caller.of(None, "127.0.0.1"), 0)):
        for _ in range(2):
            assert not any(limited(ask(table)) for _, ask in BY_ADDRESS.values())
            assert not any(limited(ask(table, 0)) for _, ask in BY_TOKEN.values())
        assert not limited(table.get("/view?wait=0.01"))
    assert not limited(table.post("/seats/0/token", who=0))
    assert redis.client.keys("*:limit:*") == []


def test_a_limited_move_changes_nothing_and_goes_through_once_retry_after_has_passed(make_api, redis):
    table = make_api(requests_per_minute=1).create(KARNOEFFEL)
    move = table.view(0)["legal_moves"][0]
    (counter,) = redis.client.keys("*:limit:requests:*")
    with unchanged(redis, table):
        left = redis.client.pttl(counter)
        answer = table.move(0, move)
    assert limited(answer)
    assert redis.client.pttl(counter) <= int(answer.headers["Retry-After"]) * 1000 < left + 1000
    redis.client.pexpire(counter, 0)
    ok(table.move(0, move))


def test_a_neighbours_wrong_tokens_do_not_lock_a_player_out(make_api):
    table = make_api(wrong_tokens_per_minute=1).create()
    assert [limited(table.api.get(table.path, token=f"wrong-{n}")) for n in range(2)] == [False, True]
    assert table.view(0)["you"] == 0


def test_drawing_new_tokens_is_no_way_round_the_limits_by_token(api, callers):
    table = api.create(seats=[{"name": "Ada"}, {}, {}], public=True)
    for _ in range(NEW_TOKENS_PER_MINUTE):
        table.tokens[0] = ok(table.post("/seats/0/token", who=0))["token"]
    assert limited(table.post("/seats/0/token", who=0))
    assert limited(table.post("/seats", {"name": "Ada again"}))
    assert table.via(callers(THERE)[0]).join("Ben") == 1
    assert api.create(seats=[{}] * 3).join("Ada") == 0


def test_games_of_bots_alone_are_capped_for_all_callers_until_some_finish(callers, worker):
    here, there = callers(HERE, THERE, max_unattended_games=1)
    ok(here.post("/v1/games", BOTS), 201)
    assert limited(there.post("/v1/games", BOTS))
    ok(there.post("/v1/games", PEOPLE), 201)
    worker.catch_up()
    ok(there.post("/v1/games", BOTS), 201)


def test_the_cap_on_games_of_bots_holds_when_a_table_is_filled_or_started_later(make_api):
    api = make_api(max_unattended_games=1)
    ok(api.post("/v1/games", BOTS), 201)
    table = api.create(seats=[BOT, BOT, BOT, {}])
    assert limited(table.post("/seats", BOT, "host"))
    assert limited(table.post("/start", who="host"))
    assert table.join("Ada") == 3


@pytest.mark.parametrize("setting", ["unattended_games_per_hour", "max_unattended_games"])
@pytest.mark.parametrize("who", [0, "host"])
def test_leaving_always_works_and_past_the_limit_the_bots_do_not_play_on(make_api, setting, who):
    api = make_api(**{setting: 3})
    tables = [api.create(seats=[{"name": "Ada"}, BOT, BOT]) for _ in range(5)]
    assert [ok(table.delete("/seats/0", who))["end_reason"] for table in tables] == [None] * 3 + ["abandoned"] * 2
    assert types(tables[-1].events())[-1] == "game_ended"
    with_company = api.create()
    assert ok(with_company.delete("/seats/0", who))["status"] == "playing"


def test_leaving_before_the_deal_is_no_way_round_the_limit_on_bots_alone(make_api):
    api = make_api(unattended_games_per_hour=1)
    first, second = (api.create(seats=[{"name": "Ada"}, BOT, BOT, BOT, {}]) for _ in range(2))
    for table in (first, second):
        ok(table.delete("/seats/0", 0))
    ok(first.post("/start", who="host"))
    assert limited(second.post("/start", who="host"))
    ok(second.post("/seats", BOT, "host"), 201)
    assert limited(second.post("/seats", BOT, "host"))


def test_a_game_counts_as_one_of_bots_alone_only_once(make_api):
    table = make_api(unattended_games_per_hour=1).create(seats=[BOT, BOT, {}])
    assert ok(table.post("/seats", BOT, "host"), 201)["seat"] == 2
    table.tokens[2] = ok(table.post("/seats/2/token", who="host"))["token"]
    assert ok(table.delete("/seats/2", 2))["status"] == "playing"


def bytes_kept(redis, tables):
    return sum(redis.client.memory_usage(key, samples=0) or 0 for table in tables for key in keys_of(table))


def talk(table, number):
    return table.post("/messages", {"text": "🍺" * 500}, number % 2, key=str(number))


def chat(table, number):
    return table.post("/messages", {"text": "k"}, number % 2, key=str(number))


def come_and_go(table, number):
    seated = table.post("/seats", {"name": "🍺" * 60}, "host", key=str(uuid.uuid4()))
    if seated.ok:
        ok(table.api.delete(f"{table.path}/seats/2", token=seated.json()["token"], key=str(number)))
    return seated


def ask_for_nothing(table, number):
    if table.summary()["status"] == "waiting":
        ok(table.post("/end", who="host"))
    return table.post("/rematch", who=0, key=str(number))


@pytest.mark.parametrize("fill", [talk, chat, come_and_go, ask_for_nothing])
def test_what_one_address_can_make_redis_keep_is_bounded_over_all_its_games(callers, redis, fill):
    here, there = callers(HERE, THERE, stored_kb_per_day=30)
    tables = [here.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}, {}]) for _ in range(3)]
    before = bytes_kept(redis, tables)
    answer = next(answer for number in range(400) if not (answer := fill(tables[number % 3], number)).ok)
    assert refused(answer) == (429, "rate_limited")
    assert "from your address today. Try again in 24 hours." in answer.json()["detail"]
    assert 3_000 < bytes_kept(redis, tables) - before < 36_000
    assert fill(tables[0].via(there), 400).ok


def test_an_address_that_has_talked_too_much_can_still_sit_down_move_and_leave(make_api):
    table = make_api(stored_kb_per_day=1).create(KARNOEFFEL, [{"name": "Ada"}] * 3 + [{}])
    assert talk(table, 0).status_code == 429
    table.join("Dora")
    table.step()
    assert table.post("/seats/3/token", who=3).status_code == 429
    ok(table.delete("/seats/3", 3, key="bye"))


def test_a_rematch_counts_as_a_new_game(make_api):
    table = make_api(games_per_hour=1).create()
    ok(table.post("/end", who="host"))
    assert limited(table.post("/rematch", who=0))
    assert table.summary()["next_game_id"] is None


@pytest.mark.parametrize(
    ("setting", "who", "same", "another"),
    [("streams_per_token", 1, (THERE, 1), (HERE, 2)), ("streams_per_address", None, (HERE, None), (THERE, None))],
)
def test_streams_and_long_polls_are_capped_across_replicas(api, service, callers, setting, who, same, another):
    table = api.create(KARNOEFFEL)

    def ask(address, who, path="/view?wait=0.01"):
        return limited(table.via(callers(address, **{setting: 1})[0]).get(path, who))

    with closing(service.streams.of_events(table.id, Caller.of(table.tokens[who], HERE), 0)):
        assert ask(*same) and ask(*same, "/events/stream") and ask(*same, "/view/stream")
        assert not ask(*another) and not ask(*same, "/view")
    assert not ask(*same)


def test_the_streams_of_a_replica_that_died_stop_counting(service, make_api, clock):
    table = make_api(streams_per_token=1).create(KARNOEFFEL)
    with closing(service.streams.of_events(table.id, Caller.of(table.tokens[1], HERE), 0)):
        assert limited(table.get("/view?wait=0.01", 1))
        clock.advance(STREAM_LEASE / 1000)
        assert not limited(table.get("/view?wait=0.01", 1))


def test_a_process_full_of_streams_turns_more_away_but_still_takes_moves(make_service):
    service = make_service(streams_per_process=2)
    table = Api.of_app(create_app(service)).create(KARNOEFFEL)
    with ExitStack() as stack:
        for address in (HERE, THERE):
            stack.enter_context(closing(service.streams.of_events(table.id, Caller.of(None, address), 0)))
        assert limited(table.get("/events/stream"))
        table.step()
    assert not limited(table.get("/view?wait=0.01"))


@pytest.mark.parametrize(
    ("proxies", "first", "second", "one_caller"),
    [
        (0, HERE, THERE, True),
        (1, HERE, THERE, False),
        (1, f"198.51.100.1, {HERE}", f"198.51.100.2, {HERE}", True),
        (2, f"{HERE}, 198.51.100.1", f"{THERE}, 198.51.100.1", False),
        (1, f"{HERE}:1111", f"{HERE}:2222", True),
        (1, f"::ffff:{HERE}", HERE, True),
        (1, "2001:db8::1", "2001:db8::2", True),
        (1, "[2001:db8::1]:1111", "[2001:db8::2]:2222", True),
        (1, "2001:db8::1", "2001:db8:0:1::1", False),
    ],
)
def test_forwarded_addresses_count_as_far_as_proxies_are_trusted(make_api, proxies, first, second, one_caller):
    api = make_api(games_per_hour=1, trusted_proxies=proxies)
    ok(api.post("/v1/games", PEOPLE, headers={"X-Forwarded-For": first}), 201)
    assert limited(api.post("/v1/games", PEOPLE, headers={"X-Forwarded-For": second})) == one_caller
