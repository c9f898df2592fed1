import re

from playwright.sync_api import expect

from tests.browser.visitor import seat_at
from tests.support.client import ok


def test_a_public_table_is_found_in_the_lobby_joined_and_watched(visit, api):
    ada, ben = visit().open(), visit().open()
    choices = {"Seats": "3", "Turn clock": "5 minutes", "Rounds": "10", "Opening": "Any 2s"}
    game = ada.open_table("King and Peasant", "Lobby Ada", choices, ticks=("Public", "Duels"))
    summary = ok(api.get(f"/v1/games/{game}"))
    assert summary["turn_seconds"] == 300
    assert summary["options"].items() >= {"rounds": 10, "opening": "any_twos", "duels": False}.items()

    ben.region("Open tables").get_by_role("listitem").filter(has_text="Lobby Ada").get_by_role("link").click()
    ben.take_seat("Ben")
    watcher = visit().open(f"#game={game}")
    expect(watcher.seats.nth(1)).to_contain_text("Ben")
    ada.button("Seat a bot").click()

    expect(ben.cards.first).to_be_visible()
    expect(watcher.region("Your place")).to_contain_text("You are watching.")
    # The deal is random, and the bot may open with up to four cards.
    expect(watcher.page.locator(".seat.on-turn")).to_contain_text(re.compile("Ada|Ben"))
    counts = [str(seat["card_count"]) for seat in ok(api.get(f"/v1/games/{game}"))["seats"]]
    expect(watcher.seats.get_by_role("img", name=re.compile(r"\d+ cards"))).to_have_text(counts)
    expect(watcher.cards).to_have_count(0)


def test_a_private_table_cannot_be_joined_from_its_watching_link(visit, api):
    table = api.create(seats=[{"name": "Ada"}, {}, {}])
    watcher = visit().open(f"#game={table.id}")
    expect(watcher.region("Your place")).to_contain_text("This table is private.")
    expect(watcher.button("Take a seat")).to_have_count(0)


def test_the_host_removes_starts_early_and_ends_and_the_other_follows_to_the_rematch(visit):
    ada = visit().open()
    ada.open_table("King and Peasant", "Ada", {"Seats": "5", "Bots": "1"})
    ada.button("Copy").click()
    expect(ada.notice).to_have_text("Invite link copied.")
    link = ada.page.get_by_label("Invite link").input_value()

    ben, cem = visit(), visit()
    for guest, name in ((ben, "Ben"), (cem, "Cem")):
        guest.page.goto(link)
        guest.take_seat(name)
    ben.expect_failed_requests("401")
    ada.from_menu("Remove Ben")
    expect(ben.region("Your place")).to_contain_text("You were removed from the table.")
    ben.page.close()

    # Cem moves up from seat 2 to seat 1.
    ada.button("Start with those present").click()
    for player, name in ((ada, "Ada"), (cem, "Cem")):
        expect(player.seats).to_have_count(3)
        expect(player.page.locator(".seat.yours")).to_contain_text(name)
        expect(player.cards.first).to_be_visible()
    assert not set(ada.hand()) & set(cem.hand())

    ada.from_menu("End the game")
    expect(cem.region("Result")).to_contain_text("The game was ended early.")
    ada.say("Again?")
    expect(cem.messages).to_contain_text("Ada Again?")
    ada.button("Rematch").click()
    expect(ada.region("Your place")).to_contain_text("No answer yet from Cem.")
    cem.button("Join the rematch").click()
    expect(cem.cards.first).to_be_visible()
    expect(cem.page.locator(".seat.yours")).to_contain_text("Cem")
    assert cem.game_id() == ada.game_id()


def test_joining_a_rematch_that_was_deleted_opens_another_and_a_watcher_is_told(visit, api):
    ada, watcher = visit(), visit()
    watcher.expect_failed_requests("404")
    table = seat_at(api, ada)
    ok(table.post("/end", who="host"))
    first = ok(table.post("/rematch", who=1), 201)["id"]
    watcher.open(f"#game={table.id}")
    expect(ada.button("Join the rematch")).to_be_visible()
    assert api.delete(f"/v1/games/{first}", token=table.tokens["host"]).status_code == 204

    watcher.button("Watch the rematch").click()
    expect(watcher.notice).to_contain_text("been deleted")
    assert watcher.game_id() == table.id

    ada.button("Join the rematch").click()
    expect(ada.region("Your place")).to_contain_text("No answer yet from Player 1 and Player 2.")
    assert ada.game_id() == table.summary()["next_game_id"] != first

    expect(watcher.caption).to_contain_text("Ada calls for a rematch.")
    watcher.button("Watch the rematch").click()
    expect(watcher.page).to_have_url(re.compile(ada.game_id()))


def test_leaving_hands_the_seat_to_a_bot(visit, api):
    ada = visit()
    table = seat_at(api, ada)
    ada.from_menu("Leave the table")
    expect(ada.region("Open tables")).to_be_visible()
    expect(ada.region("Your tables")).to_have_count(0)
    assert table.summary()["seats"][0]["bot"] == "steady"


def test_the_host_hands_a_seat_to_a_watcher_with_a_new_key(visit):
    ada = visit().open()
    game = ada.open_table("Karnöffel", "Ada", {"Bots": "3"})
    key = re.search(r"seat=([\w-]+)", ada.hand_over("Resi", "To a substitute"))[1]

    resi = visit().open(f"#game={game}")
    resi.button("Menu").click()
    resi.sheet.get_by_label("A link or key").fill(key)
    resi.button("Use the key").click()
    expect(resi.page.locator(".seat.yours")).to_contain_text("Resi")
    expect(resi.region("Your place")).to_contain_text("You play from the next deal.")
    expect(resi.cards).to_have_count(0)


def test_a_link_to_no_game_says_so(visit, api):
    lost = visit()
    lost.expect_failed_requests("404")
    lost.open(f"#game={'0' * 32}")
    expect(lost.page.get_by_role("status")).to_have_text(api.get(f"/v1/games/{'0' * 32}").json()["detail"])
