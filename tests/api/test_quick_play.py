"""Strangers who want the same game meet at one table. tests/failover/ has the crowds."""

import threading
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from stammtisch.api.app import create_app
from stammtisch.apps.wiring import Apps
from stammtisch.games import deleting
from stammtisch.games.storage import pools
from stammtisch.games.waiting_line import WaitingLine
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table.players import MOST_PLAYERS
from stammtisch.verify import verify
from tests.backup.moving import exported, imported
from tests.fairness.sources import InProcess
from tests.support.apps import CHAT, CLUB, CLUB_NEW, ENTRIES, apps, with_webhook
from tests.support.client import KARNOEFFEL, NAMES, Api, bad_fields, of_seats, ok, refused, types
from tests.support.processes import wait_until
from tests.support.quick_play import ask, seated, table_of
from tests.support.stored import editing, expire, keys_of, unchanged

KEY, TOKEN = "player_" + "k" * 32, "t" * 32
GONE = (404, "game_not_found")


@pytest.fixture
def service(make_service):
    return make_service(apps=apps(*ENTRIES))


@pytest.fixture
def elsewhere(make_api):
    """Another replica."""
    return make_api(apps=apps(*ENTRIES))


@pytest.fixture
def wait(clock, worker):
    def pass_time(seconds):
        clock.advance(seconds)
        worker.catch_up()

    return pass_time


def gather(api, count, **more):
    return table_of(api, *(seated(api, name, **more) for name in NAMES[:count]))


def new_key():
    return str(uuid4())


def lobby(api):
    return [game["id"] for game in ok(api.get("/v1/games"))["games"]]


def stored(redis):
    return [key for key in redis.client.keys("*") if b":limit:" not in key]


def test_callers_fill_one_table_before_another_is_opened(api):
    seats = [seated(api, name) for name in NAMES[:5]]
    full, second = table_of(api, *seats[:4]), table_of(api, seats[4])
    assert [seat["seat"] for seat in seats] == [0, 1, 2, 3, 0]
    assert [full.view(number)["you"] for number in range(4)] == [0, 1, 2, 3]
    summary = full.summary()
    assert of_seats(summary, "name") == list(NAMES[:4])
    settings = {"status": "playing", "public": True, "turn_seconds": 30, "away_after": 2, "bot_delay_ms": 850}
    assert settings.items() <= summary.items()
    assert lobby(api) == [second.id]
    assert ask(api).headers["Location"] == second.path


def test_each_ruleset_preset_size_and_app_has_its_own_tables(api):
    wishes = [{}, {"ruleset": KARNOEFFEL}, {"preset": "president"}, {"seats": 5}, {"bearer": CLUB}, {"bearer": CHAT}]
    tables = [gather(api, 2, **wish) for wish in wishes]
    assert len({table.id for table in tables}) == len(wishes)
    assert [table.summary()["options"]["twos_high"] for table in (tables[0], tables[2])] == [False, True]
    assert len(tables[3].summary()["seats"]) == 5
    assert seated(api, preset="stammtisch", seats=4, bearer="no app's key")["game_id"] == tables[0].id
    assert seated(api, bearer=CLUB_NEW)["game_id"] == tables[4].id


def test_nobody_is_the_host(api):
    table = gather(api, 2)
    for response in (table.post("/start", who=0), table.delete("/seats/1", 0), table.delete(who=0)):
        assert refused(response) == (403, "forbidden")


def test_one_can_join_from_the_lobby_and_a_seat_that_is_left_is_filled_first(api):
    table = gather(api, 2)
    ok(table.post("/seats", {"name": "Cem"}), 201)
    ok(table.delete("/seats/0", 0))
    assert [(seat["game_id"], seat["seat"]) for seat in (seated(api), seated(api))] == [(table.id, 0), (table.id, 3)]


