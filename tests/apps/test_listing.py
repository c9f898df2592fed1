import itertools
import random
from urllib.parse import urlencode

import pytest

from stammtisch.games import lists
from stammtisch.store import keys
from tests.support.apps import ADMIN, CHAT, CLUB, CLUB_NEW, ENTRIES, apps, open_table
from tests.support.client import bad_fields, ok, refused
from tests.support.stored import editing, expire, keys_of

BOT = {"bot": "random"}


def pages(api, key, **query):
    while True:
        page = ok(api.get(f"/v1/app/games?{urlencode(query)}", token=key))
        yield page["games"]
        if page["next_cursor"] is None:
            return
        assert urlencode({"c": page["next_cursor"]}) == f"c={page['next_cursor']}"
        query["cursor"] = page["next_cursor"]


def listed(api, key=CLUB, **query):
    return [game["id"] for page in pages(api, key, **query) for game in page]


def entries(redis):
    sizes = (redis.client.zcard, redis.client.hlen, redis.client.zcard)
    return sum(size(key) for n in range(keys.SHARDS) for size, key in zip(sizes, keys.app_lists(n), strict=True))


def test_every_set_of_filters_pages_through_exactly_its_games_newest_first(api, clock):
    dice, games = random.Random(1), []
    for _ in range(120):
        clock.advance(dice.choice([0, 0, 0.001, 5]))  # Many are opened in one millisecond.
        key, status = dice.choice([CLUB, CLUB, CLUB_NEW, CHAT, None]), dice.choice(lists.STATUSES)
        ref, people = dice.choice([None, "a", "a,b"]), dice.choices(["a", "b", "c", None], k=3)
        seats = [{"name": "Ada", "ref": person if key else None} for person in people] + [{}] * (status == "waiting")
        table = open_table(api, key, seats, ref=ref if key else None)
        if status == "finished":
            ok(table.post("/end", who="host"))
        facts = {"status": [status], "ref": [ref], "seat_ref": people}
        games.append((clock.now, table.id, key in (CLUB, CLUB_NEW), facts))
    games.sort(reverse=True)
    for values in itertools.product([None, *lists.STATUSES], [None, "a", "a,b"], [None, "a", "nobody"]):
        query = {name: value for name, value in zip(("status", "ref", "seat_ref"), values, strict=True) if value}
        wanted = [id for _, id, own, facts in games if own and all(v in facts[name] for name, v in query.items())]
        assert listed(api, **query, limit=7) == wanted, query
    assert listed(api, ADMIN, all="true", limit=100) == [id for _, id, _, _ in games]
    waiting = [id for _, id, _, facts in games if facts["status"] == ["waiting"]]
    assert listed(api, ADMIN, all="true", status="waiting", limit=1) == waiting
    assert listed(api, ADMIN) == []


def test_games_that_crowd_into_one_shard_are_all_found(api, clock, monkeypatch):
    ids = (id for number in itertools.count() if keys.shard_of(id := f"{number:032x}") == 5)
    monkeypatch.setattr("stammtisch.table.setting_up.new_game_id", lambda: next(ids))
    crowd = [open_table(api, CLUB).id for _ in range(25) if not clock.advance(1)]
    assert [len(page) for page in pages(api, CLUB, limit=20)] == [20, 5]
    assert listed(api, limit=20) == crowd[::-1]


def test_the_lists_follow_seats_and_status_whoever_changes_them(api, worker):
    table = open_table(api, CLUB, [{"name": "Ada", "ref": "ada"}, BOT, {}], options={"rounds": 1})
    assert (listed(api, status="waiting", seat_ref="ada"), listed(api, seat_ref="ben")) == ([table.id], [])
    ok(table.post("/seats", {"name": "Ben", "ref": "ben"}, "app"), 201)
    assert (listed(api, status="playing", seat_ref="ben"), listed(api, status="waiting")) == ([table.id], [])
    for seat in (0, 2):
        ok(table.delete(f"/seats/{seat}", "host"))
    worker.catch_up()
    assert (listed(api, status="finished"), listed(api, seat_ref="ada")) == ([table.id], [])


def test_a_move_does_not_touch_the_lists(api, redis):
    table = open_table(api, CLUB, ref="room")
    redis.client.delete(*keys.app_lists(keys.shard_of(table.id)))
    table.step()
    assert entries(redis) == 0


def test_only_an_app_lists_and_only_an_admin_lists_all(api):
    table = open_table(api, CLUB)
    assert refused(api.get("/v1/app/games")) == (401, "token_required")
    assert refused(api.get("/v1/app/games", token=table.tokens["host"])) == (401, "bad_token")
    assert refused(api.get("/v1/app/games?all=true", token=CLUB)) == (403, "forbidden")
    assert listed(api, all="false") == [table.id]
    for field in ("status", "cursor", "limit", "all"):
        assert bad_fields(api.get(f"/v1/app/games?{field}=maybe", token=CLUB)) == [field]


