"""Nobody loses a seat, or takes two unawares: across devices, tabs, reloads and rematches."""

import json
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.inspection import PAINT_IN_FULL
from tests.browser.visitor import PHONE, endpoint, seat_at, until_turn_of
from tests.support.client import of_seats, ok

PIXELS = """async (png) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const bytes = canvas.getImageData(0, 0, width, height).data;
  return { width, height, rgba: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}"""


def scan(visitor):
    """Reads the QR code from a picture of the screen, as a phone would."""
    visitor.page.evaluate(PAINT_IN_FULL)
    png = visitor.sheet.get_by_role("img", name="The link as a QR code").screenshot()
    pixels = json.dumps(visitor.page.evaluate(PIXELS, list(png)))
    reader = Path(__file__).with_name("read_qr.mjs")
    return subprocess.run(["node", reader], input=pixels, text=True, capture_output=True, check=True).stdout


def own_seat(visitor):
    return visitor.page.locator(".seat.yours")


def test_a_host_continues_on_another_device_by_a_qr_code_whose_secrets_reach_no_url(visit):
    laptop, phone = visit().open(), visit(screen=PHONE)
    laptop.open_table("King and Peasant", "Ada", {"Bots": "3"}, ticks=["Public"])
    expect(laptop.cards).to_have_count(13)
    laptop.button("Menu").click()
    laptop.button("Continue on another device").click()
    link = scan(laptop)
    assert link == laptop.sheet.get_by_label("Private link").input_value()
    secrets = {name: value for name, (value,) in parse_qs(urlsplit(link).fragment).items() if name != "game"}
    laptop.sheet.get_by_text("The keys by themselves").click()
    expect(laptop.sheet.get_by_label("Player’s key")).to_have_value(secrets["key"])

    phone.continue_by(link)
    expect(phone.cards).to_have_count(13)
    assert phone.hand() == laptop.hand()
    assert phone.page.url == laptop.page.url
    phone.from_menu("End the game")
    expect(phone.region("Result")).to_contain_text("The game was ended early.")
    assert [r.url for r in phone.requests if any(secret in r.url for secret in secrets.values())] == []


def test_a_link_with_a_dead_key_displaces_no_seat(visit, api):
    ada = visit()
    ada.expect_failed_requests("401")
    table = seat_at(api, ada)
    ada.open(f"#game={table.id}&seat={'x' * 40}")
    expect(ada.notice).to_have_text("The key in this link no longer opens the table.")
    expect(own_seat(ada)).to_contain_text("Ada")


def test_a_new_tab_finds_the_same_seat_and_takes_another_only_when_told(visit, api):
    ada = visit()
    table = api.create(seats=[{}, {}, {}, {}])
    invite = f"#game={table.id}&invite={table.created['invite']}"
    earlier = ada.new_tab().open(invite)
    expect(earlier.button("Take a seat")).to_be_visible()
    ada.join(table, "Ada")
    expect(earlier.button("Continue as Ada")).to_be_visible()
    expect(earlier.button("Take a seat")).to_have_count(0)

    later = ada.new_tab().open(invite)
    expect(own_seat(later)).to_contain_text("Ada")
    later.button("Menu").click()
    later.button("Use this tab for somebody else").click()
    expect(later.sheet).to_be_hidden()
    later.take_seat("Ben")
    for tab, name in ((ada, "Ada"), (later, "Ben")):
        tab.page.reload()
        expect(own_seat(tab)).to_contain_text(name)
    assert of_seats(table.summary(), "name") == ["Ada", "Ben", None, None]


def test_the_last_seat_is_found_again_after_a_lost_reply_and_a_closed_tab(visit, api):
    ada = visit()
    ada.expect_failed_requests("net::ERR_")
    table = api.create(seats=[{"name": "Ben"}, {"name": "Cem"}, {}])
    invite = f"#game={table.id}&invite={table.created['invite']}"
    ada.page.route(endpoint("seats"), lambda route: (route.fetch(), route.abort()))
    ada.open(invite).page.get_by_label("Your name").fill("Ada")
    with ada.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        ada.button("Take a seat").click()
    again = ada.new_tab()
    ada.page.close()
    assert table.summary()["status"] == "playing"
    expect(own_seat(again.open(invite))).to_contain_text("Ada")
    expect(again.cards.first).to_be_visible()