@pytest.mark.parametrize("token", [KEY, TOKEN])
def test_a_token_that_waits_gets_its_seat_again_until_the_deal(api, redis, token):
    others = gather(api, 2)
    first = seated(api, "Cem", token=token)
    assert first == {"game_id": others.id, "seat": 2, "token": token}
    with unchanged(redis, others):
        assert seated(api, "Somebody else", token=token) == first
    others.set_away(0)
    seated(api, "Dora")
    assert seated(api, "Eli")["game_id"] != others.id
    assert seated(api, "Cem", token=token) == first
    assert others.set_away(0, False)["status"] == "playing"
    assert seated(api, "Cem", token=token)["game_id"] != others.id


def test_one_who_is_away_and_asks_again_is_back(api):
    table = table_of(api, first := seated(api, token=TOKEN))
    table.set_away(0)
    gather(api, 3)
    assert seated(api, token=TOKEN) == first
    assert table.summary()["status"] == "playing"


def test_a_ref_that_waits_needs_its_token(api):
    first = seated(api, bearer=CLUB, ref="ada")
    for token in (None, TOKEN):
        assert refused(ask(api, bearer=CLUB, ref="ada", token=token)) == (409, "already_seated")
    table_of(api, first).set_away(0)
    gather(api, 3, bearer=CLUB)
    assert refused(ask(api, bearer=CLUB, ref="ada")) == (409, "already_seated")
    assert seated(api, bearer=CLUB, ref="ada", token=first["token"]) == first
    assert seated(api, bearer=CLUB, ref="ada")["game_id"] != first["game_id"]


@pytest.mark.parametrize(("bearer", "token"), [(None, None), (None, KEY), (CLUB, None)])
def test_a_repeat_finds_its_seat_whatever_has_happened_since(api, redis, wait, bearer, token):
    keys = [new_key() if bearer is None else f"click {number}" for number in range(2)]
    asked = [{"key": keys[0], "token": token}, {"key": keys[1], "name": "Ben"}]
    firsts = [seated(api, bearer=bearer, **each) for each in asked]
    table = table_of(api, *firsts)
    for happen in (lambda: None, lambda: wait(20), lambda: ok(table.delete("/seats/1", 1))):
        happen()
        with unchanged(redis, table):
            repeats = [ask(api, bearer=bearer, **each) for each in asked]
        assert [ok(repeat, 201) for repeat in repeats] == firsts
        assert all(repeat.headers["Idempotent-Replayed"] == "true" for repeat in repeats)
    assert len(redis.client.keys("*:log")) == 1


def test_a_key_under_which_a_token_found_its_old_seat_finds_it_after_the_deal(api):
    first, key = seated(api, token=TOKEN), new_key()
    assert seated(api, token=TOKEN, key=key) == first
    gather(api, 3)
    assert seated(api, token=TOKEN, key=key) == first


@pytest.mark.parametrize("other", [{"name": "Ben"}, {"token": TOKEN}, {"seats": 5}, {"ruleset": KARNOEFFEL}])
def test_a_key_is_for_one_request(api, other):
    seated(api, key=(key := new_key()))
    assert bad_fields(ask(api, key=key, **other)) == ["Idempotency-Key"]
    assert len(lobby(api)) == 1


def test_an_apps_key_gives_nothing_away(api, redis):
    first = seated(api, bearer=CLUB, key="1")
    assert bad_fields(ask(api, key="1")) == bad_fields(ask(api, bearer=CLUB_NEW, key="1")) == ["Idempotency-Key"]
    assert seated(api, bearer=CHAT, key="1")["game_id"] != first["game_id"]
    redis.client.flushall()
    again = seated(api, bearer=CLUB, key="1")
    assert again["game_id"] != first["game_id"] and again["token"] != first["token"]


def test_neither_a_key_nor_a_token_is_stored(api, redis):
    secrets = [key := new_key(), seated(api, key=key)["token"], seated(api, token=KEY)["token"]]
    everything = (
        exported(redis.url) + repr([redis.client.zrange(name, 0, -1) for name in redis.client.keys("*:lists")]).encode()
    )
    assert b"Ada" in everything and not any(secret.encode() in everything for secret in secrets)


