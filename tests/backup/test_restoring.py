"""A backup comes back after its games have been played on, have ended or have expired."""

import time

import pytest

from stammtisch.api.app import create_app
from stammtisch.apps.wiring import Apps
from stammtisch.games import narrating
from stammtisch.games.storage.repository import GameRepository
from stammtisch.rules.cards import DECK
from stammtisch.rules.chance import shuffle_with
from stammtisch.settings import DAY
from stammtisch.verify import verify
from tests.backup.moving import everything, exported, imported, moved
from tests.fairness.sources import InProcess
from tests.support.apps import CLUB, apps, failing, open_table, with_webhook, working
from tests.support.client import KARNOEFFEL, Api, first_legal, milliseconds, ok, refused, types
from tests.support.processes import wait_until
from tests.support.stored import keys_of


def deals(table, seat=0):
    return [event["cards"] for event in table.events(seat) if event["type"] == "dealt"]


def test_every_game_comes_back_however_old_and_is_kept_afresh(make_api, redis, api):
    brief = make_api(keep_waiting_seconds=2, keep_playing_seconds=2, keep_finished_seconds=2)
    waiting, playing, finished = brief.create(seats=[{}] * 3, public=True), brief.create(), brief.create()
    ok(finished.post("/end", who="host", key="end"))
    content, began = exported(redis.url), time.time()
    wait_until(lambda: not redis.client.keys("*:game:*"))
    assert moved(content, redis.url) == {"EXPIRED": 3}
    assert imported(content, redis.url) == {"SOUND": 3}
    for table, days in ((waiting, 1), (playing, 30), (finished, 7)):
        expires_at = milliseconds(table.via(api).summary()["expires_at"])
        assert began < expires_at / 1000 - days * DAY < time.time()
        assert [redis.client.pexpiretime(key) for key in keys_of(table)[:2]] == [expires_at] * 2
    assert [game["id"] for game in ok(api.get("/v1/games"))["games"]] == [waiting.id]
    assert finished.post("/end", who="host", key="end").headers["Idempotent-Replayed"]


def test_so_does_a_damaged_game(api, redis, target):
    table = api.create()
    redis.client.hset(keys_of(table)[0], "state", "{")
    redis.client.pexpire(keys_of(table)[0], 500)
    content = exported(redis.url)
    wait_until(lambda: not redis.client.exists(keys_of(table)[0]))
    assert imported(content, target.url) == {"DAMAGED": 1}
    assert target.client.ttl(keys_of(table)[0]) > 29 * DAY


def test_a_secret_that_has_been_published_gives_no_later_deal_or_duel(api, redis, target, restored):
    table = api.create(options={"rounds": 4})
    table.step()
    content, before = exported(redis.url), table.view(0)
    table.play_until()
    published = shuffle_with(bytes.fromhex(ok(table.get("/fairness"))["secret"]))
    imported(content, target.url)

    again = table.via(restored)
    view, (event,) = again.view(0), again.events(after_id=before["last_event_id"])
    assert (event["type"], event["version"], event["at"]) == (
        "game_restored",
        before["version"] + 1,
        view["restored_at"],
    )
    assert (view["hand"], view["turn"], before["restored_at"]) == (before["hand"], before["turn"], None)
    assert (
        "restored from a backup"
        in ok(again.get(f"/events?lang=en&after_id={event['id'] - 1}"))["events"][0]["narration"]
    )
    assert refused(again.get("/fairness")) == (404, "not_verifiable")
    assert again.play_until()["end_reason"] == "completed"
    assert refused(again.get("/fairness")) == (404, "not_verifiable")
    assert deals(table)[1] in [list(published("deal/2", DECK)[seat::3]) for seat in range(3)]
    assert [new == old for new, old in zip(deals(again), deals(table), strict=True)] == [True, False, False, False]
    assert ok(again.rematch(0).get("/fairness"))["commitment"]


def test_a_finished_game_is_not_marked_and_is_still_proved(api, redis, target, restored):
    table = api.create(KARNOEFFEL, [{}] * 4, options={"rounds_to_win": 1})
    for name in "ABCD":
        table.join(name, entropy=name)
    table.play_until()
    imported(exported(redis.url), target.url)
    again = table.via(restored)
    assert (again.events(0), again.summary()["restored_at"]) == (table.events(0), None)
    assert verify(InProcess(again, target))[-1].endswith("moves and the scores.")


