"""A receiver that asks for less gets less."""

import time
from email.utils import formatdate

import pytest

from stammtisch.apps.wiring import Apps
from tests.support.apps import CLUB, apps, failing, open_table, with_webhook, working


@pytest.fixture
def service(make_service, receiver):
    return make_service(apps=apps(with_webhook("club", CLUB, receiver)))


def posts_within(seconds, clock, receiver, *senders):
    before = len(receiver.posts)
    for step in (0, seconds / 2, seconds / 2):
        clock.advance(step)
        for deliver in senders:
            deliver()
    return len(receiver.posts) - before


@pytest.mark.parametrize("status", [410, 429, 503])
@pytest.mark.parametrize(
    ("given", "seconds"), [("120", 120), ("date", 300), ("86400", 3600), ("9" * 400, 3600)], ids=range(4)
)
def test_retry_after_holds_all_of_the_apps_games_on_every_worker(
    api, service, receiver, deliver, clock, status, given, seconds
):
    first = open_table(api, CLUB)
    given = formatdate(time.time() + seconds, usegmt=True) if given == "date" else given
    receiver.answer = failing(status, Retry_After=given)
    deliver()
    receiver.answer, second, other_worker = working, open_table(api, CLUB), Apps(service).webhook_senders()[0].catch_up
    assert (len(receiver.posts), posts_within(seconds - 10, clock, receiver, deliver, other_worker)) == (1, 0)
    clock.advance(10)
    other_worker()
    assert receiver.heard() == {table.id: table.events() for table in (first, second)}


def test_with_another_status_it_holds_only_that_game_even_when_others_bring_the_rest_forward(
    api, receiver, deliver, clock
):
    receiver.answer = failing(500, Retry_After="900")
    held = [open_table(api, CLUB) for _ in range(3)]
    deliver()
    receiver.answer, other = working, open_table(api, CLUB)
    assert posts_within(880, clock, receiver, deliver) == 1 and list(receiver.heard()) == [other.id]
    posts_within(80, clock, receiver, deliver)
    assert receiver.heard() == {table.id: table.events() for table in (*held, other)}


@pytest.mark.parametrize("given", ["soon", "-5", "", "Wed, 99 Foo 2026", "Thu, 01 Jan 99999999999 00:00:00 GMT"])
def test_one_that_cannot_be_read_is_as_none(api, receiver, deliver, given):
    open_table(api, CLUB)
    receiver.answer = failing(500, Retry_After=given)
    deliver()
    assert len(receiver.posts) == 2


@pytest.mark.parametrize(("status", "slows"), [(410, True), (429, True), (503, True), (500, False), (404, False)])
def test_without_it_one_such_status_slows_all_until_a_success(api, service, receiver, deliver, clock, status, slows):
    open_table(api, CLUB)
    receiver.answer = failing(status)
    deliver()
    receiver.answer, others = working, [open_table(api, CLUB) for _ in range(5)]
    deliver(), Apps(service).webhook_senders()[0].catch_up()
    assert len(receiver.heard()) == (0 if slows else 5)
    clock.advance(1)
    deliver()
    assert receiver.heard().keys() == {table.id for table in others}
