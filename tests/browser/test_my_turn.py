"""Being told of one's turn, and passing without being asked."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import INTERNAL_ERROR, endpoint, seat_at, until_turn_of
from tests.support.client import KARNOEFFEL

# The real ones are still called.
LISTEN = """{
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
}"""
# Without a window Chromium shows no notification, so the last step is noted instead. The worker is the real one.
LOOK_AWAY = """{
  window.shown = new Map();
  document.hasFocus = () => false;
  Object.defineProperty(Notification, "permission", { get: () => window.answer ?? "default" });
  Notification.requestPermission = async () => (window.answer = window.willAnswer);
  Object.assign(ServiceWorkerRegistration.prototype, {
    async showNotification(title, { tag, body, data }) { shown.set(tag, [title, body, data, this.active.scriptURL]); },
    getNotifications: async ({ tag }) => [{ close: () => shown.delete(tag) }],
  });
}"""


def choose(visitor, setting):
    visitor.button("Menu").click()
    visitor.sheet.get_by_role("checkbox", name=setting).click()
    visitor.close_sheet()


def off_turn(visitor, table):
    version = table.play_until(lambda view: view["turn"] == 1)["version"]
    expect(visitor.page.locator(f".game[data-version='{version}']")).to_be_visible()


def test_the_title_tells_of_a_turn_and_a_sound_does_once_it_is_asked_for(visit, api):
    ada = visit()
    ada.page.add_init_script(LISTEN)
    table = seat_at(api, ada, title="Friday")
    until_turn_of(ada, table)
    expect(ada.page).to_have_title("Your turn · Friday · Stammtisch")
    off_turn(ada, table)
    expect(ada.page).to_have_title("Friday · Stammtisch")
    assert ada.page.evaluate("notes") == 0

    choose(ada, "Play a sound")
    ada.page.wait_for_function("() => notes === 2")
    until_turn_of(ada, table)
    ada.say("Once for each turn")
    expect(ada.messages).to_contain_text("Once for each turn")
    assert ada.page.evaluate("notes") == 4


def test_a_notification_comes_with_the_turn_and_goes_with_it(visit, api):
    ada = visit()
    ada.page.add_init_script(LOOK_AWAY)
    table = seat_at(api, ada)
    off_turn(ada, table)
    ada.page.evaluate("window.willAnswer = 'denied'")
    ada.button("Menu").click()
    box = ada.sheet.get_by_role("checkbox", name="Show a notification")
    box.click()
    expect(ada.notice).to_contain_text("does not allow notifications")
    expect(box).not_to_be_checked()
    ada.close_sheet()

    ada.page.evaluate("window.willAnswer = 'granted'")
    choose(ada, "Show a notification")
    until_turn_of(ada, table)
    shown = ada.page.wait_for_function("() => [...shown.values()][0]").json_value()
    assert shown == ["Your turn", "King and Peasant", ada.page.url, f"{ada.origin}/table/notifier.js"]
    off_turn(ada, table)
    ada.page.wait_for_function("() => shown.size === 0")


def cannot_play(view):
    return [move["type"] for move in view["legal_moves"]] == ["pass"]


def test_it_passes_by_itself_after_a_pause_and_only_when_nothing_can_be_played(visit, api):
    ada = visit()
    ada.page.clock.install()
    table = seat_at(api, ada)
    choose(ada, "Pass for me")
    until_turn_of(ada, table, lambda view: view["table"] and not cannot_play(table.view(0)))
    ada.page.clock.run_for(15_000)
    assert ada.moves_sent() == []

    choose(ada, "Pass for me")
    until_turn_of(ada, table, lambda view: cannot_play(table.view(0)))
    table.change(paused=True)
    expect(ada.page.locator(".paused")).to_be_visible()
    choose(ada, "Pass for me")
    ada.stop_time()
    version = table.change(paused=False)["version"]
    expect(ada.caption).to_contain_text("You cannot play, and will pass in a moment.")
    assert not ada.page.title().startswith("Your turn")
    ada.page.clock.run_for(1100)
    assert ada.moves_sent() == []
    with ada.page.expect_response(lambda reply: "/moves" in reply.url and reply.ok):
        ada.page.clock.run_for(4500)
    assert ada.moves_sent() == ["pass"] and table.summary()["version"] == version + 1


def test_a_pass_that_fails_gives_the_turn_back_to_the_player(visit, api):
    ada = visit()
    ada.expect_failed_requests("500")
    table = seat_at(api, ada)
    until_turn_of(ada, table, lambda view: cannot_play(table.view(0)))
    ada.page.route(endpoint("moves"), lambda route: route.fulfill(status=500, json=INTERNAL_ERROR))
    choose(ada, "Pass for me")
    expect(ada.notice).to_have_text(INTERNAL_ERROR["detail"])
    expect(ada.caption).to_contain_text("Your turn.")
    assert ada.page.title().startswith("Your turn") and ada.moves_sent() == ["pass"]


PAUSES = """async (thinkingMs) => {
  const { AutoPass } = await import("/table/state/auto-pass.js");
  localStorage.setItem("stammtisch.autoPass", '"on"');
  const [pauses, auto] = [[], new AutoPass(() => {})];
  let [now, version] = [1, 0];
  Date.now = () => now;
  window.setTimeout = (_, ms) => pauses.push(ms);
  const turn = (types, moving) => {
    const view = { version, legal_moves: types.map((type) => ({ type, cards: [] })) };
    auto.watch({ view, onTurn: true, moving, announcements: {} });
  };
  for (; version < 5; version++) {
    turn(["play", "pass"], false);
    now += thinkingMs;
    turn(["play", "pass"], true);
  }
  for (; version < 55; version++) turn(["pass"], false);
  return pauses;
}"""


@pytest.mark.parametrize("thinking", [700, 8000])
def test_the_pause_is_as_long_as_the_players_own_choices_and_never_the_same(visit, thinking):
    ada = visit().open()
    expect(ada.region("Karnöffel")).to_be_visible()
    pauses = ada.page.evaluate(PAUSES, thinking)
    assert len(set(pauses)) == 50 and 0.8 * thinking <= min(pauses) and max(pauses) <= 1.2 * thinking


def test_a_game_without_a_pass_offers_none(visit, api):
    ada = visit()
    seat_at(api, ada, KARNOEFFEL, others=3)
    ada.button("Menu").click()
    expect(ada.sheet.get_by_role("checkbox")).to_have_count(2)
    expect(ada.sheet).not_to_contain_text("Pass for me")
