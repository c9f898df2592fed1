"""Every tap does one thing, and shows it."""

import uuid
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, endpoint, seat_at, until_turn_of
from tests.support.client import of_seats, ok


def double_tap(visitor, button, gap_ms):
    """Two taps on one spot, whatever is there by the second."""
    button.hover()
    for count in (1, 2):
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        visitor.page.wait_for_timeout(gap_ms)


def said(table):
    return [event["text"] for event in table.events() if event["type"] == "message"]


@pytest.mark.parametrize("gap_ms", [0, 150])
def test_a_double_tap_seats_one_bot_and_says_one_thing(visit, api, gap_ms):
    ada = visit()
    table = api.create(seats=[{}, {}, {}, {}], shared_host=True)
    ada.join(table, "Ada")
    double_tap(ada, ada.button("Seat a bot"), gap_ms)
    double_tap(ada, ada.button("Prost!"), gap_ms)
    ada.page.get_by_label("Say something").fill("Once")
    double_tap(ada, ada.button("Say"), gap_ms)
    ada.say("Done")
    expect(ada.messages.locator("li:not(.pending)").last).to_contain_text("Done")
    assert said(table) == ["Prost!", "Once", "Done"]
    assert of_seats(table.summary(), "name") == ["Ada", "Resi", None, None]


def test_the_second_half_of_a_double_tap_does_not_close_the_sheet_that_the_first_opened(visit, api):
    ada = visit()
    seat_at(api, ada)
    double_tap(ada, ada.button("Menu"), 100)
    expect(ada.sheet).to_be_visible()
    ada.page.mouse.click(5, 400)
    expect(ada.sheet).to_be_hidden()


def test_a_double_tap_is_known_by_its_time_and_place_where_the_browser_does_not_count_taps(visit, api):
    ada = visit()
    seat_at(api, ada)
    ada.button("Menu").click()
    ada.tap_again()
    expect(ada.sheet).to_be_visible()
    ada.page.evaluate("window.clickGapMs = 150")
    ada.page.mouse.click(5, 400)
    expect(ada.sheet).to_be_hidden()


def test_a_late_answer_closes_only_the_sheet_that_asked(visit, api):
    ada = visit(screen=PHONE)
    seat_at(api, ada)
    held = ada.hold("seats/0")
    ada.button("Menu").click()
    ada.button("Step away").click()
    ada.close_sheet()
    ada.button("Talk").click()
    expect(ada.notice).to_contain_text("Still trying")
    held.pop().continue_()
    expect(ada.notice).to_be_hidden()
    expect(ada.sheet.get_by_label("Say something")).to_be_visible()


def test_every_write_has_a_key_and_a_version_where_it_takes_one(visit):
    ada = visit().open()
    ada.expect_failed_requests("409")
    ada.open_table("King and Peasant", "Ada", {"Seats": "5", "Bots": "3"})
    ada.from_menu("Remove Resi")
    ada.from_menu("New invite")
    expect(ada.sheet).to_contain_text("Invite friends")
    ada.page.keyboard.press("Escape")
    ada.button("Start with those present").click()
    ada.say("Hello")
    ada.wait_for_turn()
    ada.cards.first.focus()
    ada.ask_for_hint()
    with ada.page.expect_response(endpoint("moves")):
        ada.page.keyboard.press("Enter")
    for name in ("Pause", "Step away"):
        ada.button("Menu").click()
        ada.sheet.get_by_role("button", name=name).click()
        expect(ada.sheet).to_be_hidden()
    ada.hand_over("Sepp", "To a substitute")
    ada.from_menu("End the game")
    ada.button("Rematch").click()
    expect(ada.region("Your place")).to_contain_text("No answer yet from Substitute.")

    writes = [request for request in ada.requests if request.method != "GET"]
    keys = [uuid.UUID(request.headers["idempotency-key"]) for request in writes]
    assert {key.version for key in keys} == {4}
    assert len(set(keys)) == len(keys)
    has_version = {}
    for request in writes:
        url = urlsplit(request.url)
        route = " ".join([request.method, *(part for part in url.path.split("/")[4:] if not part.isdigit())])
        has_version[route] = "version" in parse_qs(url.query) | (request.post_data_json or {})
    versioned = ["DELETE seats", "PATCH", "PATCH seats", "POST end", "POST moves", "POST seats token", "POST start"]
    plain = ["POST", "POST invite", "POST messages", "POST rematch", "POST seats"]
    assert has_version == dict.fromkeys(versioned, True) | dict.fromkeys(plain, False)


