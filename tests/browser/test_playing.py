import re
from itertools import permutations

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import endpoint, seat_at, until_turn_of
from tests.support.client import KARNOEFFEL, in_phase, ok, play

MARKUP = '<img src=x onerror="alert(1)"><b>&amp;</b>'


def test_a_refusal_shows_the_services_reason(visit, api):
    ada = visit()
    ada.expect_failed_requests("409")
    table = seat_at(api, ada)
    view = until_turn_of(ada, table, lambda view: view["table"] and view["table"][-1]["cards"][0][0] in "9JQK")
    too_low = view["hand"][0]
    expect(ada.card(too_low)).to_have_accessible_name(re.compile("not playable"))
    ada.card(too_low).click()
    expect(ada.button("Play")).to_be_disabled()
    ada.button("Play").click(force=True)

    problem = table.move(0, {"type": "play", "cards": [too_low]}).json()
    assert problem["code"] == "rank_too_low"
    expect(ada.notice).to_have_text(problem["detail"])
    assert ada.hand() == view["hand"]


def test_a_refusal_is_in_the_pages_language_and_not_the_browsers(visit):
    ada = visit(locale="de-DE").open()
    ada.expect_failed_requests("404")
    ada.page.get_by_label("Sprache").select_option("English")
    with ada.page.expect_response(endpoint("view")) as answer:
        ada.open(f"#game={'0' * 32}")
    assert answer.value.request.header_value("accept-language").startswith("de")
    english = ada.page.request.get(answer.value.url.split("?")[0], headers={"Accept-Language": "en"}).json()["detail"]
    expect(ada.page.get_by_role("status")).to_have_text(english)


def test_the_player_chooses_which_cards_of_a_set_to_play(visit, api):
    ada = visit()
    table = seat_at(api, ada)
    view = until_turn_of(ada, table, lambda view: any(view["played"]) and not view["table"])
    pair = next(move["cards"] for move in view["legal_moves"] if len(move["cards"]) == 2)
    ada.play(pair[1:])
    expect(ada.card(pair[1])).to_have_count(0)
    assert table.view()["played"][0][-1] == pair[1]
    assert pair[0] in ada.hand()


@pytest.mark.parametrize("pair", list(permutations(["7C", "7D", "7H"], 2)), ids="-".join)
def test_tapping_both_cards_of_a_pair_picks_up_that_pair(visit, api, pair):
    ada = visit()
    table = seat_at(api, ada, deals=[[["7C", "7D", "7H"], ["2H", "2S", "7S"], ["2C", "2D"]]])
    ok(table.move(2, play("2C", "2D")))
    until_turn_of(ada, table)
    ada.card(pair[0]).click()
    expect(ada.picked_up).to_have_count(2)
    ada.card(pair[1]).click()
    ada.press("Play two 7s")
    assert table.view()["table"][-1] == {"seat": 0, "cards": sorted(pair)}


def test_a_game_can_be_started_and_played_by_keyboard_alone(visit):
    ada = visit().open()
    keys = ada.page.keyboard
    start = ada.region("Karnöffel").get_by_role("button", name="Play against bots")
    expect(start).to_be_visible()
    keys.press("Tab")
    keys.type("Ada")
    for _ in range(7):
        keys.press("Tab")
    expect(start).to_be_focused()
    keys.press("Enter")

    expect(ada.cards.first).to_be_focused()
    first, second, *rest = ada.hand()
    keys.press("ArrowRight")
    keys.press("Space")
    expect(ada.picked_up).to_have_attribute("data-card", second)
    keys.press("Enter")

    expect(ada.playable).to_have_count(4)
    assert ada.hand() == [first, *rest]
    expect(ada.cards.first).to_be_focused()
    ada.ask_for_hint()
    expect(ada.caption).to_contain_text("Hint: play")
    keys.press("Tab")
    keys.press("Tab")
    expect(ada.button("Play")).to_be_focused()
    keys.press("Enter")
    expect(ada.cards).to_have_count(3)


def test_markup_in_names_and_talk_stays_text(visit, api):
    ada = visit()
    table = seat_at(api, ada, name=MARKUP)
    ada.say(MARKUP)
    ok(table.post("/messages", {"text": "<script>alert(2)</script>"}, 1), 201)
    expect(ada.messages).to_contain_text(f"{MARKUP} {MARKUP}")
    expect(ada.messages).to_contain_text("Player 1 <script>alert(2)</script>")
    expect(ada.page.locator("body img[src=x], body script")).to_have_count(0)


def test_the_clock_is_shown_and_a_move_that_it_made_says_so(visit, api):
    ada = visit()
    table = seat_at(api, ada, KARNOEFFEL, others=3, turn_seconds=2)
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"0:0[012]"))
    expect(ada.caption).to_contain_text("Out of time, Ada plays")
    ok(table.post("/end", who="host"))


def test_a_waive_that_the_clock_made_is_shown(visit, api):
    table = api.create(seed="table")
    table.play_until(in_phase("duel_offer"))
    watcher = visit().open(f"#game={table.id}")
    expect(watcher.region("Duel")).to_be_visible()
    table.change(turn_seconds=1)
    expect(watcher.caption).to_contain_text(re.compile("Out of time, .* waives the duel"))
    expect(watcher.region("Duel")).to_contain_text("Not today.")
    ok(table.post("/end", who="host"))
