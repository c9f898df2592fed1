from stammtisch.games import lobby
from stammtisch.games.storage.formats import NEWEST
from stammtisch.store import keys
from tests.support.client import bad_fields, ok
from tests.support.stored import editing, expire

OPEN = [{"name": "Ada"}, {"name": "Ben"}, {}]


def listed(api, query=""):
    return [game["id"] for game in ok(api.get(f"/v1/games{query}"))["games"]]


def watchable(redis):
    return {id.decode() for shard in range(keys.SHARDS) for id in redis.client.zrange(keys.watchable(shard), 0, -1)}


def come_online(table, who):
    ok(table.get("/events?wait=1", who))


def test_the_lobby_lists_only_public_tables_with_open_seats(api):
    api.create(seats=OPEN)
    api.create(public=True)
    staying, filled, ended, deleted = (api.create(seats=OPEN, public=True) for _ in range(4))
    assert len(listed(api)) == 4
    filled.join("Cem")
    ok(ended.post("/end", who="host"))
    deleted.delete(who="host")
    assert ok(api.get("/v1/games")) == {"games": [staying.summary()], "next_cursor": None}


def test_paging_gives_each_table_once_and_newest_first_while_the_lobby_changes(api, clock):
    tables = []
    for number in range(11):
        clock.advance(number % 3 == 0)  # so that some share a millisecond
        tables.append(api.create(seats=OPEN, public=True))
    by_id, seen, query = {table.id: table for table in tables}, [], ""
    while query is not None:
        page = ok(api.get(f"/v1/games?limit=2{query}"))
        seen += page["games"]
        by_id[page["games"][-1]["id"]].join("Cem")
        clock.advance(1)
        api.create(seats=OPEN, public=True)
        query = page["next_cursor"] and f"&cursor={page['next_cursor']}"
    assert sorted(game["id"] for game in seen) == sorted(by_id)
    assert seen == sorted(seen, key=lambda game: game["created_at"], reverse=True)


def test_an_expired_table_is_not_listed_and_a_worker_clears_its_entry(api, redis, worker, clock):
    table = api.create(seats=OPEN, public=True)
    expire(redis, table)
    assert listed(api) == []
    clock.advance(25 * 3600)
    worker.catch_up()
    assert redis.client.exists(*keys.indexes(keys.shard_of(table.id))) == 0


def test_a_table_stored_by_a_newer_release_does_not_close_the_lobby(api, redis):
    readable, newer = (api.create(seats=OPEN, public=True) for _ in range(2))
    with editing(redis, newer) as game:
        game["format"] = NEWEST + 1
    assert listed(api) == [readable.id]


def test_a_table_that_waits_only_for_people_who_are_away_is_not_listed(api):
    table = api.create(public=True)
    ok(table.post("/end", who="host"))
    rematch = table.rematch(0, ask=True)
    assert listed(api) == []
    ok(rematch.delete("/seats/1", 1))
    assert listed(api) == listed(api, "?status=waiting") == [rematch.id]


def test_public_games_in_play_are_listed_to_be_watched_for_just_as_long(api, redis, clock):
    api.create()
    waiting = api.create(seats=OPEN, public=True)
    staying, ended, deleted, hidden = (api.create(public=True) for _ in range(4))
    clock.advance(1)
    shown = api.create(options={"drop_in": True})
    assert len(listed(api, "?status=playing")) == 4
    ok(ended.post("/end", who="host"))
    deleted.delete(who="host")
    hidden.change(public=False)
    shown.change(public=True, paused=True)
    assert watchable(redis) == {shown.id, staying.id}
    assert (listed(api, "?status=playing"), listed(api)) == ([shown.id, staying.id], [waiting.id])


def test_a_waiting_table_is_listed_and_open_to_all_only_while_it_is_public(api):
    table = api.create(seats=[*OPEN, {}])
    table.change(public=True)
    assert (listed(api), table.post("/seats", {"name": "Cem"}).status_code) == ([table.id], 201)
    table.change(public=False)
    assert (listed(api), table.post("/seats", {"name": "Eve"}).status_code) == ([], 403)


def test_a_worker_clears_the_entry_of_a_game_in_play_that_has_expired(api, redis, worker, clock):
    expire(redis, api.create(public=True))
    clock.advance(31 * 86_400)
    worker.catch_up()
    assert redis.client.dbsize() == len(redis.client.keys("*:limit:*"))


def test_online_lists_only_tables_where_a_seated_person_is(api):
    waiting, watched, _ = (api.create(seats=OPEN, public=True) for _ in range(3))
    playing, _ = (api.create(public=True) for _ in range(2))
    for table, who in ((waiting, 1), (playing, 2), (watched, None), (watched, "host")):
        come_online(table, who)
    assert (listed(api, "?online=true"), listed(api, "?status=playing&online=true")) == ([waiting.id], [playing.id])
    assert len(listed(api, "?online=false")) == 3


def test_online_pages_are_filled_from_behind_deserted_tables_and_miss_none(api, clock, monkeypatch):
    monkeypatch.setattr(lobby, "LOOKED_AT_ONCE", 4)
    monkeypatch.setattr(lobby, "MOST_LOOKED_AT", 8)
    online = []
    for number in range(30):
        clock.advance(0.01)
        table = api.create(seats=OPEN, public=True)
        if number in (0, 1, 2, 3, 4, 23, 28):
            come_online(table, 0)
            online.insert(0, table.id)
    pages, query = [], ""
    while query is not None:
        page = ok(api.get(f"/v1/games?online=true&limit=2{query}"))
        pages.append([game["id"] for game in page["games"]])
        query = page["next_cursor"] and f"&cursor={page['next_cursor']}"
    assert pages[:2] == [online[:2], []]
    assert ([id for page in pages for id in page], max(map(len, pages))) == (online, 2)


def test_a_bad_filter_is_named(api):
    assert bad_fields(api.get("/v1/games?status=finished&online=perhaps")) == ["status", "online"]


def test_times_sort_as_text_also_on_the_full_second(api, clock):
    clock.now = 1_900_000_000_000
    first = api.create().created["created_at"]
    clock.advance(0.007)
    assert [first, api.create().created["created_at"]] == ["2030-03-17T17:46:40.000000Z", "2030-03-17T17:46:40.007000Z"]
