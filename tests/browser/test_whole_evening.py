"""An evening of three browsers through the page alone. One is a German phone that comes late."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def play_until(players, sign):
    """Each takes the hint when it is their turn, by the keyboard."""
    while not sign.count():
        for player in players:
            page = player.page
            if page.locator(".your-turn").count():
                version = page.locator(".game").get_attribute("data-version")
                page.locator(".slot, .choice").first.focus()
                player.ask_for_hint()
                page.keyboard.press("Enter")
                expect(page.locator(f".game[data-version='{version}']")).to_have_count(0)
        players[0].page.wait_for_timeout(100)


def choose(visitor, name):
    visitor.button("Menu").click()
    visitor.sheet.get_by_role("button", name=name).click()
    expect(visitor.sheet).to_be_hidden()


@pytest.mark.timeout(600)
def test_an_evening(visit):
    ada, ben, vroni = visit().open(), visit(), visit(screen=PHONE, locale="de-DE")
    for visitor in (ada, ben, vroni):
        visitor.expect_failed_requests("409")  # A change to the table that crosses a bot's move is sent again.
    ada.open_table("King and Peasant", "Ada", {"Seats": "4", "Bots": "2", "Rounds": "Until we stop"})
    invite = ada.page.get_by_label("Invite link").input_value()
    ben.page.goto(invite)
    ben.take_seat("Ben")
    expect(ada.cards).to_have_count(13)

    vroni.page.goto(invite)
    vroni.page.get_by_label("Dein Name").fill("Vroni")
    vroni.button("Platz nehmen").click()
    expect(vroni.region("Dein Platz")).to_contain_text("Du setzt diese Runde aus")
    expect(ada.seats.last).to_contain_text("Sitting out")
    vroni.button("Reden").click()
    vroni.sheet.get_by_label("Sag etwas").fill("Servus!")
    vroni.sheet.get_by_role("button", name="Sagen").click()
    vroni.button("Schließen").click()
    expect(ben.messages).to_contain_text("Vroni Servus!")

    choose(ben, "Pause")
    expect(vroni.region("Dein Platz")).to_contain_text("Ben hält das Spiel an.")
    choose(ben, "Step away")
    vroni.button("Weiterspielen").click()
    expect(ben.region("Your place")).to_contain_text("You are away.")
    play_until([ada], vroni.page.locator(".slot"))

    ben.button("I’m back").click()
    ben.from_menu("Last round")
    expect(vroni.page.get_by_role("banner")).to_contain_text("Letzte Runde")
    play_until([ada, ben, vroni], ada.region("Result"))
    for visitor, result in ((ada, "Result"), (ben, "Result"), (vroni, "Endstand")):
        expect(visitor.region(result).get_by_role("row")).to_have_count(6)
    expect(ben.region("Result")).to_contain_text("The deals check out.")
    vroni.button("Verlauf").click()
    expect(vroni.sheet).to_contain_text("Ben sagt die letzte Runde an.")
    expect(vroni.sheet).to_contain_text(re.compile("Vroni (spielt|passt)"))
    vroni.button("Schließen").click()

    vroni.button("Revanche").click()
    ben.button("Not this time").click()
    ada.button("Join the rematch").click()
    expect(vroni.region("Dein Platz")).to_contain_text("Einladungslink")
    vroni.button("Mit den Anwesenden anfangen").click()
    for visitor in (ada, vroni):
        expect(visitor.page.locator(".slot")).to_have_count(13)
        expect(visitor.page.locator(".plate bdi")).to_have_text(["Ada", "Resi", "Sepp", "Vroni"])
