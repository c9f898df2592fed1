"""No button or sentence promises what the table will not do, or tells of what did not happen."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import seat_at, until_turn_of
from tests.support.client import KARNOEFFEL, in_phase, ok, play


def test_between_rounds_no_last_round_is_promised(visit, api):
    ada = visit()
    table = seat_at(api, ada, shared_host=True, options={"rounds": 0})
    ada.button("Menu").click()
    ada.button("Last round").click()
    expect(ada.sheet).to_contain_text("This round is played out")
    table.play_until(in_phase("duel_offer"))
    ada.expect_failed_requests("409")
    ada.sheet.get_by_role("button", name="Last round").click()
    expect(ada.notice).to_contain_text("nothing was done")
    assert table.summary()["status"] == "playing"

    expect(ada.region("Duel")).to_be_visible()
    ada.button("Menu").click()
    expect(ada.button("Last round")).to_have_count(0)
    ada.button("Stop here").click()
    expect(ada.sheet).to_contain_text("Round 1 was the last. The game ends at once")
    ada.sheet.get_by_role("button", name="Stop here").click()
    expect(ada.region("Result")).to_contain_text("won the game!")


@pytest.mark.parametrize(
    ("how", "told"), [("removed", "You were removed from the table."), ("away", "The game began without you")]
)
def test_one_who_reopens_a_table_that_began_without_them_reads_the_true_reason(visit, api, how, told):
    ada = visit()
    ada.expect_failed_requests("401")
    table = api.create(seats=[{}, {"name": "Ben"}, {"name": "Cem"}, {"name": "Dora"}, {}])
    ada.join(table, "Ada").page.goto("about:blank")
    ok(table.delete("/seats/0", "host") if how == "removed" else table.patch("/seats/0", {"away": True}, "host"))
    ok(table.post("/start", who="host"))
    ok(table.delete("/seats/0", 1))  # It is Ben's now.
    expect(ada.open(f"#game={table.id}").region("Your place")).to_contain_text(told)


def test_a_pause_names_the_creator_who_began_it_also_after_a_reload(visit):
    ada, watcher = visit().open(), visit()
    ada.expect_failed_requests("409")
    game = ada.open_table("Karnöffel", "Ada", {"Bots": "3"}, ticks=["Public"])
    ada.button("Menu").click()
    ada.button("Pause").click()
    expect(ada.page.locator(".standing")).to_contain_text("Ada pauses the game.")
    expect(watcher.open(f"#game={game}").page.locator(".standing")).to_have_text("Ada pauses the game.")


def test_one_who_has_just_sat_down_is_no_watcher(visit, api):
    table = api.create(seats=[{}, {}, {}])
    visit().open(f"#game={table.id}").page.get_by_text("opens, with three seats.").first.wait_for()
    ada = visit().open(f"#game={table.id}&invite={table.created['invite']}")
    expect(ada.caption).to_contain_text("opens, with three seats.")
    assert ok(table.get("/presence"))["watchers"] == 2
    ada.take_seat("Ada").button("Menu").click()
    expect(ada.sheet).to_contain_text("One person is watching.", timeout=9000)


def test_the_king_is_told_to_whom_he_gives_and_why(visit, api):
    table = api.create(seed="table", options={"king_chooses": True, "duels": False})
    titles = table.play_until(in_phase("exchange"))["king_and_peasant"]
    king = visit().open(f"#game={table.id}&seat={table.tokens[titles['king']]}")
    name = table.summary()["seats"][titles["peasant"]]["name"]
    expect(king.caption).to_contain_text(f"Give 2 cards to {name}, in return for the Peasant’s tribute.")


def lights_up(visitor, *cards):
    for code in visitor.picked_up.evaluate_all("all => all.map((card) => card.dataset.card)"):
        if visitor.card(code).get_attribute("aria-pressed") == "true":
            visitor.card(code).click()
    for code in cards:
        visitor.card(code).click()
    expect(visitor.picked_up).to_have_count(len(cards))
    return visitor.button("Play").is_enabled()


def test_play_lights_up_only_for_what_the_service_takes(visit, api):
    ada = visit()
    deals = [[["2C", "2D", "2H", "3C", "9C", "9D", "9H"], ["2S", "5C", "5D"], ["9S"]]]
    table = seat_at(api, ada, deals=deals, options={"opening": "any_twos", "count": "same"})
    until_turn_of(ada, table)
    opening = {("2D",): False, ("2D", "2H"): False, ("9C",): False, ("2C",): True, ("2C", "2H"): True}
    assert {cards: lights_up(ada, *cards) for cards in opening} == opening
    ada.press("Play")
    ok(table.move(1, play("5C", "5D"))), ok(table.move(2, "pass"))
    until_turn_of(ada, table)
    answers = {("2D",): False, ("9C", "9D", "9H"): False, ("9D", "9H"): True}
    assert {cards: lights_up(ada, *cards) for cards in answers} == answers
    ada.press("Play")


@pytest.mark.parametrize("page", ["own", "fallback"])
def test_play_stays_dark_for_a_devil_that_may_not_be_led(visit, api, page):
    ada = visit().without_game_folders() if page == "fallback" else visit()
    deals = [[["2H", "7H"], ["KS"], ["9C"], ["10D"]]]
    until_turn_of(ada, seat_at(api, ada, KARNOEFFEL, others=3, deals=deals, options={"devil_first_lead": False}))
    assert [lights_up(ada, card) for card in ("7H", "2H")] == [False, True]


@pytest.mark.parametrize(("locale", "label"), [("en-GB", "Your message"), ("de-DE", "Deine Nachricht")])
def test_a_refused_field_is_called_as_the_form_calls_it(visit, api, locale, label):
    ada = visit(locale=locale)
    ada.expect_failed_requests("422")
    table = seat_at(api, ada)
    [error] = table.post(f"/messages?lang={locale}", {"text": "Ring\a"}, 1).json()["errors"]
    ada.say("Ring\a")
    expect(ada.notice).to_have_text(f"{label}: {error['message']}")
