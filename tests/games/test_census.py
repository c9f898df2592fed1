"""The gauges of games and people."""

from stammtisch.settings import DAY
from stammtisch.store import keys
from tests.games.test_presence import follow
from tests.support.client import ok
from tests.support.every_stream import seats_with_a_key
from tests.support.scraping import total_in

WAITING = [{"name": "Ada"}, {"name": "Ben"}, {}]


def games(api):
    text = api.get("/metrics").text
    return [total_in(text, "stammtisch_unfinished_games", status=status) for status in ("waiting", "playing")]


def online(api):
    return total_in(api.get("/metrics").text, "stammtisch_people_online")


def test_games_are_counted_as_they_open_start_end_and_go(api):
    first, second, _ = (api.create(seats=WAITING, public=True) for _ in range(3))
    playing = api.create()
    assert games(api) == [3, 1]
    ok(first.post("/seats", {"name": "Cem"}), 201)
    playing.step()
    assert games(api) == [2, 2]
    ok(playing.post("/end", who="host"))
    assert second.delete(who="host").ok
    assert games(api) == [1, 1]


def test_a_game_that_has_expired_is_not_counted_and_is_swept(api, service, clock, redis):
    waiting, playing = api.create(seats=WAITING), api.create()
    clock.advance(2 * DAY)
    assert games(api) == [0, 1]
    service.lists.sweep()
    kept = [redis.client.zscore(keys.unfinished(keys.shard_of(each.id)), each.id) for each in (waiting, playing)]
    assert [score is not None for score in kept] == [False, True]
    clock.advance(27 * DAY)
    playing.step()
    clock.advance(2 * DAY)
    assert games(api) == [0, 1]


def test_a_person_counts_once_at_any_tables_and_replicas_and_a_spectator_does_not(api, make_service, clock):
    one, other = make_service(), make_service()
    seats = seats_with_a_key()
    tables = [api.create(seats=seats) for _ in range(2)]
    followers = [follow(replica, table, 0) for replica in (one, other) for table in tables]
    followers += [follow(one, tables[0], 1), follow(one, tables[0], None)]

    def after(seconds):
        for _ in range(seconds):
            clock.advance(1)
            for replica in (one, other):
                replica.feeds.presence.tick()
        return online(api)

    assert (after(20), after(120)) == (2, 2)
    for follower in followers[1:]:
        follower.close()
    assert after(50) == 1


def test_a_scrape_takes_the_same_commands_however_many_games_there_are(api, redis):
    def commands():
        redis.client.config_resetstat()
        games(api)
        return {name: each["calls"] for name, each in redis.client.info("commandstats").items()}

    api.create()
    few = commands()
    for _ in range(100):
        api.create()
    assert commands() == few and few["cmdstat_zcount"] == 3 * keys.SHARDS