def test_either_link_leads_a_player_to_their_seat_in_the_rematch(visit, api):
    ada, ben = visit(), visit()
    table = api.create(seats=[{}, {}, {"name": "Cem"}])
    ada.join(table, "Ada")
    ben.join(table, "Ben")
    ada.open()
    ben.open()
    ok(table.post("/end", None, "host"))
    rematch = table.rematch("host")

    by_old_invite = ada.new_tab().open(f"#game={table.id}&invite={table.created['invite']}")
    by_new_link = ben.new_tab().open(f"#game={rematch.id}")
    for tab, name in ((by_old_invite, "Ada"), (by_new_link, "Ben")):
        expect(own_seat(tab)).to_contain_text(name)
        assert tab.game_id() == rematch.id


def test_a_removed_player_is_told_also_after_having_been_gone(visit, api):
    ada, ben = visit(), visit()
    table = api.create(seats=[{}, {}, {"name": "Cem"}])
    for visitor, name in ((ada, "Ada"), (ben, "Ben")):
        visitor.expect_failed_requests("401")
        visitor.join(table, name)
    ben.page.goto("about:blank")
    for seat in (0, 1):
        ok(table.delete(f"/seats/{seat}", "host"))
    for visitor in (ada, ben.open(f"#game={table.id}")):
        expect(visitor.region("Your place")).to_contain_text("You were removed from the table.")
        expect(visitor.cards).to_have_count(0)


def test_ten_tabs_all_follow_their_games_and_can_move(visit, api):
    first = visit()
    tabs = [first, *(first.new_tab() for _ in range(9))]
    tables = [seat_at(api, tab) for tab in tabs]
    for table in tables:
        ok(table.post("/messages", {"text": f"At {table.id}"}, 1), 201)
    for tab, table in zip(tabs, tables, strict=True):
        expect(tab.messages).to_contain_text(f"At {table.id}")

    # The first tab was used longest ago, and so polls.
    version = until_turn_of(first, tables[0])["version"]
    first.playable.first.click()
    first.press("Play")
    assert tables[0].summary()["version"] == version + 1


def test_the_old_link_finds_a_seat_that_was_taken_in_the_rematch_after_declining_it(visit, api):
    ada = visit()
    table = api.create(seats=[{}, {"name": "Ben"}, {"name": "Cem"}])
    ada.join(table, "Ada")
    ok(table.post("/end", None, "host"))
    rematch = table.rematch(1, ask=True)
    ada.button("Not this time").click()
    expect(ada.region("Open tables")).to_be_visible()
    ada.open(f"#game={rematch.id}").take_seat("Ada again")
    later = ada.new_tab().open(f"#game={table.id}&invite={table.created['invite']}")
    expect(own_seat(later)).to_contain_text("Ada again")


def test_two_seats_that_share_the_hosts_key_are_both_kept(visit, api):
    ada = visit()
    table = api.create(seats=[{}, {}, {}])
    ada.open(f"#game={table.id}&host={table.tokens['host']}").take_seat("Ada")
    ben = ada.new_tab().open(f"#game={table.id}&invite={table.created['invite']}")
    ben.button("Menu").click()
    ben.button("Use this tab for somebody else").click()
    expect(ben.sheet).to_be_hidden()
    ben.take_seat("Ben").button("Menu").click()
    ben.sheet.get_by_label("A link or key").fill(f" {ada.origin}/#game={table.id}&host={table.tokens['host']} ")
    ben.button("Use the key").click()
    expect(ben.button("Seat a bot")).to_be_visible()
    for tab, name in ((ada, "Ada"), (ben, "Ben")):
        tab.page.reload()
        expect(own_seat(tab)).to_contain_text(name)


def test_a_player_shuts_out_a_lost_phone_and_keeps_the_seat(visit, api):
    ada, phone = visit(), visit()
    phone.expect_failed_requests("401")
    table = seat_at(api, ada)
    expect(own_seat(phone.open(f"#game={table.id}&seat={table.tokens[0]}"))).to_be_visible()
    ada.from_menu("Shut out other devices")
    expect(phone.region("Your place")).to_contain_text("Your seat has a new key, so yours no longer opens it.")
    expect(ada.notice).to_have_text("All your tables have a new key.")
    expect(own_seat(ada.new_tab().open(f"#game={table.id}"))).to_contain_text("Ada")
