"""Karnöffel at the page: its two decks, why a trick is won, and advice."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, held_request, seat_at, until_turn_of
from tests.support.client import KARNOEFFEL, ok, play

# The first card of each hand is dealt face up, and the lowest of those names the trumps.
HEARTS = [
    ["2H", "JC", "7H", "QS", "3D"],
    ["KS", "6H", "8C", "4D", "9S"],
    ["9C", "JH", "3H", "5D", "10S"],
    ["10D", "4H", "8S", "6D", "KC"],
]
SPADES = [["KH"], ["2S"], ["9C"], ["10D"]]


def seat(api, visitor, **fields):
    table = seat_at(api, visitor, KARNOEFFEL, others=3, deals=[HEARTS, SPADES], **fields)
    until_turn_of(visitor, table)
    return table


def lay(table, *cards):
    for card in cards:
        ok(table.move(table.summary()["turn"], play(card)))


def call_for(table, card):
    ok(table.post("/messages", {"text": "That one", "move": play(card)}, 2), 201)


def test_the_powers_are_marked_in_the_hand_and_on_the_ladder(visit, api):
    ada = visit()
    seat(api, ada)
    expect(ada.page.locator(".power b")).to_have_text(["Kaiser", "Devil"])
    ada.button("Ladder").click()
    names = ["Karnöffel", "Devil", "Pope", "Kaiser", "Oberstecher", "Unterstecher", "Farbenstecher"]
    expect(ada.sheet.locator("b")).to_have_text(names)
    ada.close_sheet()
    ada.button("Rules").click()
    ada.sheet.get_by_role("button", name="King and Peasant").click()
    expect(ada.sheet).to_contain_text("The first out is King")


def test_the_prompt_and_the_rules_know_of_a_tame_devil(visit, api):
    ada = visit()
    seat(api, ada, options={"devil_first_lead": False, "rounds_to_win": 4})
    expect(ada.caption).to_contain_text("Lead a card, but not the Devil.")
    ada.button("Rules").click()
    expect(ada.sheet).to_contain_text("At this table the trump 7 may not be led")
    expect(ada.sheet).to_contain_text("first team to win 4 rounds")


@pytest.mark.parametrize(
    ("locale", "usual", "other_suits", "other"),
    [
        ("en-GB", ("jack of clubs", "queen of spades"), "German suits", ("Unter of acorns", "Ober of leaves")),
        ("de-DE", ("Eichel-Unter", "Laub-Ober"), "Französisches Blatt", ("Kreuz-Bube", "Pik-Dame")),
    ],
)
def test_the_deck_follows_the_language_until_it_is_chosen_and_names_follow_it(
    visit, api, locale, usual, other_suits, other
):
    ada = visit(locale=locale)
    table = seat(api, ada)
    lay(table, "JC", "8C", "9C", "8S")
    history = ada.page.locator(".history li")

    def expect_names(played, held):
        expect(ada.card("QS")).to_have_accessible_name(re.compile(f"^{held}"))
        expect(history.filter(has_text=played)).to_have_count(2)  # as it is played, and as it takes the trick

    expect_names(*usual)
    ada.button(ada.t("Menu")).click()
    ada.sheet.get_by_role("combobox").filter(has_text=other_suits).select_option(label=other_suits)
    ada.close_sheet()
    expect_names(*other)
    ada.page.reload()
    expect_names(*other)


@pytest.mark.parametrize(
    ("cards", "winning", "why"),
    [
        (("QS", "6H", "3H", "8S"), "6 of hearts", "Pope beats the Kaiser"),
        (("7H", "6H", "3H", "8S"), "7 of hearts", "Devil it was led"),
        (("QS", "KS", "3H", "4H"), "king of spades", "Highest card spades were led"),
    ],
)
def test_a_trick_shows_the_card_that_won_it_and_why(visit, api, cards, winning, why):
    ada = visit(screen=PHONE)
    table = seat(api, ada)
    ada.page.evaluate("localStorage.setItem('stammtisch.pace', '\"normal\"')")
    lay(table, *cards)
    best = ada.page.locator(".trick.swept .best")
    expect(best.locator(".why")).to_have_text(why)
    expect(best.get_by_role("img")).to_have_accessible_name(winning)


def test_the_last_trick_is_read_under_its_own_rounds_trump(visit, api):
    ada = visit()
    table = seat(api, ada)
    lay(table, "JC", "8C", "9C", "KC", "10D", "3D", "4D", "5D", "8S", "QS", "KS", "10S", "9S", "JH", "6D", "7H")
    lay(table, "3H", "4H", "2H", "6H")
    expect(ada.page.locator(".trumps")).to_contain_text("Spades are trumps.")
    ada.button("Last trick").click()
    expect(ada.sheet.locator(".best").get_by_role("img")).to_have_accessible_name("6 of hearts")
    expect(ada.sheet).to_contain_text("Player 1 took it with the 6 of hearts.")
    expect(ada.sheet.locator(".why b")).to_have_text("Pope")
    expect(ada.sheet).to_contain_text("That was the round before, when hearts were trumps.")


def test_a_screen_reader_gets_the_tricks_as_a_sentence(visit, api):
    ada = visit()
    table = seat(api, ada)
    lay(table, "QS", "KS", "3H", "4H")
    expect(ada.page.locator(".tricks")).to_match_aria_snapshot('- paragraph: "Tricks: we have 0, they have 1."')
    watcher = visit().open(f"#game={table.id}")
    expect(watcher.page.locator(".tricks")).to_match_aria_snapshot(
        '- paragraph: "Tricks: Ada and Player 2 have 0, Player 1 and Player 3 have 1."'
    )


def test_advice_lasts_as_long_as_its_trick(visit, api):
    ada = visit()
    table = seat(api, ada)
    lay(table, "QS", "KS", "3H")
    call_for(table, "3D")
    expect(ada.card("3D")).to_contain_text("Advised")
    lay(table, "4H")
    expect(ada.page.locator(".tricks")).to_contain_text("they have 1")
    expect(ada.page.locator(".flag")).to_have_count(0)

    call_for(table, "JC")
    lay(table, "8C", "9C", "KC")
    until_turn_of(ada, table)
    expect(ada.card("JC")).to_contain_text("Advised")


def test_advice_offers_only_cards_that_the_partner_can_hold(visit, api):
    ada = visit()
    table = seat(api, ada)
    lay(table, "QS", "6H", "3H", "8S")
    expect(ada.page.locator(".tricks")).to_contain_text("they have 1")
    ada.button("Advise").click()
    expect(ada.sheet.locator(".picks small")).to_have_text(["Face up", "Karnöffel", "Unterstecher", "Farbenstecher"])
    offered = ada.sheet.locator("option:not([value=''])").evaluate_all("all => all.map((each) => each.value)")
    pack = {rank + suit for rank in [*"23456789JQK", "10"] for suit in "CDHS"}
    assert set(offered) == pack - {*HEARTS[0], "6H", "3H", "8S", "KS", "10D"}

    ada.sheet.get_by_role("button", name="Karnöffel").click()
    expect(ada.messages).to_contain_text("Partner, play the Karnöffel in trick 2!")
    ada.button("Advise").click()
    ada.sheet.get_by_label("Another card").select_option("5D")
    ada.button("Call for it").click()
    expect(ada.messages).to_contain_text("Partner, play the 5 of diamonds in trick 2!")

    expect(ada.messages.locator(".pending")).to_have_count(0)
    calls = [event["move"] for event in table.events() if event["type"] == "message"]
    assert calls == [play("JH"), play("5D")]


def test_a_trick_says_why_each_trump_lost(visit, api):
    ada = visit(screen=PHONE)
    deals = [[["2H", "KS"], ["KC", "7H"], ["9C", "3H"], ["10D", "KH"]]]
    table = seat_at(api, ada, KARNOEFFEL, others=3, deals=deals)
    until_turn_of(ada, table)
    ada.page.evaluate("localStorage.setItem('stammtisch.pace', '\"leisurely\"')")
    lay(table, "KS", "7H", "3H", "KH")
    expect(ada.page.locator(".trick.swept .by:not(.why)")).to_have_text(["Not led", "Too low", "No power"])
    ada.button("Last trick").click()
    reasons = [
        "The 7 of hearts was not led, so it was no Devil.",
        "Oberstecher: below the king of spades on the ladder.",
        "The king of hearts is a trump without a power: a plain card.",
    ]
    expect(ada.sheet.locator(".taken p")).to_contain_text(reasons)


def partners(visit, api):
    """Ada reads English, and Vroni German."""
    ada = visit()
    table = seat(api, ada)
    vroni = visit(locale="de-DE").open(f"#game={table.id}&seat={table.tokens[2]}")
    return table, ada, vroni


def test_ready_made_talk_arrives_in_the_readers_language_and_deck(visit, api):
    _, ada, vroni = partners(visit, api)
    for button in ("Advise", "Take it if you can.", "Advise"):
        vroni.button(vroni.t(button)).click()
    vroni.sheet.get_by_role("combobox").select_option("QS")
    vroni.button(vroni.t("Call for it")).click()
    vroni.button(vroni.t("Well played.")).click()
    vroni.say("Servus")
    english = ["Take it if you can.", "Partner, play the queen of spades in trick 1!", "Well played.", "Servus"]
    german = [vroni.t(english[0]), "Partner, spiel im 1. Stich Laub-Ober!", vroni.t(english[2]), "Servus"]
    for visitor, lines in ((ada, english), (vroni, german)):
        expect(visitor.messages.locator("li:not(.pending)")).to_contain_text(lines)
    expect(ada.card("QS")).to_contain_text("Advised")


def test_advice_that_comes_late_marks_no_card_in_the_next_trick(visit, api):
    table, ada, vroni = partners(visit, api)
    held = vroni.hold("messages")
    vroni.button(vroni.t("Advise")).click()
    vroni.sheet.get_by_role("combobox").select_option("3D")
    vroni.button(vroni.t("Call for it")).click()
    vroni.button(vroni.t("Advise")).click()
    lay(table, "QS", "KS", "3H", "4H")
    expect(vroni.sheet).to_contain_text("zu spät")
    expect(vroni.sheet.get_by_role("combobox")).to_have_count(0)
    held_request(vroni, held).continue_()
    expect(ada.messages).to_contain_text("3 of diamonds in trick 1!")
    expect(ada.page.locator(".tricks")).to_contain_text("they have 1")
    expect(ada.page.locator(".flag")).to_have_count(0)
