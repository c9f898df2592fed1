"""King and Peasant at the page, by other rules than the defaults."""

from playwright.sync_api import expect

from stammtisch.rules.king_and_peasant.options import PRESETS
from tests.browser.visitor import PHONE, seat_at, until_turn_of

DAIFUGO = PRESETS[-1].options
THREES = ["3C", "3D", "3H", "3S"]


def test_the_hand_prompts_and_rules_follow_twos_high_and_a_revolution(visit, api):
    ada = visit(screen=PHONE)
    deals = [[[*THREES, "2C", "4C"], ["5C"], [], []]]
    table = seat_at(api, ada, others=3, options=DAIFUGO, deals=deals)
    view = until_turn_of(ada, table)
    assert ada.hand() == view["hand"] and view["hand"][-1].startswith("2")
    expect(ada.caption).to_contain_text("Open with every 3 you hold.")

    ada.play(THREES)
    expect(ada.page.locator(".heading")).to_contain_text("Revolution")
    expect(ada.caption).to_contain_text("Lead what you like.")
    ada.button("Rules").click()
    expect(ada.sheet).to_contain_text("3 up to ace, and then 2")
    expect(ada.sheet).to_contain_text("exactly as many cards")
    expect(ada.sheet).not_to_contain_text("2 of clubs")
    expect(ada.sheet.get_by_role("heading", name="The duel")).to_have_count(0)


def test_a_king_picks_the_cards_to_give(visit, api):
    ada = visit(screen=PHONE)
    # Each of these sets is led to a clean table, or cannot be beaten: Ada is King.
    hand = [rank + suit for rank in "3A2" for suit in "CDHS"] + ["KC"]
    options = DAIFUGO | {"revolution": False}
    table = seat_at(api, ada, others=3, options=options, deals=[[hand, [], [], []]])

    def choose(view):
        leads = view["turn"] == 0 or not view["table"]
        return max(view["legal_moves"], key=lambda move: len(move["cards"])) if leads else "pass"

    table.play_until(lambda view: view["phase"] == "exchange", choose)
    view = until_turn_of(ada, table)
    expect(ada.caption).to_contain_text("Pick 2 cards to give.")
    expect(ada.page.locator(".stage").get_by_role("img", name="Vice King")).to_be_visible()
    assert ada.hand() == view["hand"] and len(view["hand"]) == 15

    first, second, last = view["hand"][0], view["hand"][7], view["hand"][-1]
    ada.card(first).click()
    expect(ada.button("Give")).to_have_attribute("aria-disabled", "true")
    ada.card(second).click()
    ada.card(last).click()
    ada.press("Give")
    after = table.view(0)
    assert after["king_and_peasant"]["exchange"]["gave"] == [second, last]
    expect(ada.page.locator(".game")).to_have_attribute("data-version", str(after["version"]))
    assert ada.hand() == after["hand"]