def overtake(monkeypatch, service, step, rival):
    """Just before this step of the service's next request, the rival has its turn. Returns a list for its result."""
    store, results = service.repository.store, []
    real = getattr(store, step)

    def late(*args):
        monkeypatch.setattr(store, step, real)
        results.append(rival())
        return real(*args)

    monkeypatch.setattr(store, step, late)
    return results


@pytest.mark.parametrize(("waiting", "step"), [(0, "commit"), (1, "read"), (1, "commit"), (3, "read"), (3, "commit")])
@pytest.mark.parametrize("same", [{"key": new_key()}, {"key": "1", "bearer": CLUB, "ref": "zoe"}], ids=["key", "app"])
def test_two_copies_of_a_request_take_one_seat(api, service, elsewhere, redis, monkeypatch, waiting, step, same):
    for name in NAMES[:waiting]:
        seated(api, name, bearer=same.get("bearer"))
    copies = overtake(monkeypatch, service, step, lambda: seated(elsewhere, "Zoe", **same))
    own = seated(api, "Zoe", **same)
    assert copies == [own]
    assert of_seats(table_of(api, own).summary(), "name").count("Zoe") == 1
    assert len(redis.client.keys("*:log")) == 1


@pytest.mark.parametrize("same", [{"key": new_key()}, {"token": TOKEN}], ids=["key", "token"])
def test_a_copy_opens_no_table_when_the_first_has_filled_one_meanwhile(api, service, elsewhere, monkeypatch, same):
    def fill():
        first = seated(elsewhere, "Zoe", **same)
        table_of(elsewhere, first).set_away(0)
        gather(elsewhere, 3)
        return first

    copies = overtake(monkeypatch, service, "commit", fill)
    assert [seated(api, "Zoe", **same)] == copies


def test_of_two_who_open_a_table_at_once_the_second_joins_the_first(api, service, elsewhere, monkeypatch):
    rivals = overtake(monkeypatch, service, "commit", lambda: seated(elsewhere, "Ben"))
    assert of_seats(table_of(api, seated(api), *rivals).summary(), "name") == ["Ben", "Ada", None, None]


@pytest.mark.parametrize("step", ["read", "commit"])
def test_one_who_comes_as_the_last_leaves_gets_a_table_that_stays(api, service, elsewhere, monkeypatch, wait, step):
    old = gather(elsewhere, 1)
    monkeypatch.setattr(deleting, "delete", lambda *_: None)  # The leaver's replica is killed before it gets there.
    overtake(monkeypatch, service, step, lambda: ok(old.delete("/seats/0", 0)))
    new = gather(api, 1)
    monkeypatch.undo()
    assert old.summary()["end_reason"] == "abandoned"
    wait(0)
    assert refused(old.get()) == GONE
    assert new.view(0)["status"] == "waiting"


def test_a_table_that_everybody_has_left_leaves_nothing(api, redis):
    table = table_of(api, seated(api, key=new_key()), seated(api, "Ben", token=KEY))
    assert ok(table.delete("/seats/0", 0))["status"] == "waiting"
    ok(table.delete("/seats/1", 1))
    assert refused(table.get()) == GONE
    assert stored(redis) == []


def test_a_table_in_play_is_in_no_list_of_its_pool(make_api, redis):
    gather(make_api(), 4)
    assert redis.client.keys("*:lists*") == []


def test_bots_take_the_seats_that_are_open_or_away_when_the_openers_time_is_up(api, wait):
    table = table_of(api, seated(api), seated(api, "Ben", bots_after_seconds=0))
    table.set_away(1)
    wait(19.9)
    assert table.summary()["status"] == "waiting"
    before = table.summary()["last_event_id"]
    wait(0.1)
    assert of_seats(table.summary(), "bot") == [None, "steady", "steady", "steady"]
    assert types(table.events(after_id=before))[:5] == ["player_removed", *["seat_taken"] * 3, "game_started"]
    assert refused(table.get("/view", 1)) == (401, "bad_token")
    assert lobby(api) == []


def test_with_no_time_to_wait_the_bots_are_there_at_once(api):
    view = gather(api, 1, bots_after_seconds=0).view(0)
    assert view["hand"] and of_seats(view, "bot") == [None, "steady", "steady", "steady"]


