"""The move that is made is the one on the button, and only when the player presses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_house_rules import DAIFUGO, longest_lead_or_pass
from tests.browser.visitor import Visitor, endpoint, held_request, seat_at, until_turn_of
from tests.support.client import KARNOEFFEL, in_phase, ok, play

HAND = ["7C", "7D", "8C", "8D", "KC", "KD", "KH"]
on_both_pages = pytest.mark.parametrize(
    "prepare", [lambda visitor: visitor, Visitor.without_game_folders], ids=["own folder", "fallback"]
)


def facing(api, visitor, *cards):
    """The visitor holds HAND, among others, and is to beat these cards, which have the 2 of clubs among them."""
    others = [card for card in ("2C", "2D", "2H", "2S") if card not in cards]
    table = seat_at(api, visitor, deals=[[HAND, others, list(cards)]])
    ok(table.move(2, play(*cards)))
    until_turn_of(visitor, table)
    return table


def enter_on(visitor, control):
    control.focus()
    visitor.page.keyboard.press("Enter")


def at_the_summary(api, visitor, ruleset, after_it, **fields):
    """Time stands still on the first round's summary. Behind it play has gone on until `after_it`."""
    twin = api.create(ruleset, 4, seed="table", **fields)
    steps = twin.play_until(lambda view: view["last_round"])["version"] - twin.created["version"]
    visitor.page.clock.install()
    table = seat_at(api, visitor, ruleset, others=3, **fields)
    visitor.page.goto("about:blank")
    for _ in range(steps - 1):
        table.step()
    visitor.open(f"#game={table.id}")
    expect(visitor.seats).to_have_count(4)
    visitor.stop_time()
    table.step()
    table.play_until(after_it)
    run_until(visitor, visitor.region("Round summary"))
    return table


def run_until(visitor, sign):
    while not sign.count():
        visitor.page.clock.run_for(200)


@on_both_pages
def test_enter_plays_the_raised_cards_and_not_the_card_in_focus(visit, api, prepare):
    ada = prepare(visit())
    facing(api, ada, "2C", "2D")
    ada.card("7C").click()
    expect(ada.picked_up).to_have_count(2)
    enter_on(ada, ada.card("8C"))
    assert ada.moves_sent() == ["play 7C 7D"]


def test_enter_plays_the_raised_card_in_karnoeffel(visit, api):
    ada = visit()
    until_turn_of(ada, seat_at(api, ada, KARNOEFFEL, others=3))
    raised = ada.hand()[1]
    ada.card(raised).click()
    enter_on(ada, ada.cards.last)
    assert ada.moves_sent() == [f"play {raised}"]


def test_a_card_that_was_put_back_stays_in_the_hand(visit, api):
    ada = visit()
    facing(api, ada, "2C", "2D")
    for code in ("KC", "KD", "KH", "KH"):
        ada.card(code).click()
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == ["play KC KD"]


def test_a_king_gives_the_raised_cards_and_no_fewer(visit, api):
    ada = visit()
    hand = [rank + suit for rank in "3A2" for suit in "CDHS"] + ["KC"]
    table = seat_at(api, ada, others=3, options=DAIFUGO | {"revolution": False}, deals=[[hand, [], [], []]])
    table.play_until(in_phase("exchange"), longest_lead_or_pass)
    first, second, *_, best = until_turn_of(ada, table)["hand"]
    ada.card(first).click()
    enter_on(ada, ada.card(best))
    assert ada.moves_sent() == []
    ada.card(second).click()
    enter_on(ada, ada.card(best))
    assert ada.moves_sent() == [f"give {first} {second}"]


@on_both_pages
def test_enter_plays_nothing_while_nothing_is_raised(visit, api, prepare):
    ada = prepare(visit())
    facing(api, ada, "2C", "2D")
    for _ in range(2):
        enter_on(ada, ada.card("7C"))
    assert ada.moves_sent() == []
    expect(ada.notice).to_have_text("Pick up a card with Space first.")