@pytest.mark.parametrize("hears_of_it", [True, False])
def test_an_old_remove_dialog_spares_the_seats_new_holder(visit, api, hears_of_it):
    ada = visit()
    ada.expect_failed_requests("409")
    table = api.create(seats=[{}, {"name": "Ben"}, {}], shared_host=True)
    if not hears_of_it:
        ada.page.route(endpoint("view/stream"), lambda route: None)
    ada.join(table, "Ada")
    ada.button("Menu").click()
    ada.button("Remove Ben").click()
    ok(table.delete("/seats/1", 1))
    assert table.join("Cem") == 1
    expect(ada.page.locator(".seat").nth(1)).to_contain_text("Cem" if hears_of_it else "Ben")
    ada.button("Remove Ben").click()
    expect(ada.notice).to_contain_text("nothing was done")
    assert of_seats(table.summary(), "name") == ["Ada", "Cem", None]


def test_a_remove_dialog_outlasts_moves_that_it_has_not_heard_of(visit, api):
    ada = visit()
    ada.expect_failed_requests("409")
    ada.page.route(endpoint("view/stream"), lambda route: None)
    table = seat_at(api, ada, shared_host=True)
    ada.button("Menu").click()
    ada.button("Remove Player 1").click()
    table.step()
    with ada.page.expect_response(lambda response: response.request.method == "DELETE" and response.ok):
        ada.button("Remove Player 1").click()
    assert of_seats(table.summary(), "bot") == [None, "steady", None]


def test_offline_a_move_and_talk_show_that_they_wait_and_arrive_once(visit, api):
    ada = visit()
    ada.expect_failed_requests("net::ERR_")
    table = seat_at(api, ada)
    version = until_turn_of(ada, table)["version"]
    ada.page.context.set_offline(True)
    ada.playable.first.click()
    ada.button("Play").click()
    ada.say("One")
    ada.say("Two")
    expect(ada.messages.get_by_role("listitem")).to_have_text(["One sending…", "Two sending…"])
    expect(ada.button("Play")).to_have_attribute("aria-busy", "true")
    expect(ada.notice).to_have_text("No answer yet. Still trying…")

    ada.page.context.set_offline(False)
    expect(ada.messages.get_by_role("listitem")).to_have_text(["Ada One", "Ada Two"])
    expect(ada.notice).to_be_hidden()
    assert (said(table), table.summary()["version"]) == (["One", "Two"], version + 1)


def test_h_and_then_enter_plays_the_hint_and_not_the_card_in_focus(visit, api):
    ada = visit()
    table = seat_at(api, ada)
    until_turn_of(ada, table, lambda view: not view["table"] and any(view["played"]))
    hint = ok(table.get("/hint", 0))
    assert ada.hand()[-1] not in hint["cards"]
    ada.cards.last.focus()
    ada.ask_for_hint()
    with ada.page.expect_request(endpoint("moves")) as move:
        ada.page.keyboard.press("Enter")
    assert move.value.post_data_json["cards"] == hint["cards"]


def test_a_draft_outlives_its_sheet_and_a_reload(visit, api):
    ada = visit(screen=PHONE)
    table = seat_at(api, ada)
    draft = ada.sheet.get_by_label("Say something")
    ada.button("Talk").click()
    draft.fill("I was going to say")
    ada.button("Close").click()
    ada.page.reload()
    ada.button("Talk").click()
    expect(draft).to_have_value("I was going to say")
    with ada.page.expect_response(endpoint("messages")):
        draft.press("Enter")
    expect(draft).to_have_value("")
    assert said(table) == ["I was going to say"]


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_unsent_messages_outlive_a_reload_and_arrive_once_and_in_order(visit, api, lost):
    ada = visit()
    ada.expect_failed_requests("net::ERR_")
    table = seat_at(api, ada)
    is_cut = True

    def lose(route):
        if not is_cut:
            return route.continue_()
        if lost == "reply":
            route.fetch()
        return route.abort()

    ada.page.route(endpoint("messages"), lose)
    with ada.page.expect_event("requestfailed"):
        ada.say("One")
    ada.button("Prost!").click()
    expect(ada.messages.locator(".pending")).to_have_text(["One sending…", "Prost! sending…"])
    ada.page.reload()
    expect(ada.messages.locator(".pending")).to_have_text(["One sending…", "Prost! sending…"])
    assert said(table) == (["One"] if lost == "reply" else [])

    is_cut = False  # `unroute` would take a request away from a handler that is still fetching it.
    expect(ada.messages.get_by_role("listitem")).to_have_text(["Ada One", "Ada Prost!"])
    ada.page.reload()
    ada.say("Done")
    expect(ada.messages.get_by_role("listitem")).to_have_text(["Ada One", "Ada Prost!", "Ada Done"])