def test_bots_take_the_openers_seat_too_if_it_is_away(api, wait):
    table = gather(api, 1, bots_after_seconds=600)
    table.set_away(0)
    wait(600)
    assert (table.summary()["status"], of_seats(table.summary(), "bot")) == ("playing", ["steady"] * 4)


def test_an_unknown_preset_is_answered_with_those_that_there_are(api):
    [fault] = ask(api, preset="presidnet").json()["errors"]
    assert fault["field"] == "preset" and "stammtisch" in fault["message"] and "president" in fault["message"]


def test_a_table_that_has_had_all_its_players_is_passed_over_and_still_gets_its_bots(api, redis, wait):
    table = gather(api, 1)
    with editing(redis, table) as game:
        game["arrivals"] = MOST_PLAYERS
    assert seated(api)["game_id"] != table.id
    wait(20)
    assert table.summary()["status"] == "playing"


def play_out(table, wait):
    while (summary := table.summary())["status"] == "playing":
        table.step() if table.tokens.get(summary["turn"]) else wait(1)


@pytest.mark.parametrize("people", [1, 3])
def test_everybodys_entropy_counts_and_the_game_verifies(api, redis, wait, people):
    wish = {"ruleset": KARNOEFFEL, "bots_after_seconds": people - 1}
    table = table_of(api, *(seated(api, name, entropy=f"by {name}", key=new_key(), **wish) for name in NAMES[:people]))
    if people > 1:
        table.set_away(1)
        del table.tokens[1]
    wait(2)
    play_out(table, wait)
    entropy = [f"by {name}" for name in NAMES[:people]]
    assert ok(table.get("/fairness"))["entropy"] == entropy
    assert verify(InProcess(table, redis), noted_entropy=entropy)[-1].startswith("Verified: ")
    assert all(event["narration"] for event in ok(table.get("/events?lang=de&limit=9"))["events"])


def test_an_asked_rematch_gets_its_bots_after_a_minute_and_so_does_its_own(api, wait):
    table = gather(api, 4, bearer=CLUB)
    table.tokens["app"] = CLUB
    for people, bots in (((0, 1, 2), [None, None, None, "steady"]), ((0,), [None, *["steady"] * 3])):
        ok(table.post("/end", who="app"))
        table = [table.rematch(seat, ask=True) for seat in people].pop()
        wait(59.9)
        assert table.summary()["status"] == "waiting"
        wait(0.1)
        summary = table.summary()
        assert (summary["status"], of_seats(summary, "bot")) == ("playing", bots)


def test_a_rematch_waits_for_its_own_people_and_goes_when_all_have_left(api, service):
    table = gather(api, 4, bearer=CLUB)
    ok(api.post(f"{table.path}/end", token=CLUB))
    rematch = table.rematch(0, ask=True)
    for seat in range(4):
        # Asking would hardly show it: only one rematch in 32 lies in its pool's shard.
        assert pools.lists_of(service.repository.open(rematch.id, None).game) == []
        ok(rematch.delete(f"/seats/{seat}", seat))
    assert refused(rematch.get()) == GONE


def test_another_table_waits_for_ever_and_stays_when_all_have_left(api, wait):
    table = api.create(seats=[{"name": "Ada"}, {}, {}, {}], public=True)
    assert seated(api)["game_id"] != table.id
    ok(table.delete("/seats/0", 0))
    wait(3600)
    assert table.summary()["status"] == "waiting"


def test_an_apps_table_is_its_own(make_service, receiver):
    service = make_service(apps=apps(with_webhook("club", CLUB, receiver)))
    api = Api.of_app(create_app(service))
    table = gather(api, 1, bearer=CLUB, ref="ada")
    (listed,) = ok(api.get("/v1/app/games?seat_ref=ada", token=CLUB))["games"]
    assert (listed["id"], listed["public"], lobby(api)) == (table.id, False, [])
    assert refused(table.post("/seats", {"name": "Ben"})) == (403, "invite_required")
    ok(table.delete("/seats/0", 0))
    Apps(service).webhook_senders()[0].catch_up()
    assert types(receiver.heard()[table.id]) == [
        "game_created",
        "seat_taken",
        "player_left",
        "game_ended",
        "game_deleted",
    ]


