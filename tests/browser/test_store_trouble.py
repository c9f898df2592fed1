"""The page, the client and a plain EventSource, when Redis is away, loses events or holds a damaged game."""

import time

import pytest
from playwright.sync_api import expect

from stammtisch.store import keys
from tests.backup.moving import exported, imported
from tests.browser.relay import Relay
from tests.browser.visitor import Visitor, held_request, seat_at, until_turn_of
from tests.support.client import KARNOEFFEL, milliseconds, ok
from tests.support.processes import RedisServer, Replica, wait_until
from tests.support.stored import keys_of

FOLLOW = """async ([url, id, token]) => {
    const { Stammtisch } = await import(`${url}/client.js`);
    window.heard = [];
    const follow = async () => {
        for await (const update of new Stammtisch(url).game(id, token).follow()) heard.push(update);
    };
    follow().catch((problem) => (window.ended = problem.code));
}"""
LISTEN = """(url) => {
    Object.assign(window, { heard: [], errors: 0, source: new EventSource(url) });
    source.onmessage = ({ data }) => heard.push(JSON.parse(data));
    source.onerror = () => errors++;
}"""


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """It comes back from a kill with what it had at the last `save`."""
    with RedisServer(tmp_path_factory.mktemp("store")) as redis:
        yield redis


@pytest.fixture(scope="module")
def server(store):
    with Replica(store.folder, store.url) as replica:
        yield replica


@pytest.fixture(autouse=True)
def _store_is_up(store, api):
    if not store.family():
        store.start()
    wait_until(lambda: api.get("/readyz").ok)


def come_back(store, api):
    store.start()
    wait_until(lambda: api.get("/readyz").ok)


def lose_the_log(store, table):
    store.client.delete(keys_of(table)[1])
    store.client.spublish(keys.game_channel(table.id), "")


def requests_in_a_minute(visitor):
    """On the page's own clock, which must have been installed."""
    before = len(visitor.requests)
    for _ in range(12):
        visitor.page.clock.run_for(5000)
        visitor.page.wait_for_timeout(20)
    return [request.url for request in visitor.requests[before:] if "/v1/" in request.url]


def test_the_page_goes_back_with_a_store_that_lost_moves_and_plays_on(visit, api, store):
    ada = visit()
    ada.expect_failed_requests("(409|503)")
    table = seat_at(api, ada)
    kept = until_turn_of(ada, table)
    store.client.save()
    table.step()
    assert until_turn_of(ada, table)["hand"] != kept["hand"]

    store.kill()
    come_back(store, api)
    expect(ada.notice).to_contain_text("lost its last moves")
    ada.wait_for_turn(kept["version"])
    assert ada.hand() == kept["hand"]
    ada.play(kept["legal_moves"][0]["cards"])
    assert until_turn_of(ada, table)["hand"] == ada.hand() != kept["hand"]


RESTORED = "The game is restored from a backup"
UNPROVABLE = "This game was restored from a backup, so its deals cannot be proved."


def restore(store, backup, visitor):
    """While the visitor is offline, so that the page never finds the game gone."""
    visitor.expect_failed_requests("net::ERR_")
    visitor.page.context.set_offline(True)
    expect(visitor.page.locator(".offline")).to_be_visible()
    store.client.flushall()
    imported(backup, store.url)
    visitor.page.context.set_offline(False)


@pytest.mark.parametrize(
    "prepare", [lambda visitor: visitor, Visitor.without_game_folders], ids=["own folder", "fallback"]
)
def test_a_restored_game_says_so_and_that_its_deals_cannot_be_proved(visit, api, store, prepare):
    ada = prepare(visit())
    table = seat_at(api, ada, KARNOEFFEL, others=3, seed=None)
    until_turn_of(ada, table)
    restore(store, exported(store.url), ada)
    ada.button("History").click()
    expect(ada.sheet.get_by_role("group", name="What happened")).to_contain_text(RESTORED)
    ada.close_sheet()
    ada.wait_for_turn(table.summary()["version"])
    ada.playable.first.click()
    ada.press("Play")

    newcomer = visit().open(f"#game={table.id}")
    expect(newcomer.seats).to_have_count(4)
    ok(table.post("/end", who="host"))
    for visitor in (ada, newcomer):
        expect(visitor.page.locator(".deal-verdict")).to_have_text(UNPROVABLE)


def test_a_visitor_who_noted_the_seal_can_take_a_seat_after_a_restore(visit, api, store):
    table = api.create(seats=3 * [{}])
    ada = visit().open(f"#game={table.id}&invite={table.created['invite']}")
    expect(ada.button("Take a seat")).to_be_visible()
    restore(store, exported(store.url), ada)
    expect(ada.caption).to_contain_text(RESTORED)
    ada.take_seat("Ada")
    assert ada.notice.count() == 0


def test_the_page_goes_back_with_a_restore_that_uses_its_last_events_id_again(visit, api, store):
    ada = visit()
    table = seat_at(api, ada, KARNOEFFEL, others=3)
    kept = until_turn_of(ada, table)
    backup = exported(store.url)
    undone = table.step()
    expect(ada.cards).to_have_count(len(kept["hand"]) - 1)
    restore(store, backup, ada)
    assert table.summary()["last_event_id"] == undone["last_event_id"]
    expect(ada.notice).to_contain_text("lost its last moves")
    expect(ada.playable).to_have_count(len(kept["legal_moves"]))
    assert ada.hand() == kept["hand"]


