"""Quick play, the host's choices, and a screen for the room."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_players import DROP_IN, play_out_the_round, points_of, standings
from tests.browser.test_whole_evening import play_until
from tests.browser.visitor import PHONE, endpoint, seat_at
from tests.support.client import KARNOEFFEL, of_seats, ok


def summary(api, game):
    return ok(api.get(f"/v1/games/{game}"))


@pytest.mark.timeout(600)
def test_two_browsers_meet_by_quick_play_and_finish_a_game(visit, api):
    ada, ben = visit(), visit(screen=PHONE)
    for visitor, name in ((ada, "Ada"), (ben, "Ben")):
        visitor.open().page.get_by_label("Your name").fill(name)
    for visitor in (ada, ben):
        visitor.region("Karnöffel").get_by_role("button", name="Quick play").click()
        expect(visitor.region("Your place")).to_contain_text("Looking for company.")
    assert ada.game_id() == ben.game_id()
    expect(ada.cards.first).to_be_visible()
    assert of_seats(summary(api, ada.game_id()), "bot") == [None, None, "steady", "steady"]

    play_until([ada, ben], ada.region("Result"))
    game = summary(api, ada.game_id())
    assert game["end_reason"] == "completed"
    for seat, visitor in enumerate((ada, ben)):
        winner = "You" if seat in game["winners"] else ("Ben", "Ada")[seat]
        expect(visitor.region("Result").get_by_role("heading")).to_have_text(
            re.compile(f"^{winner} and .* won the game!")
        )


def test_one_can_stop_looking_for_company(visit, api):
    ada = visit().open()
    ada.region("King and Peasant").get_by_role("button", name="Quick play").click()
    ada.button("Leave the table").click()
    expect(ada.region("Open tables")).to_be_visible()
    expect(ada.region("Your tables")).to_have_count(0)


def test_a_host_names_the_table_shuffles_it_turns_hints_off_and_changes_its_rules(visit, api):
    ada, ben = visit().open(), visit()
    ada.region("King and Peasant").get_by_role("button", name="Open a table").click()
    ada.sheet.get_by_label("Name of the table").fill(" Friday <b> ")
    ada.close_sheet()
    game = ada.open_table("King and Peasant", "Ada", ticks=["Shuffle the seats", "Hints"])
    ben.page.goto(ada.page.get_by_label("Invite link").input_value())
    expect(ben.take_seat("Ben").page.get_by_role("heading", level=1)).to_have_text("Friday <b>")
    expect(ben.page.locator(".past")).to_contain_text("drawn by lot")

    ada.button("Change the rules").click()
    ada.sheet.get_by_role("combobox", name="Rounds").select_option("2")
    ada.unfold()
    ada.sheet.get_by_role("checkbox", name="Revolution").click()
    with ada.page.expect_request(lambda request: request.method == "PATCH") as sent:
        ada.sheet.get_by_role("button", name="Change the rules").click()
    assert sent.value.post_data_json["options"]["decks"] is None  # so that it still follows the number of players
    expect(ben.page.locator(".changed")).to_have_text("New rules Rounds: 2 · Revolution: Yes")
    expect(ben.caption).to_contain_text("Ada changes the settings: “rounds” set to 2, “revolution” on.")

    ada.button("Menu").click()
    ada.unfold()
    ada.sheet.get_by_label("Name of the table").fill("Saturday")
    ada.button("Apply").click()
    expect(ben.caption).to_contain_text("Ada changes the settings: the title “Saturday”.")
    assert summary(api, game).items() >= {"title": "Saturday", "hints": False, "away_after": None}.items()


def test_nobody_is_dealt_into_a_rematch_before_seeing_its_other_rules(visit, api):
    ada, ben = visit(), visit()
    table = api.create(KARNOEFFEL, [{}, {}, {"bot": "steady"}, {"bot": "steady"}], shared_host=True)
    ada.join(table, "Ada"), ben.join(table, "Ben")
    ada.from_menu("End the game")
    ada.button("Other rules").click()
    ada.sheet.get_by_role("radio", name="Tame Devil").check()
    ada.sheet.get_by_role("checkbox", name="Shuffle the seats").check()
    ada.sheet.get_by_role("button", name="Ask for a rematch").click()

    ben.button("Join the rematch").click()
    expect(ben.page.locator(".changed")).to_have_text("New rules The Devil may open: No")
    expect(ben.page.locator(".past")).to_contain_text("drawn by lot")
    assert summary(api, ben.game_id())["status"] == "waiting"
    ben.button("I’m in").click()
    expect(ada.cards.first).to_be_visible()


def test_a_screen_for_the_room_shows_no_hand_asks_nothing_and_follows_the_rematch(visit, api):
    ada = visit(screen={"width": 1920, "height": 1080})
    table = seat_at(api, ada, options=DROP_IN, public=True, seed=None)
    ada.button("Menu").click()
    screen = ada.new_tab()
    screen.page.goto(link := ada.sheet.get_by_label("Link for watching").input_value())
    ada.page.close()
    expect(screen.seats).to_have_count(3)
    place = screen.region("Your place")
    expect(place.locator("button, input, a")).to_have_count(0)
    assert screen.page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") > 20

    ok(table.post("/end", None, "host"))
    expect(screen.region("Result")).to_be_visible()
    expect(place.locator("button, input, a")).to_have_count(0)
    rematch = table.rematch(1)
    expect(screen.page).to_have_url(link.replace(table.id, rematch.id))
    expect(screen.page.locator(".held")).to_have_count(3)
    expect(screen.page.locator(".slot, .yours")).to_have_count(0)
    later = screen.new_tab()
    later.page.goto(link)
    expect(later.page).to_have_url(screen.page.url)


def test_a_screen_for_the_room_tries_again_by_itself_and_has_room_for_twelve_scores(visit, api):
    table, screen = api.create(seats=12), visit(screen={"width": 1920, "height": 1080})
    screen.expect_failed_requests("429")
    refusal = {"code": "rate_limited", "detail": "Not now."}
    screen.page.route(endpoint("view"), lambda route: route.fulfill(status=429, json=refusal), times=1)
    expect(screen.open(f"#game={table.id}&watch=1").page.get_by_role("status")).to_have_text("Not now.")
    expect(screen.region("Scores").locator("tbody tr").nth(11)).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("ruleset", ["king_and_peasant", KARNOEFFEL])
def test_the_scores_keep_one_who_has_gone_home(visit, api, ruleset):
    options = {"rounds_to_win": 0} if ruleset == KARNOEFFEL else DROP_IN
    table = api.create(ruleset, 4, options=options, seed="home")
    play_out_the_round(table)
    seat = table.view()["last_round"]["winners"][0]
    name, watcher = table.summary()["seats"][seat]["name"], visit().open(f"#game={table.id}")
    ok(table.delete(f"/seats/{seat}", seat))
    play_out_the_round(table)
    table.change(paused=True)
    expect(watcher.page.locator(".paused")).to_be_visible()
    score = standings(table)[name, False]["score"]
    for _ in range(2):
        expect(points_of(watcher.region("Scores"), f"{name} (who has left)")).to_have_text(str(score))
        watcher.page.reload()


@pytest.mark.timeout(600)
def test_the_leader_goes_home_and_the_creator_loses_her_phone_and_every_screen_has_the_winner(visit, api):
    phone, ben, cem, screen, tablet = visit(screen=PHONE).open(), visit(), visit(), visit(), visit()
    for visitor in (phone, ben, cem, tablet):
        visitor.expect_failed_requests("409")
    # Cem is dealt two rounds' best cards. The form has no way to stack a deck.
    deals = [[["2D"], ["2H"], ["2C", *(rank + suit for rank in "AKQ" for suit in "CDHS")], ["2S"]]]
    phone.creates_with(seed="evening", deals=deals * 2)
    game = phone.open_table(
        "King and Peasant", "Ada", {"Bots": "1", "Rounds": "Until we stop"}, ticks=["Duels", "Come and go"]
    )
    invite = phone.page.get_by_label("Invite link").input_value()
    for visitor, name in ((ben, "Ben"), (cem, "Cem")):
        visitor.page.goto(invite)
        visitor.take_seat(name)
    screen.open(f"#game={game}&watch=1")
    play_until([phone, ben, cem], cem.page.get_by_role("banner").get_by_text("Round 2"))

    phone.page.close()
    tablet.page.goto(ben.hand_over("Ada", "To Ada"))
    expect(tablet.region("Your place")).to_contain_text("You play from the next deal.")
    cem.from_menu("Leave the table")
    play_until([ben], tablet.page.locator(".slot"))
    ben.from_menu("End the game")

    players = ok(api.get(f"/v1/games/{game}/standings"))["players"]
    assert [(row["name"], row["left"]) for row in players if row["place"] == 1] == [("Cem", True)]
    *players, bot = players
    assert [row["rounds"] for row in players] == [2] * 4 and (bot["name"], bot["rounds"]) == ("Cem", 0)
    for visitor, own in ((ben, "Ben"), (tablet, "Ada"), (screen, None), (cem.open(f"#game={game}"), None)):
        result = visitor.region("Result")
        expect(result.get_by_role("heading")).to_have_text("Cem (who has left) won the game!")
        expect(result.locator("tbody tr", has=visitor.page.get_by_role("img", name="Winner"))).to_contain_text(["Cem"])
        for row in players:
            name = "You" if row["name"] == own else row["name"] + " (who has left)" * row["left"]
            expect(points_of(result, name)).to_have_text(str(row["score"]))
