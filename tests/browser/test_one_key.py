"""A browser has one key for all its tables."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import endpoint, seat_at, until_turn_of
from tests.support.client import of_seats, ok, refused


def own_seat(visitor):
    return visitor.page.locator(".seat.yours")


def rows(visitor):
    return visitor.region("Your tables").get_by_role("listitem")


def saved_by_the_page_before(visitor, api):
    """A table at which this browser is the host and has seat 0, with a token for each."""
    table = api.create(seats=[{"name": "Ada"}, {"name": "Old Ben"}, {"name": "Cem"}], seed="table")
    keys = {"game": table.id, "ruleset": "king_and_peasant", "name": "Ada", "seat": 0}
    keys |= {"token": table.tokens[0], "hostToken": table.tokens["host"], "invite": table.created["invite"]}
    visitor.page.goto(f"{visitor.origin}/table/manifest.json")
    visitor.page.evaluate("(keys) => localStorage.setItem('stammtisch.keys', keys)", json.dumps([keys]))
    return table


def test_home_follows_all_tables_on_one_stream_and_tells_of_a_turn(visit, api):
    ada = visit()
    tables = [seat_at(api, ada) for _ in range(3)]
    assert len({table.tokens[0] for table in tables}) == 1 and tables[0].tokens[0].startswith("player_")
    for table in tables:
        table.play_until(lambda view: view["turn"] == 1)
    ada.page.goto("about:blank")
    ada.requests.clear()
    expect(rows(ada.open())).to_contain_text(["Waiting for Player 1…"] * 3)
    expect(ada.page).to_have_title("Stammtisch")

    tables[1].play_until(lambda view: view["turn"] == 0)
    expect(rows(ada).nth(1)).to_contain_text("Your turn")
    expect(ada.page).to_have_title("Your turn · Stammtisch")
    ok(tables[0].post("/end", None, "host"))
    expect(ada.region("Your tables")).to_contain_text("Finished games (1)")
    asked = [request.url for request in ada.requests]
    assert sum("/v1/stream" in url for url in asked) == 1 and not any("/v1/games/" in url for url in asked)


def test_twelve_finished_games_leave_the_start_buttons_on_a_phones_first_screen(visit, api):
    ada = visit(screen={"width": 360, "height": 640})
    key = seat_at(api, ada).tokens[0]
    for _ in range(12):
        ok(
            api.create(seats=[{"name": "Ada", "token": key}, {"name": "Ben"}, {"name": "Cem"}]).post(
                "/end", None, "host"
            )
        )
    expect(ada.open().region("Your tables")).to_contain_text("Finished games (12)")
    expect(rows(ada)).to_have_count(1)
    expect(ada.button("Quick play").first).to_be_in_viewport(ratio=1)


def test_all_tables_go_to_another_device_and_a_lost_one_is_shut_out_of_all(visit, api):
    laptop, phone = visit(), visit()
    phone.expect_failed_requests("401")
    old = saved_by_the_page_before(laptop, api)
    expect(own_seat(laptop.open(f"#game={old.id}"))).to_contain_text("Ada")
    joined = seat_at(api, laptop)
    hosted = laptop.open().open_table("Karnöffel", "Ada", ticks=["Public"])

    link = laptop.open().own_link()
    expect(rows(phone.continue_by(link))).to_have_count(3)
    for game, hosts in ((old.id, 1), (joined.id, 0), (hosted, 1)):
        expect(own_seat(phone.open(f"#game={game}"))).to_contain_text("Ada")
        phone.button("Menu").click()
        expect(phone.sheet.get_by_role("button", name="End the game")).to_have_count(hosts)
    later = seat_at(api, phone)
    expect(own_seat(laptop.open(f"#game={later.id}"))).to_contain_text("Ada")
    assert ok(old.get("/view", 0))["you"] == 0

    shut_out(laptop)
    expect(phone.region("Your place")).to_contain_text("Your seat has a new key")
    known = {old.id: (old.tokens[0], old.tokens["host"])} | dict.fromkeys(
        (joined.id, hosted, later.id), (later.tokens[0],)
    )
    for game, tokens in known.items():
        assert {refused(api.get(f"/v1/games/{game}/view", token=token)) for token in tokens} == {(401, "bad_token")}
        expect(own_seat(laptop.open(f"#game={game}"))).to_contain_text("Ada")
    key = re.search(r"key=(\w+)", laptop.own_link())[1]
    assert {game["id"] for game in ok(api.get("/v1/me/games?host=true", token=key))["games"]} == {old.id, hosted}

    # The phone turns up again, and must not go on with the key that a finder may have copied.
    assert seat_at(api, phone).tokens[0] not in (later.tokens[0], key)
    stranger = visit()
    stranger.page.goto(link.split("&more")[0])
    expect(stranger.page.get_by_role("status")).to_have_text("The key in this link opens no table any more.")


def test_shutting_out_reaches_a_rematch_and_is_finished_by_another_tab_after_a_lost_reply(visit, api):
    ada = visit()
    ada.expect_failed_requests("net::ERR_")
    old = saved_by_the_page_before(ada, api)
    table = seat_at(api, ada)
    ok(old.post("/end", None, "host"))
    rematch = old.rematch("host")
    ada.page.route(endpoint("me/key"), lambda route: (route.fetch(), route.abort()))
    with ada.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        ada.from_menu("Shut out other devices")
    again = ada.new_tab()
    ada.page.close()
    expect(rows(again.open())).to_have_count(2)
    for game in (table, rematch):
        expect(own_seat(again.open(f"#game={game.id}"))).to_contain_text("Ada")
    for game, who in ((table, 0), (old, 0), (old, "host"), (rematch, 0), (rematch, "host")):
        assert refused(game.get("/view", who)) == (401, "bad_token")


def test_a_link_is_not_followed_unasked_and_then_the_two_devices_share_all_their_tables(visit, api):
    ada, eve = visit(), visit()
    own, eves = seat_at(api, ada), seat_at(api, eve, name="Eve")
    link = eve.own_link()
    ada.page.goto(link)
    expect(ada.page.get_by_role("main")).to_contain_text("Whoever made it can see your cards")
    ada.button("Back to the pub").click()
    assert seat_at(api, ada).tokens[0] == own.tokens[0]

    ada.open().page.get_by_label("A link or key").fill(f" {link} ")
    ada.button("Use the key").click()
    ada.button("Continue as Eve").click()
    expect(own_seat(ada)).to_contain_text("Eve")
    expect(own_seat(ada.open(f"#game={own.id}"))).to_contain_text("Ada")
    expect(own_seat(eve.open(f"#game={own.id}"))).to_contain_text("Ada")
    assert refused(own.get("/view", 0)) == (401, "bad_token") and ok(eves.get("/view", 0))["you"] == 0


def test_two_devices_that_sit_at_one_table_keep_both_seats(visit, api):
    ada, ben = visit(), visit()
    table = api.create(seats=[{}, {}, {}])
    ada.expect_failed_requests("409")
    ada.join(table, "Ada").continue_by(ben.join(table, "Ben").open().own_link())
    expect(rows(ada)).to_have_count(2)
    rows(ada).filter(has_text="with Ben").get_by_role("button", name="Return").click()
    expect(own_seat(ada)).to_contain_text("Ada")


def shut_out(visitor):
    visitor.open().button("Shut out other devices").click()
    visitor.sheet.get_by_role("button", name="Shut out other devices").click()
    expect(visitor.notice).to_have_text("All your tables have a new key.")


@pytest.mark.parametrize("what", ["the only table is deleted", "the finder opens a table"])
def test_a_third_device_gives_up_the_key_of_a_lost_phone(visit, api, what):
    laptop, tablet = visit(), visit()
    for visitor in (laptop, tablet):
        visitor.expect_failed_requests("(401|404)")
    table = seat_at(api, laptop)
    tablet.continue_by(laptop.open().own_link()).page.goto("about:blank")
    shut_out(laptop)
    if what == "the finder opens a table":
        api.create(host_token=table.tokens[0])
    else:
        assert table.delete("", "host").status_code == 204
    tablet.open().region("Karnöffel").get_by_role("button", name="Play against bots").click()
    expect(tablet.cards).to_have_count(5)
    assert refused(api.get(f"/v1/games/{tablet.game_id()}/view", token=table.tokens[0])) == (401, "bad_token")


def test_a_seat_that_is_handed_back_does_not_go_to_the_key_that_a_lost_phone_shares(visit, api):
    laptop = visit()
    laptop.expect_failed_requests("401")
    table = seat_at(api, laptop)
    seat_at(api, laptop)
    laptop.own_link()
    given = ok(table.post("/seats/0/token", None, "host"))["token"]
    expect(own_seat(laptop.open(f"#game={table.id}&seat={given}"))).to_contain_text("Ada")
    assert refused(table.get("/view", 0)) == (401, "bad_token")


def test_a_seat_that_is_taken_again_under_another_name_is_a_new_player_of_the_same_key(visit, api):
    ada = visit()
    key = seat_at(api, ada).tokens[0]
    table = api.create(seats=[{}, {}, {}])
    ada.join(table, "Adq").from_menu("Leave the table")
    expect(ada.region("Open tables")).to_be_visible()
    ada.new_tab().open(f"#game={table.id}").take_seat("Ada")  # The link has no invite.
    assert ok(api.get(f"{table.path}/view", token=key))["seats"][0].items() >= {"name": "Ada", "player": 1}.items()


def test_two_tabs_keep_their_own_seats_through_a_shutting_out(visit, api):
    ada, table = visit(), api.create()
    ada.expect_failed_requests("(401|409)")
    expect(own_seat(ada.open(f"#game={table.id}&seat={table.tokens[0]}"))).to_contain_text("Ada")
    ben = ada.new_tab().open(f"#game={table.id}&seat={table.tokens[1]}")
    expect(own_seat(ben)).to_contain_text("Ben")
    ben.from_menu("Shut out other devices")
    expect(ben.notice).to_have_text("All your tables have a new key.")
    for tab, name in ((ada, "Ada"), (ben, "Ben")):
        tab.page.reload()
        expect(own_seat(tab)).to_contain_text(name)


def test_a_host_whose_seat_is_taken_away_is_told_although_the_key_still_opens_the_table(visit, api):
    ada = visit().open()
    game = ada.open_table("Karnöffel", "Ada", ticks=["Public"])
    ok(api.delete(f"/v1/games/{game}/seats/0", token=re.search(r"key=(\w+)", ada.own_link())[1]))
    expect(ada.region("Your place")).to_contain_text("You have left the table.")
    expect(ada.button("Seat a bot")).to_be_visible()


def test_a_substitute_who_comes_only_for_the_rematch_is_asked_for_a_name_there(visit, api):
    table = api.create()
    given = ok(table.post("/seats/0/token", {"name": "Substitute"}, "host"))["token"]
    ok(table.post("/end", None, "host"))
    rematch = table.rematch(1, ask=True)
    sam = visit().open(f"#game={table.id}&seat={given}&ask=name")
    sam.page.get_by_label("Your name").fill("Sam")
    sam.button("That’s me").click()
    expect(own_seat(sam)).to_contain_text("Sam")
    assert of_seats(rematch.summary(), "name")[0] == "Sam"


def test_a_guest_in_a_borrowed_tab_takes_along_only_their_own_seat(visit, api):
    ada = visit()
    table = api.create(seats=[{}, {}, {}])
    ben = ada.join(table, "Ada").new_tab().open(f"#game={table.id}")
    ben.button("Menu").click()
    ben.button("Use this tab for somebody else").click()
    expect(ben.sheet).to_be_hidden()
    link, phone = ben.take_seat("Ben").own_link(), visit()
    assert "player_" not in link and "more=" not in ada.own_link()
    phone.page.goto(link)
    expect(own_seat(phone)).to_contain_text("Ben")


def test_a_table_of_the_key_that_is_forgotten_stays_off_the_list_until_it_is_opened(visit, api):
    ada = visit()
    hidden, _ = seat_at(api, ada, name="Hidden"), seat_at(api, ada)
    rows(ada.open()).filter(has_text="Hidden").get_by_role("button", name="Forget this table").click()
    ada.sheet.get_by_role("button", name="Forget this table").click()
    ada.page.reload()
    expect(rows(ada)).to_contain_text(["Player 1"])
    expect(rows(ada)).to_have_count(1)
    expect(own_seat(ada.open(f"#game={hidden.id}"))).to_contain_text("Hidden")
    expect(rows(ada.open())).to_have_count(2)


def test_one_who_has_lost_the_key_is_told_the_way_back_and_not_seated_twice(visit, api):
    ada = visit()
    table = api.create(options={"drop_in": True}, shared_host=True)
    ada.open(f"#game={table.id}").button("Is one of these seats yours?").click()
    expect(ada.sheet).to_contain_text("ask anybody at the table to choose “Hand over”")
    ada.open(f"#game={table.id}&invite={table.created['invite']}").page.get_by_label("Your name").fill("ada")
    ada.button("Take a seat").click()
    expect(ada.sheet).to_contain_text("Somebody of that name already has a seat here.")
    assert of_seats(table.summary(), "name") == ["Ada", "Ben", "Cem"]


def test_a_friend_gives_the_creators_seat_to_a_substitute_who_is_asked_for_a_name(visit, api):
    ada, ben, sam = visit().open(), visit(), visit()
    ada.expect_failed_requests("401")
    game = ada.open_table("Karnöffel", "Ada", {"Bots": "2"})
    lost = re.search(r"key=(\w+)", ada.own_link())[1]
    ben.page.goto(ada.page.get_by_label("Invite link").input_value())
    link = ben.take_seat("Ben").hand_over("Ada", "To a substitute")
    expect(ada.region("Your place")).to_contain_text("Your seat has a new key")
    assert refused(api.get(f"/v1/games/{game}/view", token=lost)) == (401, "bad_token")  # not as the host either
    ben.new_tab().page.goto(link)
    expect(ben.page.context.pages[-1].get_by_role("alert")).to_contain_text("left for somebody else")

    sam.page.goto(link)
    expect(sam.region("Your place")).to_contain_text("You play from the next deal.")
    sam.page.get_by_label("Your name").fill("Sam")
    sam.button("That’s me").click()
    expect(ben.page.locator(".past")).to_contain_text("is now called Sam")
    expect(sam.page.get_by_label("Your name")).to_have_count(0)
    given, own = re.search(r"seat=([\w-]+)", link)[1], re.search(r"key=(\w+)", sam.own_link())[1]
    assert refused(api.get(f"/v1/games/{game}/view", token=given)) == (401, "bad_token")
    assert ok(api.get(f"/v1/games/{game}/view", token=own))["you"] == 0
    again = sam.new_tab()
    again.page.goto(link)
    expect(own_seat(again)).to_be_visible()
    expect(again.notice).to_have_count(0)


def test_a_seat_that_is_given_back_to_the_same_browser_has_its_key_again(visit, api):
    ada = visit()
    ada.expect_failed_requests("401")
    table, _ = seat_at(api, ada), seat_at(api, ada)
    ada.page.goto("about:blank")
    given = ok(table.post("/seats/0/token", None, "host"))["token"]
    expect(own_seat(ada.open(f"#game={table.id}&seat={given}"))).to_contain_text("Ada")
    until_turn_of(ada, table)
    expect(ada.page.get_by_label("Your name")).to_have_count(0)
