"""King and Peasant at the page, by other rules than the defaults."""

import re

import pytest
from playwright.sync_api import expect

from stammtisch.rulesets.king_and_peasant.rules.options import PRESETS
from tests.browser.visitor import PHONE, seat_at, until_turn_of
from tests.support.client import in_phase, ok

DAIFUGO = PRESETS[-1].options
THREES = ["3C", "3D", "3H", "3S"]


def longest_lead_or_pass(view, favourite=0):
    """Nobody but the favourite beats anything."""
    leads = view["turn"] == favourite or not view["table"]
    return max(view["legal_moves"], key=lambda move: len(move["cards"])) if leads else "pass"


@pytest.mark.parametrize(
    ("options", "hand", "prompt"),
    [
        ({}, ["2C", "2H"], "Open with every 2 you hold."),
        ({}, ["2C"], "Open with the 2 of clubs."),
        ({"opening": "any_twos"}, ["2C", "2H"], "Open with the 2 of clubs, and any other 2s."),
        ({"twos_high": True}, ["2C", "2H", "3C"], "Open with the 3 of clubs."),
    ],
)
def test_the_opening_prompt_says_what_must_be_played(visit, api, options, hand, prompt):
    ada = visit()
    rest = [rank + suit for rank in "23" for suit in "CDHS" if rank + suit not in hand]
    seat_at(api, ada, options=options, deals=[[hand, rest]])
    expect(ada.page.locator(".prompt")).to_have_text(f"Your turn. {prompt}")


def test_the_rules_sheet_has_the_tables_own_numbers(visit, api):
    ada = visit()
    options = {"rounds": 0, "drop_in": True, "exchange": 1, "duel_wins": 3, "duel_fold_limit": 0, "leader": "king"}
    seat_at(api, ada, options=options)
    ada.button("Rules").click()
    for rule in ("calls the last round", "latecomer", "lowest card and", "win 3 hands", "nobody may", "King opens"):
        expect(ada.sheet.locator(".prose li").filter(has_text=rule)).to_have_count(1)
    expect(ada.sheet).not_to_contain_text("both take a sip")


def test_the_hand_prompts_and_rules_follow_twos_high_and_a_revolution(visit, api):
    ada = visit(screen=PHONE)
    deals = [[[*THREES, "2C", "4C"], ["5C"], [], []]]
    table = seat_at(api, ada, others=3, options=DAIFUGO, deals=deals)
    view = until_turn_of(ada, table)
    assert ada.hand() == view["hand"] and view["hand"][-1].startswith("2")
    expect(ada.caption).to_contain_text("Open with every 3 you hold.")

    ada.play(THREES)
    expect(ada.region("Revolution!")).to_contain_text("3s are highest.")
    expect(ada.region("Revolution!")).to_be_hidden()
    marker = ada.page.locator(".stage .revolution")
    expect(marker).to_have_text("Revolution 3s are highest")
    expect(ada.caption).to_contain_text("Lead what you like.")
    ada.button("Rules").click()
    expect(ada.sheet).to_contain_text("3 up to ace, and then 2")
    expect(ada.sheet).to_contain_text("exactly as many cards")
    expect(ada.sheet).not_to_contain_text("2 of clubs")
    expect(ada.sheet.get_by_role("heading", name="The duel")).to_have_count(0)

    ada.page.reload()
    expect(marker).to_be_visible()
    table.play_until(lambda view: view["round"] == 2)
    ada.page.reload()
    expect(ada.page.locator(".heading")).to_contain_text("Round 2")
    expect(marker).to_have_count(0)