SPOILERS = {
    "expired": lambda api, redis, table: expire(redis, table),
    "deleted": lambda api, redis, table: api.delete(table.path, token=CLUB),
    "ended": lambda api, redis, table: ok(api.post(f"{table.path}/end", token=CLUB)),
    "with other rules": lambda api, redis, table: ok(api.patch(table.path, {"options": {"rounds": 2}}, token=CLUB)),
    "damaged": lambda api, redis, table: redis.client.hset(keys_of(table)[0], "state", "{"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_table_that_is_of_no_use_does_not_block_its_pool(api, redis, spoil):
    ada = {"bearer": CLUB, "ref": "ada", "token": TOKEN}
    old = gather(api, 1, **ada)
    spoil(api, redis, old)
    assert table_of(api, seated(api, **ada), seated(api, "Ben", bearer=CLUB)).id != old.id


def test_a_key_goes_with_its_table(api, redis):
    old = gather(api, 1, key=(key := new_key()))
    expire(redis, old)
    new = seated(api, key=key)
    assert new["game_id"] != old.id and seated(api, key=key) == new


@pytest.mark.parametrize("moved", [False, True])
def test_a_waiting_table_works_after_an_import(api, redis, wait, moved):
    key = new_key()
    ada, ben = seated(api, key=key), seated(api, "Ben", token=TOKEN)
    backup = exported(redis.url)
    redis.client.flushall()
    assert imported(backup, redis.url, moved) == {"SOUND": 1}
    assert (seated(api, key=key), seated(api, "Ben", token=TOKEN)) == (ada, ben)
    table = table_of(api, ada, ben, seated(api, "Cem"))
    wait(20)
    assert of_seats(table.summary(), "bot") == [None, None, None, "steady"]


def test_every_caller_counts_as_opening_a_game_but_a_repeat_does_not(make_api):
    api, key = make_api(games_per_hour=2), new_key()
    first = seated(api, key=key)
    table = table_of(api, first, seated(api, "Ben"))
    assert refused(ask(api, "Cem")) == (429, "rate_limited")
    assert seated(api, key=key) == first
    assert of_seats(table.summary(), "name") == ["Ada", "Ben", None, None]


def test_where_only_apps_open_tables_only_they_have_quick_play(make_api):
    api = make_api(open_creation=False, apps=apps(*ENTRIES))
    seated(api, bearer=CLUB)
    assert refused(ask(api)) == (401, "token_required")
    assert refused(ask(api, bearer="app_" + "x" * 32)) == (401, "bad_token")


def test_bad_input_names_its_field_and_changes_nothing(api, redis):
    wrong = {
        "ruleset": ["skat", None],
        "name": ["", None, "x" * 61],
        "preset": ["nonsense", "", 1],
        "seats": [2, 13, 0, "4", True],
        "token": ["short", CLUB],
        "entropy": [""],
        "ref": ["ada"],
        "bots_after_seconds": [-1, 601, 1.5],
        "public": [False],
    }
    for field, values in wrong.items():
        for value in values:
            assert bad_fields(ask(api, **{field: value})) == [field], value
    assert bad_fields(ask(api, ruleset=KARNOEFFEL, seats=3, preset="president")) == ["seats", "preset"]
    assert stored(redis) == []


def test_those_who_stand_behind_a_failure_do_not_each_wait_for_their_own():
    line, entered, standing = WaitingLine(), [], []

    class Lock:
        lock = threading.Lock()

        def __enter__(self):
            standing.append(self)
            self.lock.acquire()

        def __exit__(self, *_):
            self.lock.release()

    def hang(_):
        with pytest.raises(StoreUnavailable), line.turn():
            entered.append(True)
            wait_until(lambda: len(standing) >= 5)
            raise StoreUnavailable

    line._lock = Lock()
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(hang, range(5)))
    with line.turn():
        assert len(entered) == 1
