"""The page at a table where people come and go through the API."""

from playwright.sync_api import expect

from tests.browser.visitor import seat_at, until_turn_of
from tests.support.client import ok


def test_the_page_follows_a_pause_a_newcomer_a_leaver_and_the_last_round(api, visit):
    ada = visit()
    table = seat_at(api, ada, others=3, options={"rounds": 0, "drop_in": True}, turn_seconds=600)
    until_turn_of(ada, table)

    table.change(paused=True)
    expect(ada.page.locator(".your-turn")).to_be_hidden()
    expect(ada.playable).to_have_count(0)
    table.change(paused=False)
    ada.wait_for_turn(table.summary()["version"])

    assert table.join("Eli") == 4
    expect(ada.seats).to_have_count(5)
    table.play_until(lambda view: view["phase"] != "play")
    ok(table.delete("/seats/1", 1))
    view = until_turn_of(ada, table, lambda view: view["round"] == 2 and view["phase"] == "play")
    assert view["open_seats"] == [1]
    assert sorted(ada.hand()) == sorted(view["hand"])

    ok(table.post("/end", {"after_round": True}, "host"))
    table.play_until()
    expect(ada.button("Rematch")).to_be_visible()