def test_an_admin_cannot_search_by_the_refs_of_others(api, clock):
    theirs = open_table(api, CLUB, ref="room")
    clock.advance(1)
    own = open_table(api, ADMIN, ref="room")
    assert listed(api, ADMIN, all="true", ref="room") == listed(api, ADMIN, all="true", seat_ref="ada") == [own.id]
    [page] = pages(api, ADMIN, all="true")
    assert [(game["id"], game["ref"]) for game in page] == [(own.id, "room"), (theirs.id, None)]


def test_a_deleted_game_leaves_nothing_in_the_lists(api, redis):
    table = open_table(api, CLUB, ref="room")
    ok(table.post("/end", who="app"))
    assert entries(redis)
    table.delete(who="app")
    assert entries(redis) == 0


def test_a_page_is_filled_past_expired_games_which_it_drops(api, redis, clock):
    tables = [open_table(api, CLUB) for _ in range(12) if not clock.advance(1)]
    for table in tables[2:]:
        expire(redis, table)
    assert [[game["id"] for game in page] for page in pages(api, CLUB, limit=2)] == [[tables[1].id, tables[0].id]]
    for table in tables[:2]:
        table.delete(who="app")
    assert entries(redis) == 0


def test_a_page_that_meets_too_many_expired_games_is_short_and_the_next_goes_on(api, redis, clock, monkeypatch):
    monkeypatch.setattr(lists, "MOST_READS", 2)
    tables = [open_table(api, CLUB) for _ in range(6) if not clock.advance(1)]
    for table in tables[1:]:
        expire(redis, table)
    assert [[game["id"] for game in page] for page in pages(api, CLUB, limit=1)] == [[], [tables[0].id]]


def test_the_sweep_drops_expired_games_that_nobody_lists_and_keeps_those_that_were_played_on(
    api, service, redis, clock
):
    gone, alive = (open_table(api, CLUB, ref=ref) for ref in "ab")
    both = entries(redis)
    expire(redis, gone)
    clock.advance(31 * 86_400)
    service.lists.sweep()
    assert (entries(redis), listed(api, ref="b")) == (both / 2, [alive.id])
    expire(redis, alive)
    clock.advance(31 * 86_400)
    service.lists.sweep()
    assert entries(redis) == 0


@pytest.mark.parametrize("change", [{"format": 99}, {"seats": 7}])
def test_a_game_that_cannot_be_read_is_passed_over(api, redis, change):
    bad, good = open_table(api, CLUB), open_table(api, CLUB)
    with editing(redis, bad) as game:
        game.update(change)
    assert listed(api, limit=1) == [good.id]


def test_games_from_before_there_was_an_admin_are_backfilled_and_rechecked(api, make_api, service, clock):
    before = make_api()
    tables = [before.create() for _ in range(3) if not clock.advance(1)]
    service.upgrade.scan()
    assert listed(api, ADMIN, all="true", status="playing") == [table.id for table in tables[::-1]]
    ok(tables[0].post("/end", who="host"))
    assert listed(api, ADMIN, all="true") == [table.id for table in tables[::-1]]
    ok(tables[1].post("/end", who="host"))
    assert listed(api, ADMIN, all="true", status="playing") == [tables[2].id]
    assert listed(api, ADMIN, all="true", status="finished") == [tables[1].id, tables[0].id]


def test_a_page_asks_no_more_of_redis_when_ten_times_the_games_are_stored(make_api, redis):
    api = make_api(apps=apps(*ENTRIES), rate_limits=False)
    open_table(api, CLUB, ref="rare")

    def bytes_read():
        before = redis.client.info("stats")["total_net_output_bytes"]
        assert len(listed(api, ref="rare", seat_ref="ada", status="playing")) == 1
        return redis.client.info("stats")["total_net_output_bytes"] - before

    sizes = []
    for count in (10, 90):
        for _ in range(count):
            open_table(api, CLUB, ref="common")
        sizes.append(bytes_read())
    assert sizes[1] < sizes[0] * 1.05


@pytest.mark.parametrize("broken", range(3))
def test_a_commit_writes_nothing_if_a_key_of_the_lists_is_of_the_wrong_type(api, redis, broken):
    table = open_table(api, CLUB)
    before = redis.client.hgetall(keys_of(table)[0])
    redis.client.set(keys.app_lists(keys.shard_of(table.id))[broken], "junk")
    assert refused(table.post("/end", who="app")) == (503, "store_unavailable")
    assert redis.client.hgetall(keys_of(table)[0]) == before