def test_a_message_keeps_its_key_however_long_its_replies_are_lost(visit, api):
    ada = visit()
    ada.page.clock.install()
    ada.expect_failed_requests("net::ERR_")
    table = seat_at(api, ada)
    attempts = []
    ada.page.route(endpoint("messages"), lambda route: (attempts.append(route.fetch()), route.abort()), times=10)
    ada.say("Once")
    draft = ada.page.get_by_label("Say something")
    while len(attempts) < 10 and not draft.input_value():
        ada.page.clock.run_for(2000)
    expect(draft).to_have_value("")
    ada.say("Done")
    expect(ada.messages.get_by_role("listitem")).to_have_text(["Ada Once", "Ada Done"])
    assert said(table) == ["Once", "Done"]


def test_a_refused_message_goes_back_into_the_draft_and_is_not_sent_again(visit, api):
    ada = visit()
    ada.expect_failed_requests("429")
    table = seat_at(api, ada)
    ada.page.route(endpoint("messages"), lambda route: route.fulfill(status=429, json={"detail": "Hush."}), times=1)
    ada.say("Too much")
    expect(ada.notice).to_have_text("Hush.")
    ada.page.reload()
    expect(ada.page.get_by_label("Say something")).to_have_value("Too much")
    ada.say("Done")
    expect(ada.messages).to_contain_text("Ada Done")
    assert said(table) == ["Done"]


def test_the_next_person_in_a_tab_does_not_say_what_the_last_left_unsent(visit, api):
    ada = visit()
    ada.expect_failed_requests("net::ERR_")
    table = api.create(seats=[{}, {}, {}])
    ada.join(table, "Ada")
    is_cut = True
    ada.page.route(endpoint("messages"), lambda route: route.abort() if is_cut else route.continue_())
    ada.say("Mine")
    ada.button("Menu").click()
    ada.button("Use this tab for somebody else").click()
    expect(ada.button("Take a seat")).to_be_visible()
    is_cut = False
    ada.take_seat("Ben").say("Done")
    expect(ada.messages).to_contain_text("Ben Done")
    assert said(table) == ["Done"]


def test_a_change_of_ones_own_shows_at_once_in_a_tab_that_has_fallen_behind(visit, api):
    ada = visit()
    ada.page.clock.install()
    table = seat_at(api, ada, shared_host=True)
    expect(ada.cards.first).to_be_visible()
    ada.stop_time()
    for _ in range(8):
        version = table.step()["version"]
    ok(table.post("/messages", {"text": "All sent"}, 1), 201)
    expect(ada.messages).to_contain_text("All sent")
    assert int(ada.page.locator(".game").get_attribute("data-version")) < version
    ada.button("Menu").click()
    ada.button("Pause").click()
    expect(ada.region("Your place")).to_contain_text("Ada pauses the game.")


def test_the_hints_key_works_after_a_sheet_but_not_while_writing(visit, api):
    ada = visit()
    until_turn_of(ada, seat_at(api, ada))
    ada.page.get_by_label("Say something").press_sequentially("hop")
    expect(ada.page.get_by_label("Say something")).to_have_value("hop")
    ada.button("History").click()
    ada.page.keyboard.press("Escape")
    ada.page.keyboard.press("h")
    expect(ada.caption).to_contain_text("Hint:")
    assert len([request for request in ada.requests if endpoint("hint").search(request.url)]) == 1