def test_the_clock_starts_afresh_bots_go_on_and_a_repeat_is_known(api, clock, redis, target, make_service):
    clock.advance(-5000)
    table, bots = api.create(turn_seconds=100), api.create(seats=[{"bot": "random"}] * 3, options={"rounds": 1})
    view, began = table.view_on_turn(), time.time()
    ok(table.move(view["you"], first_legal(view), key="once"))
    imported(exported(redis.url), target.url)
    service = make_service(redis_url=target.url, clock=None)
    service.worker().catch_up()
    table, bots = (each.via(Api.of_app(create_app(service))) for each in (table, bots))
    assert table.move(view["you"], first_legal(view), key="once").headers["Idempotent-Replayed"]
    last = table.events()[-1]
    assert (last["type"], last["turn_deadline"]) == ("game_restored", table.summary()["turn_deadline"])
    assert milliseconds(last["turn_deadline"]) >= (began + 99) * 1000
    assert bots.summary()["status"] == "finished"


def test_a_second_import_changes_nothing(api, redis, target):
    api.create()
    content = exported(redis.url)
    imported(content, target.url)
    before = everything(target.client)
    assert imported(content, target.url) == {"THERE_ALREADY": 1}
    assert everything(target.client) == before


class TestWithAnApp:
    @pytest.fixture
    def service(self, make_service, receiver):
        return make_service(apps=apps(with_webhook("club", CLUB, receiver)), clock=None)

    @pytest.fixture
    def deliver(self, service):
        return lambda: Apps(service).webhook_senders()[0].catch_up()

    def test_the_receiver_misses_no_new_event_and_takes_no_old_one_twice(self, api, redis, receiver, deliver):
        table = open_table(api, CLUB, options={"rounds": 1})
        deliver()
        table.step()  # Still owed in the backup, and delivered after it.
        content, shared = exported(redis.url), table.summary()["last_event_id"]
        heard = []
        for timeline in range(3):
            table.play_until()
            deliver()
            heard += table.events(after_id=shared if timeline else 0)
            assert receiver.news()[table.id] == heard
            assert receiver.posts[-1].data["restored_at"] == table.summary()["restored_at"]
            redis.client.flushall()
            imported(content, redis.url)  # It knows no apps.
        assert [types(heard).count(type) for type in ("game_created", "game_restored", "game_ended")] == [1, 2, 3]

    def test_nor_what_follows_a_finished_game(self, api, redis, receiver, deliver):
        table = open_table(api, CLUB)
        ok(table.post("/end", who="app"))
        deliver()
        content, lost = exported(redis.url), table.rematch(0)
        deliver()
        redis.client.flushall()
        imported(content, redis.url)
        rematch = table.rematch(1)
        deliver()
        assert [event["next_game_id"] for event in receiver.news()[table.id][-2:]] == [lost.id, rematch.id]
        assert receiver.news()[rematch.id] == rematch.events()

    def test_a_game_that_was_deleted_comes_back_even_while_it_lingers(self, api, redis, receiver, deliver):
        table = open_table(api, CLUB)
        content = exported(redis.url)
        table.delete(who="app")
        assert imported(content, redis.url) == {"SOUND": 1}
        deliver()
        assert receiver.news()[table.id] == table.events() and table.step()

    @pytest.mark.parametrize("after", [(GameRepository, "commit"), (narrating, "events")], ids=["sealing", "reading"])
    def test_an_import_in_the_midst_of_a_deletion_stands_and_is_heard(
        self, api, redis, receiver, deliver, monkeypatch, caplog, after
    ):
        table = open_table(api, CLUB)
        deliver()
        content, step = exported(redis.url), getattr(*after)
        table.step()

        def then_import(*args):
            monkeypatch.setattr(*after, step)
            done = step(*args)
            assert imported(content, redis.url) == {"SOUND": 1}
            return done

        monkeypatch.setattr(*after, then_import)
        table.delete(who="app")
        deliver()
        table.step()
        deliver()
        assert receiver.news()[table.id] == table.events() and "still owed webhooks" in caplog.text

    @pytest.mark.parametrize("bring", [imported, moved])
    def test_one_that_had_gone_before_the_export_stays_gone_and_says_so(self, api, redis, receiver, deliver, bring):
        table, receiver.answer = open_table(api, CLUB), failing()
        events = table.events()
        table.delete(who="app")
        deliver()
        content = exported(redis.url)
        redis.client.flushall()
        assert bring(content, redis.url) == {"GONE": 1}
        assert refused(table.get()) == (404, "game_not_found")
        receiver.answer = working
        deliver()
        assert types(receiver.news()[table.id]) == [*types(events), "game_deleted"]
        assert redis.client.keys("*:game:*") == []