@pytest.mark.parametrize("lost_by", ["a restore", "a crash"])
def test_a_move_that_was_answered_but_lost_before_it_was_shown_can_be_made_again(visit, api, store, server, lost_by):
    with Relay(server.port) as relay:
        ada = visit(relay.url)
        ada.expect_failed_requests("(net::ERR_|409|503)")
        table = seat_at(api, ada, KARNOEFFEL, others=3)
        kept = until_turn_of(ada, table)
        backup = exported(store.url)
        store.client.save()
        held = ada.hold("view/stream")
        relay.silence_streams()
        ada.play(kept["hand"][:1])
        expect(ada.playable).to_have_count(0)

        if lost_by == "a restore":
            store.client.flushall()
            imported(backup, store.url)
        else:
            store.kill()
            come_back(store, api)
        held_request(ada, held).continue_()
        expect(ada.playable).to_have_count(len(kept["legal_moves"]))
        ada.play(kept["hand"][:1])
        assert table.view(0)["hand"] == kept["hand"][1:]


@pytest.mark.parametrize("met_by", ["the stream", "a move"])
def test_the_page_tells_of_a_damaged_game_and_stops_asking(visit, api, store, met_by):
    ada = visit()
    ada.page.clock.install()
    ada.expect_failed_requests("409")
    table = seat_at(api, ada)
    ada.say("Prost")
    expect(ada.messages).to_contain_text("Prost")
    until_turn_of(ada, table)

    if met_by == "the stream":
        lose_the_log(store, table)
    else:
        assert store.client.delete(keys_of(table)[2])  # Reading needs no idempotency keys.
        ada.playable.first.click()
        ada.button("Play").click()
    expect(ada.page.get_by_role("main").get_by_role("status")).to_contain_text("This game was damaged")
    expect(ada.button("Try again")).to_have_count(0)
    assert requests_in_a_minute(ada) == []


@pytest.mark.parametrize(
    "prepare", [lambda visitor: visitor, Visitor.without_game_folders], ids=["own folder", "fallback"]
)
def test_an_extended_clock_keeps_the_picked_cards_and_the_buttons(visit, api, store, prepare):
    ada = prepare(visit())
    ada.expect_failed_requests("503")
    table = seat_at(api, ada, KARNOEFFEL, others=3, turn_seconds=10)
    view = until_turn_of(ada, table)
    ada.playable.first.click()
    expect(ada.picked_up).to_have_count(1)

    store.client.save()
    store.kill()
    time.sleep(max(milliseconds(view["turn_deadline"]) / 1000 - time.time(), 0))
    expect(ada.page.get_by_role("timer")).to_have_text("0:00")
    come_back(store, api)

    expect(ada.caption).to_contain_text("Ada gets more time")
    expect(ada.caption).to_contain_text("Your turn.")
    expect(ada.picked_up).to_have_count(1)
    expect(ada.page.get_by_role("timer")).not_to_have_text("0:00")
    ada.press("Play")
    extended, played = table.events(after_id=view["last_event_id"])[:2]
    assert (extended["type"], played["type"], played["timed_out"]) == ("clock_extended", "played", False)


def test_the_client_starts_again_after_lost_events_and_gives_up_on_damage(visit, api, store, server, elsewhere):
    table = api.create(KARNOEFFEL)
    author = visit(elsewhere).open()
    author.origins.append(server.url)
    author.expect_failed_requests("(409|503)")
    page, kept = author.page, table.view(0)
    page.evaluate(FOLLOW, [server.url, table.id, table.tokens[0]])
    page.wait_for_function("heard.length === 1")
    store.client.save()
    table.step()
    page.wait_for_function("heard.length === 2")

    store.kill()
    come_back(store, api)
    page.wait_for_function("heard.length === 3")
    assert page.evaluate("heard[2]") == {"view": kept, "events": []}
    ok(table.post("/messages", {"text": "Once more"}, 1), 201)
    page.wait_for_function("heard[3]?.events[0].text === 'Once more'")

    lose_the_log(store, table)
    page.wait_for_function("window.ended === 'game_damaged'")


@pytest.mark.parametrize("when", ["opened", "reconnecting"])
def test_an_event_source_outlasts_an_outage_of_redis(visit, api, store, server, elsewhere, when):
    table = api.create(KARNOEFFEL)
    store.client.save()
    watcher = visit(elsewhere).open()
    watcher.expect_failed_requests("net::ERR_")
    page = watcher.page
    with Relay(server.port) as relay:
        watcher.origins.append(relay.url)
        url = f"{relay.url}{table.path}/events/stream"
        if when == "reconnecting":
            page.evaluate(LISTEN, url)
            page.wait_for_function("heard.length > 0")
        store.kill()
        with page.expect_response(url):
            if when == "opened":
                page.evaluate(LISTEN, url)
            else:
                relay.drop()
                relay.restore()
        page.wait_for_function("(count) => errors >= count", arg=1 if when == "opened" else 2)
        assert page.evaluate("source.readyState !== EventSource.CLOSED")

        come_back(store, api)
        last_id = table.step()["last_event_id"]
        page.wait_for_function("(id) => heard.at(-1)?.id === id", arg=last_id)
        assert page.evaluate("heard") == table.events()
        page.evaluate("source.close()")