def test_a_screen_reader_hears_of_the_cards_that_come_up_with_the_one_picked(visit, api):
    ada = visit()
    facing(api, ada, "2C", "2D")
    ada.card("7C").press("Space")
    expect(ada.voice).to_contain_text("Picked up: 7 of clubs and 7 of diamonds.")


def test_the_summary_stays_while_continue_has_the_focus(visit, api):
    ada = visit()
    at_the_summary(api, ada, KARNOEFFEL, lambda view: view["turn"] == 0)
    ada.button("Continue").focus()
    run_until(ada, ada.page.locator(".your-turn"))
    ada.page.clock.run_for(60_000)
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == []
    expect(ada.notice).to_be_hidden()
    expect(ada.region("Round summary")).to_be_hidden()
    expect(ada.playable.first).to_be_focused()


def test_a_key_that_is_too_late_for_the_summary_leads_no_card(visit, api):
    ada = visit()
    at_the_summary(api, ada, KARNOEFFEL, lambda view: view["turn"] == 0)
    run_until(ada, ada.page.locator(".your-turn .slot:focus"))
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == []


def test_a_key_that_is_too_late_for_a_revolution_plays_nothing_that_was_raised_before_it(visit, api):
    ada = visit()
    table = seat_at(api, ada, options={"revolution": True}, deals=[[["AC"], [], ["2C", "2D", "2H", "2S"]]])
    ada.card("AC").click()
    ok(table.move(2, play("2C", "2D", "2H", "2S")))
    expect(ada.region("Revolution!")).to_be_focused()
    until_turn_of(ada, table)
    expect(ada.page.locator(".slot:focus")).to_be_visible()
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == []


def in_a_duel(api, visitor, phase):
    """The visitor comes to the table as the one who is to speak."""
    table = api.create(seed="table")
    seat = table.play_until(in_phase(phase))["turn"]
    visitor.open(f"#game={table.id}&seat={table.tokens[seat]}").wait_for_turn()
    return table


@on_both_pages
def test_the_focus_never_comes_by_itself_to_a_button_that_moves(visit, api, prepare):
    ada = prepare(visit())
    in_a_duel(api, ada, "duel_offer")
    ada.page.keyboard.press("Enter")
    ada.page.keyboard.press("Space")
    assert ada.moves_sent() == []
    expect(ada.page.get_by_role("group", name="Your moves")).to_be_focused()
    while not ada.page.locator(".choice:focus", has_text="Waive").count():
        ada.page.keyboard.press("Tab")
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == ["waive"]


def test_enter_on_a_button_is_that_buttons_move_whatever_the_hint(visit, api):
    ada = visit()
    facing(api, ada, "2C", "2D")
    ada.button("Pass").focus()
    ada.page.keyboard.press("h")
    expect(ada.caption).to_contain_text("Hint: play")
    expect(ada.playable.first).to_be_focused()
    enter_on(ada, ada.button("Pass"))
    assert ada.moves_sent() == ["pass"]


def test_a_hint_to_pass_marks_its_button_and_ends_when_the_player_moves_to_a_card(visit, api):
    ada = visit()
    table = seat_at(api, ada)
    until_turn_of(ada, table, lambda _: table.view(0)["legal_moves"][0]["type"] == "pass")
    enter_on(ada, ada.button("Hint"))
    expect(ada.caption).to_contain_text("Hint: pass.")
    ada.page.keyboard.press("Shift+Tab")
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == []
    ada.ask_for_hint()
    expect(ada.button("Pass")).to_have_attribute("aria-keyshortcuts", "Enter P")
    ada.page.keyboard.press("Enter")
    assert ada.moves_sent() == ["pass"]


