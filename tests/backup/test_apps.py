"""An app's listing and its webhooks, through an export and an import."""

import pytest

from stammtisch.api.app import create_app
from stammtisch.apps.wiring import Apps
from stammtisch.settings import DAY
from tests.backup.moving import everything, exported, moved
from tests.support.apps import ADMIN, CLUB, ENTRIES, apps, open_table, with_webhook
from tests.support.client import Api, ok, types


@pytest.fixture
def known(receiver):
    return apps(with_webhook("club", CLUB, receiver), *ENTRIES[2:])


@pytest.fixture
def service(make_service, known):
    return make_service(apps=known)


@pytest.fixture
def new_service(make_service, known, target):
    return make_service(apps=known, redis_url=target.url)


def deliver(service):
    Apps(service).webhook_senders()[0].catch_up()


def test_listings_and_a_keyed_creation_are_as_they_were(api, redis, target, known, new_service):
    body = {"ruleset": "karnoeffel", "seats": [{"name": "Ada", "ref": "ada"}, {}, {}, {}], "ref": "#cards"}
    created = ok(api.post("/v1/games", body, token=CLUB, key="channel 1"), 201)
    ok(open_table(api, CLUB, ref="#other").post("/end", who="app"))
    api.create()
    moved(exported(redis.url), target.url, apps=known)
    assert everything(target.client) == everything(redis.client)
    restored = Api.of_app(create_app(new_service))
    for key, query, count in ((CLUB, "", 2), (CLUB, "?ref=%23cards&seat_ref=ada", 1), (ADMIN, "?all=true", 3)):
        page = ok(restored.get(f"/v1/app/games{query}", token=key))
        assert page == ok(api.get(f"/v1/app/games{query}", token=key)) and len(page["games"]) == count
    assert ok(restored.post("/v1/games", body, token=CLUB, key="channel 1"), 201) == created


def test_just_what_is_owed_is_delivered_even_if_the_import_knew_no_apps(
    api, service, redis, target, receiver, new_service, clock
):
    told, owed = open_table(api, CLUB), open_table(api, CLUB)
    deliver(service)
    first = owed.summary()["last_event_id"]
    owed.step()
    receiver.answer = lambda *_: 500
    deliver(service)
    refused = receiver.posts[-1]
    owed.step()
    moved(exported(redis.url), target.url)

    clock.advance(2 * DAY)
    deliver(new_service)
    receiver.answer, receiver.taken = lambda *_: 204, []
    clock.advance(3600)
    deliver(new_service)
    assert receiver.heard() == {owed.id: owed.events(after_id=first)}
    assert (receiver.taken[0].id, receiver.taken[0].body) == (refused.id, refused.body)
    assert len(ok(Api.of_app(create_app(new_service)).get("/v1/app/games", token=CLUB))["games"]) == 2
    assert told.id not in receiver.heard()


@pytest.mark.parametrize("knows_the_apps", [True, False])
def test_the_app_hears_of_a_clock_that_starts_afresh(
    api, service, redis, target, receiver, known, make_service, clock, knows_the_apps
):
    clock.advance(-1000)
    table = open_table(api, CLUB, turn_seconds=100)
    deliver(service)
    receiver.taken.clear()
    moved(exported(redis.url), target.url, apps=known if knows_the_apps else ())
    deliver(make_service(apps=known, redis_url=target.url, clock=None))
    assert types(receiver.heard()[table.id]) == ["clock_extended"]
