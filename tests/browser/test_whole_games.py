import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, endpoint, spoken
from tests.support.client import Table, ok

PASS = {"type": "pass", "cards": []}


def forehead(visitor, whose):
    side = ".duellist.yours" if whose == "own" else ".duellist:not(.yours)"
    return visitor.page.locator(f"{side} .forehead").get_by_role("img")


def shed_in_order(table, people, order):
    """Plays the round so that the seats go out in this order: all pass but the next to go out."""
    while (summary := table.summary())["phase"] == "play":
        seat = summary["turn"]
        moves = table.view(seat)["legal_moves"]
        plays = [move for move in moves if move["type"] == "play"]
        racing = next(each for each in order if summary["seats"][each]["card_count"])
        if plays and (seat == racing or plays == moves):
            move = [play for play in plays if play["cards"][0] == plays[0]["cards"][0]][-1]
        else:
            move = PASS
        if seat not in people:
            ok(table.move(seat, move))
            continue
        people[seat].wait_for_turn(summary["version"])
        if move is PASS:
            people[seat].press("Pass")
        else:
            people[seat].play(move["cards"])


def test_two_browsers_join_by_link_and_play_through_a_duel(visit, api):
    ada, ben = visit(), visit(screen=PHONE)
    ada.page.clock.install()
    ada.open()
    # The form has no seed, and a test needs the same deals every time.
    created = ada.creates_with(seed="duel")
    with ada.page.expect_request(endpoint("seats")) as joining:
        ada.open_table("King and Peasant", "Ada", choices={"Seats": "3", "Rounds": "2"})
    table = Table(api, created)
    table.tokens[0] = joining.value.post_data_json["token"]
    ben.page.goto(ada.page.get_by_label("Invite link").input_value())
    with ben.page.expect_request(endpoint("seats")) as joining:
        ben.take_seat("Ben")
    table.tokens[1] = joining.value.post_data_json["token"]
    expect(ada.seats.nth(1)).to_contain_text("Ben")
    table.join("Cem")

    shed_in_order(table, {0: ada, 1: ben}, order=[0, 2, 1])
    assert table.view()["last_round"]["order"] == [0, 2, 1]
    ben.press("Challenge")
    ada.press("Accept")

    ben.wait_for_turn(table.summary()["version"])
    for seat, visitor in enumerate((ada, ben)):
        seen = ok(table.get("/duel", seat))["opponent_card"]
        expect(forehead(visitor, "other")).to_have_accessible_name(spoken(seen))
        expect(forehead(visitor, "own")).to_have_accessible_name("a hidden card")
    ben.press("Fold")
    expect(ada.page.locator(".tally")).to_have_text(["1 sip 0 shots"] * 2)

    # The reveal is held on the screen for a moment only, so time stands still while it is read.
    ben.press("Call")
    ada.wait_for_turn(table.summary()["version"])
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 15)
    ada.press("Call")
    expect(ada.caption).to_contain_text("Ada calls.")
    ada.page.clock.run_for(500)
    hand = ok(table.get("/duel"))["hands"][-1]
    assert hand["result"] == "won"
    expect(forehead(ada, "own")).to_have_accessible_name(spoken(hand["king_card"]))
    expect(forehead(ada, "other")).to_have_accessible_name(spoken(hand["peasant_card"]))
    expect(ada.page.locator(".duellist.glum .tally")).to_have_text("1 sip 1 shot")
    ada.page.clock.resume()

    for seat, visitor in enumerate((ada, ben)):
        view = table.view(seat)
        expect(visitor.page.locator(f".game[data-version='{view['version']}'] .flag")).to_have_text(["New", "New"])
        assert visitor.hand() == view["hand"]
        expect(visitor.seats.nth(hand["winner"]).get_by_role("img", name="King")).to_be_visible()
    urls = " ".join(request.url for visitor in (ada, ben) for request in visitor.requests if "/v1/" in request.url)
    assert not any(secret in urls for secret in (*filter(None, table.tokens.values()), table.created["invite"]))


def test_karnoeffel_with_bots_to_the_end_and_a_rematch(visit, api):
    ada = visit(motion="no-preference").open()
    game = ada.open_table("Karnöffel", "Ada", choices={"Bots": "3", "Rounds to win": "1"})
    for left in range(5, 0, -1):
        expect(ada.playable).to_have_count(left)
        ada.button("Hint").click()
        expect(ada.picked_up).to_have_count(1)
        ada.press("Play")

    expect(ada.region("Result")).to_contain_text("won the game!")
    summary = ok(api.get(f"/v1/games/{game}"))
    winners = "You and Sepp" if 0 in summary["winners"] else "Resi and Vroni"
    expect(ada.region("Result").get_by_role("heading")).to_have_text(f"{winners} won the game!")

    ada.button("Rematch").click()
    expect(ada.playable).to_have_count(5)
    assert ada.game_id() == ok(api.get(f"/v1/games/{game}"))["next_game_id"]


def test_one_click_starts_either_game(visit):
    guest = visit()
    for title, cards in (("King and Peasant", 13), ("Karnöffel", 5)):
        guest.open().region(title).get_by_role("button", name="Play against bots").click()
        guest.wait_for_turn()
        expect(guest.cards).to_have_count(cards)
        expect(guest.seats).to_have_text([re.compile("Guest"), *[re.compile(r"\(bot\)")] * 3])
