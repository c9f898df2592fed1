from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.visitor import endpoint, seat_at, until_turn_of
from tests.support.client import of_seats, ok


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


def test_a_reload_or_a_closed_tab_keeps_the_seat_the_hand_and_the_talk(visit, api):
    ada = visit()
    table = seat_at(api, ada)
    ada.say("Back in a moment")
    expect(ada.messages).to_contain_text("Back in a moment")
    view = until_turn_of(ada, table)

    ada.page.reload()
    ada.wait_for_turn(view["version"])
    assert ada.hand() == view["hand"]
    expect(ada.messages.get_by_role("listitem")).to_have_text(["Ada Back in a moment"])

    later = ada.new_tab()
    ada.page.close()
    later.open().button("Return").click()
    later.wait_for_turn(view["version"])
    assert later.hand() == view["hand"]


def test_a_dropped_connection_resumes_where_it_broke(visit, api, relay):
    ada = visit(relay.url)
    ada.expect_failed_requests("net::ERR_")
    table = seat_at(api, ada)
    seen = until_turn_of(ada, table)

    relay.drop()
    expect(ada.page.get_by_role("main").get_by_text("Connection lost.")).to_be_visible()
    table.step()
    ok(table.post("/messages", {"text": "Still there?"}, 1), 201)
    relay.restore()

    view = until_turn_of(ada, table)
    assert ada.hand() == view["hand"] != seen["hand"]
    expect(ada.messages.get_by_role("listitem")).to_have_text(["Player 1 Still there?"])
    expect(ada.page.get_by_role("main").get_by_text("Connection lost.")).to_have_count(0)
    streams = [request for request in ada.requests if endpoint("view/stream").search(request.url)]
    assert parse_qs(urlsplit(streams[-1].url).query)["after_id"] == [str(seen["last_event_id"])]


def test_a_stream_that_misses_its_heartbeats_is_replaced(visit, api, relay):
    ada = visit(relay.url)
    ada.page.clock.install()
    table = seat_at(api, ada)
    ada.say("Hello")
    expect(ada.messages).to_contain_text("Hello")

    relay.silence_streams()
    ok(table.post("/messages", {"text": "Anyone?"}, 1), 201)
    ada.page.clock.fast_forward(36_000)
    expect(ada.messages).to_contain_text("Anyone?", timeout=25_000)


def test_a_move_is_repeated_under_one_key_and_made_once(visit, api):
    ada = visit()
    ada.expect_failed_requests("(net::ERR_|503)")
    table = seat_at(api, ada)
    view = until_turn_of(ada, table)
    keys = []

    def refuse_then_lose_the_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) == 1:
            route.fulfill(status=503, body="<h1>Service Unavailable</h1>")
        elif len(keys) == 2:
            route.fetch()
            route.abort()
        else:
            route.continue_()

    ada.page.route(endpoint("moves"), refuse_then_lose_the_reply)
    ada.playable.first.click()
    with ada.page.expect_response(lambda response: endpoint("moves").search(response.url) and response.ok) as last:
        ada.button("Play").click()
    assert last.value.headers["idempotent-replayed"] == "true"
    assert keys == keys[:1] * 3
    assert table.summary()["version"] == view["version"] + 1


def test_a_join_whose_reply_is_lost_takes_one_seat(visit, api):
    ada = visit()
    ada.expect_failed_requests("net::ERR_")
    table = api.create(seats=[{"name": "Ben"}, {}, {}])
    ada.page.route(endpoint("seats"), lambda route: (route.fetch(), route.abort()), times=1)
    ada.join(table, "Ada")
    assert [seat["name"] for seat in table.summary()["seats"]] == ["Ben", "Ada", None]


def test_a_watcher_far_behind_catches_up_to_the_picture_that_a_reload_gives(visit, api, relay):
    table = api.create(seats=4, seed="catching up")
    watcher = visit(relay.url).open(f"#game={table.id}")
    watcher.expect_failed_requests("net::ERR_")
    expect(watcher.seats).to_have_count(4)
    relay.drop()
    view = table.play_until(lambda view: view["round"] == 2 and view["king_and_peasant"]["out"] and view["table"])
    relay.restore()

    def picture():
        game = watcher.page.locator(f".game[data-version='{view['version']}']")
        expect(game.locator(".seat.on-turn")).to_have_count(1)
        expect(game.get_by_role("img", name="offline")).to_have_count(4)
        return [game.locator(part).aria_snapshot() for part in (".stage", ".board")]

    followed = picture()
    watcher.page.reload()
    assert picture() == followed


def test_talk_from_before_the_newest_200_events_is_heard_after_an_outage_and_a_reload(visit, api, relay):
    table = api.create(seats=4, seed="catching up")
    watcher = visit(relay.url).open(f"#game={table.id}")
    watcher.expect_failed_requests("net::ERR_")
    expect(watcher.caption).to_contain_text("Round 1 is dealt.")
    relay.drop()
    said_at = ok(table.post("/messages", {"text": "Long ago"}, 1), 201)["last_event_id"]
    view = table.play_until(lambda view: view["last_event_id"] > said_at + 200)
    relay.restore()
    for _ in range(2):
        expect(watcher.page.locator(".game")).to_have_attribute("data-version", str(view["version"]))
        expect(watcher.messages.get_by_role("listitem")).to_contain_text(["Long ago"])
        watcher.page.reload()


def cards_held(visitor):
    return [int(count) for count in visitor.page.locator(".seat .held").all_inner_texts()]


def test_a_tab_holds_each_move_on_the_screen_unless_it_is_hidden(visit, api):
    table = api.create(seats=3, seed="hidden")
    watcher = visit()
    watcher.page.clock.install()
    watcher.open(f"#game={table.id}")
    expect(watcher.seats).to_have_count(3)
    watcher.page.clock.pause_at(watcher.page.evaluate("Date.now()") / 1000 + 15)

    first, _, third = (table.step() for _ in range(3))
    # Talk jumps the queue, so once it shows, the moves before it have arrived.
    ok(table.post("/messages", {"text": "Three moves on"}, 1), 201)
    expect(watcher.messages).to_contain_text("Three moves on")
    assert cards_held(watcher) == of_seats(first, "card_count") != of_seats(third, "card_count")

    watcher.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(watcher.page.locator(".game")).to_have_attribute("data-version", str(third["version"]))
    assert cards_held(watcher) == of_seats(third, "card_count")
