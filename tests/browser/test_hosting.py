"""Running a table from the page: invites, settings, and a rematch that asks."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import seat_at
from tests.support.client import of_seats, ok


def test_a_new_invite_shuts_out_the_old_one_and_nobody_is_left_handing_that_out(visit, api):
    ada, ben, late = visit(), visit(), visit()
    late.expect_failed_requests("403")
    table = api.create(seats=[{}, {}, {}, {}], shared_host=True)
    ada.join(table, "Ada")
    ben.join(table, "Ben")
    old = ben.page.get_by_label("Invite link").input_value()
    ada.from_menu("New invite")
    new = ada.sheet.get_by_label("Invite link").input_value()
    expect(ben.region("Your place")).to_contain_text("no invite that works")

    late.page.goto(old)
    late.page.get_by_label("Your name").fill("Cem")
    late.button("Take a seat").click()
    expect(late.notice).to_contain_text("not its invite")
    late.page.goto(new)
    late.take_seat("Cem")

    for link in (new, old):
        tab = ben.new_tab()
        tab.page.goto(link)
        expect(tab.page.get_by_label("Invite link")).to_have_value(new)


def test_a_new_invite_outlasts_another_tab_and_reaches_a_player_who_missed_the_change(visit, api):
    ada, ben = visit(), visit()
    table = api.create(seats=[{}, {}, {}], shared_host=True)
    ben.join(table, "Ben").page.goto("about:blank")
    other = ada.join(table, "Ada").new_tab().open(f"#game={table.id}")
    expect(other.page.get_by_label("Invite link")).to_be_visible()
    ada.from_menu("New invite")
    new = ada.sheet.get_by_label("Invite link").input_value()
    ok(table.post("/messages", {"text": "Later"}, "host"), 201)
    expect(other.messages).to_contain_text("Later")
    ada.page.reload()
    ben.page.goto(new)
    for visitor in (ada, ben):
        expect(visitor.page.get_by_label("Invite link")).to_have_value(new)


@pytest.mark.parametrize("stream", ["quick", "silent"])
def test_a_rematch_goes_on_without_those_who_never_answer(visit, api, stream):
    ada = visit()
    seat_at(api, ada, "karnoeffel", others=3, shared_host=True)
    ada.from_menu("End the game")
    held = []
    expect(ada.button("Rematch")).to_be_visible()
    if stream == "silent":  # Each removal after the first then names a stale version.
        ada.page.route("**/view/stream*", lambda route: held.append(route))
    ada.button("Rematch").click()
    ada.button("Stop waiting").click()
    with ada.page.expect_response(lambda reply: "/seats/3" in reply.url and reply.ok):
        ada.sheet.get_by_role("button", name="Stop waiting").click()
    for route in held:
        route.continue_()
    assert stream == "quick" or [reply.status for reply in ada.changes].count(409) == 2
    expect(ada.page.locator(".plate")).to_have_text(["Ada", "Free", "Free", "Free"])
    expect(ada.button("Seat a bot")).to_be_visible()


def test_the_last_person_to_step_away_is_told_that_the_game_waits(visit):
    ada = visit().open()
    ada.region("King and Peasant").get_by_role("button", name="Play against bots").click()
    expect(ada.cards).to_have_count(13)
    ada.expect_failed_requests("409")
    ada.button("Menu").click()
    ada.button("Step away").click()
    expect(ada.region("Your place")).to_contain_text("Everybody is away, so the game waits.")


def test_a_shared_host_adds_a_clock_that_marks_people_away_but_cannot_list_the_table(visit, api):
    ada = visit()
    table = seat_at(api, ada, shared_host=True)
    ada.button("Menu").click()
    ada.sheet.get_by_text("Name, clock and settings").click()
    ada.sheet.get_by_label("Turn clock").select_option(label="5 minutes")
    ada.sheet.get_by_label("Bots’ pace").select_option(label="Normal")
    ada.button("Apply").click()
    expect(ada.sheet.get_by_role("alert")).to_have_text("The table’s settings are changed.")
    assert table.summary().items() >= {"turn_seconds": 300, "bot_delay_ms": 850, "away_after": 2}.items()
    expect(ada.sheet.get_by_label("Public")).to_have_count(0)


def test_a_rematch_waits_for_each_answer(visit, api):
    ada, ben, cem = visit(), visit(), visit()
    table = api.create(seats=[{}, {}, {}], shared_host=True)
    for visitor, name in ((ada, "Ada"), (ben, "Ben"), (cem, "Cem")):
        visitor.join(table, name)
    ada.from_menu("End the game")
    ada.button("Rematch").click()
    expect(ada.region("Your place")).to_contain_text("No answer yet from Ben and Cem.")

    cem.button("Not this time").click()
    expect(ada.region("Your place")).to_contain_text("No answer yet from Ben.")
    ada.button("Seat a bot").click()
    ben.open().page.reload()
    ben.new_tab().open(f"#game={ada.game_id()}").button("I’m in").click()
    expect(ada.cards.first).to_be_visible()
    rematch = ok(api.get(f"/v1/games/{ada.game_id()}"))
    assert (of_seats(rematch, "name"), of_seats(rematch, "away")) == (["Ada", "Ben", "Resi"], [False] * 3)