@pytest.mark.parametrize("then_raises", [[], ["KC", "KD"]], ids=["waits", "picks other cards"])
def test_a_late_hint_is_not_played_unseen_and_displaces_no_cards(visit, api, then_raises):
    ada = visit()
    table = facing(api, ada, "2C", "2D")
    hint = ok(table.get("/hint", 0))["cards"]
    assert hint and hint != then_raises
    held = ada.hold("hint")
    ada.card("8C").press("h")
    ada.page.keyboard.press("Enter")
    for code in then_raises:
        ada.card(code).click()
    held_request(ada, held).continue_()
    expect(ada.page.locator("[aria-busy]")).to_have_count(0)
    expect(ada.notice).to_be_hidden()
    assert ada.moves_sent() == []
    ada.press("Play")
    assert ada.moves_sent() == [" ".join(["play", *(then_raises or hint)])]


@on_both_pages
def test_offline_the_cards_that_are_on_their_way_stay_raised(visit, api, prepare):
    ada = prepare(visit())
    ada.expect_failed_requests("net::ERR_")
    table = facing(api, ada, "2C", "2D")
    ada.page.context.set_offline(True)
    ada.card("7C").click()
    ada.button("Play").click()
    ada.card("8C").click()
    assert ada.picked_up.evaluate_all("cards => cards.map((card) => card.dataset.card)") == ["7C", "7D"]
    expect(ada.notice).to_have_text("Your move is on its way, and cannot be changed.")
    expect(ada.button("Pass")).to_be_disabled()
    ada.page.keyboard.press("p")
    ada.page.context.set_offline(False)
    expect(ada.card("7C")).to_have_count(0)
    assert (ada.moves_sent(), table.view()["played"][0]) == (["play 7C 7D"], ["7C", "7D"])


def test_no_card_stands_raised_while_a_pass_is_on_its_way(visit, api):
    ada = visit()
    facing(api, ada, "2C", "2D")
    ada.hold("moves")
    ada.card("7C").click()
    ada.button("Pass").click()
    assert ada.picked_up.count() == 0


def test_a_move_is_not_tried_again_after_the_player_has_left_the_screen(visit, api):
    ada = visit()
    ada.page.clock.install()
    ada.expect_failed_requests("net::ERR_")
    table = facing(api, ada, "2C", "2D")
    held = ada.hold("moves")
    ada.card("7C").click()
    ada.button("Play").click()
    first_attempt = held_request(ada, held)
    ada.open("#")
    expect(ada.region("Karnöffel")).to_be_visible()
    ada.open(f"#game={table.id}").card("8C").click()
    with ada.page.expect_event("requestfailed", lambda request: endpoint("moves").search(request.url)):
        first_attempt.abort()
    ada.page.clock.run_for(10_000)
    ada.moves_sent()
    assert len([request for request in ada.requests if endpoint("moves").search(request.url)]) == 1
    ada.press("Play two 8s")


@pytest.mark.parametrize("key", ["Enter", "p"])
def test_a_key_that_is_held_down_passes_once(visit, api, key):
    ada = visit()
    table = facing(api, ada, "2C", "2D")
    ada.button("Pass").focus()
    with ada.page.expect_response(endpoint("moves")):
        ada.page.keyboard.down(key)
    until_turn_of(ada, table)
    expect(ada.page.locator("[aria-busy]")).to_have_count(0)
    ada.page.keyboard.down(key)
    assert ada.moves_sent() == ["pass"]


def test_the_second_half_of_a_double_tap_does_not_make_the_next_turns_move(visit, api):
    ada = visit().without_game_folders()
    table = facing(api, ada, "2C", "2D")
    ada.press("Pass")
    until_turn_of(ada, table, lambda view: view["table"])
    ada.button("Pass").hover()
    ada.tap_again()
    assert ada.moves_sent() == ["pass"]


@pytest.mark.parametrize("left_on", ["Say", "Prost!", "History"])
def test_words_that_miss_the_field_make_no_move(visit, api, left_on):
    ada = visit()
    facing(api, ada, "2C", "2D")
    ada.button(left_on).focus()
    ada.page.keyboard.type("oops")
    assert ada.moves_sent() == []


def test_p_does_nothing_in_a_game_without_a_pass(visit, api):
    ada = visit()
    until_turn_of(ada, seat_at(api, ada, KARNOEFFEL, others=3))
    ada.cards.first.press("p")
    assert ada.moves_sent() == []