def test_a_king_picks_the_cards_to_give(visit, api):
    ada = visit(screen=PHONE)
    # Each of these sets is led to a clean table, or cannot be beaten: Ada is King.
    hand = [rank + suit for rank in "3A2" for suit in "CDHS"] + ["KC"]
    options = DAIFUGO | {"revolution": False}
    table = seat_at(api, ada, others=3, options=options, deals=[[hand, [], [], []]])
    table.play_until(in_phase("exchange"), longest_lead_or_pass)
    view = until_turn_of(ada, table)
    expect(ada.caption).to_contain_text("Give 2 cards to Player 3,")
    expect(ada.page.locator(".stage").get_by_role("img", name="Vice King")).to_be_visible()
    assert ada.hand() == view["hand"] and len(view["hand"]) == 15

    first, second, last = view["hand"][0], view["hand"][7], view["hand"][-1]
    ada.card(first).click()
    expect(ada.button("Give")).to_have_attribute("aria-disabled", "true")
    ada.card(second).click()
    ada.card(last).click()
    ada.press("Give")
    announced = ada.region("The exchange").get_by_role("listitem").filter(has_text="You gave").get_by_role("img")
    expect(announced).to_have_count(2)
    after = table.view(0)
    assert after["king_and_peasant"]["exchange"]["gave"] == [second, last]
    expect(ada.page.locator(".game")).to_have_attribute("data-version", str(after["version"]))
    assert ada.hand() == after["hand"]


def test_a_hint_in_a_duel_is_in_the_pages_language(visit, api):
    table = api.create(seed="table")
    peasant = table.play_until(in_phase("duel_offer"))["turn"]
    player = visit(locale="de-DE").open(f"#game={table.id}&seat={table.tokens[peasant]}")
    player.button("Tipp").click()
    expect(player.caption).to_contain_text(re.compile("Tipp: (fordere den König heraus|verzichte)"))


def test_a_seat_that_changes_hands_keeps_no_title_and_no_place(visit, api):
    table = api.create(seats=4, seed="table", options={"drop_in": True, "rounds": 0})
    watcher = visit().open(f"#game={table.id}")
    king = table.play_until(lambda view: view["king_and_peasant"]["out"])["king_and_peasant"]["out"][0]
    expect(watcher.seats.nth(king)).to_contain_text("Out 1st")
    table.play_until(in_phase("duel_offer"))
    expect(watcher.region("Duel")).to_be_visible()

    ok(table.delete(f"/seats/{king}", king))
    expect(watcher.region("Duel")).to_contain_text("The titles lapse.")
    assert [table.join(f"Guest {number}") for number in range(9)] == [king, *range(4, 12)]
    expect(watcher.seats).to_have_count(12)
    expect(watcher.seats.nth(king)).to_contain_text("Guest 0")
    expect(watcher.seats.nth(king)).not_to_contain_text("Out 1st")
    expect(watcher.page.locator(".title")).to_have_count(0)
    expect(watcher.page.locator(".board tbody tr").last.get_by_role("cell")).to_have_text(["0", "0", "0"])


def test_at_the_end_the_crown_is_the_winners_and_not_the_last_kings(visit, api):
    # Whoever holds these goes out without losing the lead. Ada is King twice, and then Cem.
    sure = [rank + suit for rank in "2AKQ" for suit in "CDHS"] + ["JC"]
    deals = [[[*sure, "JD"]], [sure], [[], [], [*sure, "JD"]]]
    table = api.create(seed="table", options={"rounds": 3, "duels": False, "exchange": 0}, deals=deals)
    view = table.play_until(choose=lambda view: longest_lead_or_pass(view, 2 if view["round"] == 3 else 0))
    assert (view["winners"], view["king_and_peasant"]["king"]) == ([0], 2)

    watcher = visit().open(f"#game={table.id}")
    expect(watcher.region("Result").get_by_role("row").filter(has=watcher.page.locator(".title"))).to_have_text(
        re.compile("^Ada")
    )
    expect(watcher.seats.filter(has=watcher.page.locator(".title"))).to_have_text(re.compile("Ada"))
    expect(watcher.page.get_by_role("img", name="King", exact=True)).to_have_count(0)
