"""The table says what has happened and who is there, to the eye and to a screen reader."""

from playwright.sync_api import expect

from tests.browser.visitor import seat_at, until_turn_of
from tests.support.client import of_seats, ok


def test_the_history_is_the_services_narration_also_of_what_came_before_the_tab(visit, api):
    table = api.create(seed="table")
    for _ in range(4):
        table.step()
    watcher = visit().open(f"#game={table.id}")
    lines = watcher.page.get_by_role("group", name="What happened").get_by_role("listitem")
    expect(lines.first).to_be_visible()
    for _ in range(4):
        table.step()
    events = ok(table.get("/events?lang=en"))["events"]
    expect(lines).to_have_text(["Round 1 is dealt." if e["type"] == "dealt" else e["narration"] for e in events])


def test_a_screen_reader_hears_play_and_the_turn_inside_an_open_sheet(visit, api):
    ada = visit()
    table = seat_at(api, ada)
    until_turn_of(ada, table)
    table.step()
    ada.button("Rules").click()
    ok(table.post("/messages", {"text": "Wake up"}, 1), 201)
    before = table.summary()["last_event_id"]
    until_turn_of(ada, table)
    heard = ada.sheet.get_by_role("log")
    for event in ok(table.get(f"/events?lang=en&after_id={before}"))["events"]:
        expect(heard).to_contain_text(event["narration"])
    expect(heard).to_contain_text("Player 1 says: Wake up")
    expect(heard).to_contain_text("Your turn.")
    expect(ada.sheet.locator("header")).to_contain_text("Your turn")
    ada.button("Close").click()
    expect(ada.voice).to_contain_text("Your turn.")


def test_the_focus_goes_to_the_summary_which_stays_while_a_short_clock_hurries_play_on(visit, api):
    twin = api.create("karnoeffel", seed="table")
    last_version = twin.play_until(lambda view: view["round"] == 2)["version"] - 1
    moves_before_the_last = last_version - twin.created["version"]
    ada = visit()
    ada.page.clock.install()
    table = seat_at(api, ada, "karnoeffel", others=3)
    for _ in range(moves_before_the_last):
        version = table.step()["version"]
    expect(ada.page.locator(f".game[data-version='{version}']")).to_be_visible()
    ada.page.evaluate("""localStorage.setItem("stammtisch.pace", '"leisurely"')""")
    ada.stop_time()

    table.step()
    table.play_until(lambda view: view["turn"] == 0)
    table.change(turn_seconds=15)
    while table.summary()["turn"] == 0 and not ada.page.locator(".your-turn").count():
        ada.page.clock.run_for(200)
    ada.wait_for_turn(table.summary()["version"])
    summary = ada.region("Round summary")
    expect(summary).to_be_focused()
    expect(summary).to_contain_text("round 1")
    ada.button("Continue").click()
    expect(summary).to_be_hidden()
    expect(ada.playable.first).to_be_focused()


def test_namesakes_are_told_apart_until_one_is_renamed(visit, api):
    ada = visit()
    table = api.create(seats=[{"name": "ada "}, {}, {}])
    ada.open(f"#game={table.id}&invite={table.created['invite']}").page.get_by_label("Your name").fill("Ada")
    ada.button("Take a seat").click()
    ada.button("Take another seat").click()
    ok(table.post("/messages", {"text": "Hello"}, 0), 201)
    expect(ada.page.locator(".plate")).to_have_text(["ada (0)", "Ada(1)", "Free"])
    expect(ada.messages).to_contain_text("(seat 0) Hello")
    ada.button("Menu").click()
    ada.sheet.get_by_label("Your name").fill("Ada L.")
    ada.button("Rename").click()
    expect(ada.page.locator(".plate")).to_have_text(["ada", "Ada L.", "Free"])
    assert of_seats(table.summary(), "name") == ["ada ", "Ada L.", None]


def test_seats_show_who_is_online_and_who_is_away(visit, api):
    ada = visit()
    table = api.create(seats=[{}, {"name": "Ben"}, {"name": "Cem"}, {"name": "Dora"}], shared_host=True)
    with table.stream(1):
        ada.join(table, "Ada")
        expect(ada.seats.nth(1).get_by_role("img", name="online")).to_be_visible()
        expect(ada.seats.nth(2).get_by_role("img", name="offline")).to_be_visible()
    ada.button("Menu").click()
    ada.button("Mark away: Cem").click()
    expect(ada.page.locator(".seat").nth(2)).to_contain_text("Away")
    assert of_seats(table.summary(), "away") == [False, False, True, False]
