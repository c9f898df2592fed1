"""Every screen and sheet of both games, on a desktop and on phones of four shapes, in both languages."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import Inspection, faults_on
from tests.browser.visitor import DESKTOP, PHONE, SHORT, SIDEWAYS, SMALL
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, in_phase, ok

SETTINGS = {
    "desktop-en": (DESKTOP, "en-GB"),
    "phone-de": (PHONE, "de-DE"),
    "small-de": (SMALL, "de-DE"),
    "short-en": (SHORT, "en-GB"),
    "sideways-de": (SIDEWAYS, "de-DE"),
}
TITLE = "The regulars of the Golden Stag, every second Friday at 8"
NAMES = ("Annemarie Hinterhuber", "Benedikt", "Cemile", "Benedikt", "Eleonore")
TALK = "Whoever loses this one fetches the next round, and the pretzels too, with plenty of mustard on the side."
PRESIDENT = {"twos_high": True, "king_chooses": True, "vice_titles": True, "duels": False, "revolution": True}

GO_TO = """(hash) => new Promise((resume) => {
    window.heldOn = null;
    addEventListener("hashchange", resume, { once: true });
    location.hash = hash;
})"""
# The shortest timers run on, since axe-core needs them.
HOLD_ON = """(selector) => {
    window.heldOn = selector;
    window.ownTimeout ??= setTimeout;
    window.setTimeout = (action, ms) =>
        ownTimeout(() => (ms > 20 && heldOn && document.querySelector(heldOn)) || action(), ms);
}"""


def people(count):
    return [{"name": name} for name in NAMES[:count]]


class Tour(Inspection):
    def __init__(self, visitor, label):
        super().__init__(visitor.page, label, (*NAMES, TALK, TITLE))
        self.visitor = visitor.open()
        self.t = visitor.t
        expect(self.find(".offer")).to_have_count(2)

    def find(self, selector):
        return self.page.locator(selector)

    def text(self, english):
        return self.page.get_by_role("main").get_by_text(self.t(english))

    def button(self, english):
        return self.visitor.button(self.t(english))

    def go_to(self, table, seat=None, host=False, invited=False):
        """Opens the table as it stands, so that nothing has to be played out on the screen."""
        secrets = {
            "seat": table.tokens[seat],
            "host": host and table.tokens["host"],
            "invite": invited and table.created["invite"],
        }
        given = "".join(f"&{name}={value}" for name, value in secrets.items() if value)
        self.page.evaluate(GO_TO, f"game={table.id}{given}")
        expect(self.find(".game")).to_have_attribute("data-version", str(table.summary()["version"]))

    def hold_on(self, selector):
        """The page's timers stop once this shows, until the next table is opened."""
        self.page.evaluate(HOLD_ON, selector)
        return self.find(selector)

    def look_at_sheet(self, name, landmark):
        expect(self.visitor.sheet.locator(landmark).first).to_be_attached()
        self.visitor.unfold()
        self.look(name, self.visitor.sheet.locator(landmark))

    def look_behind(self, english, name, landmark):
        """At the sheet that a button opens."""
        self.button(english).click()
        self.look_at_sheet(name, landmark)
        self.visitor.close_sheet()

    def look_back(self, name):
        self.button("Look back").click()
        expect(self.find(".replay .card").first).to_be_visible()
        for _ in range(4):
            self.button("Step forward").click()
        self.look_at_sheet(name, ".replay .card")
        for part in (".replay-table", ".replay-sentence", ".replay-buttons", ".acting"):
            expect(self.find(part).first).to_be_in_viewport(ratio=0.9)
        self.visitor.close_sheet()


@pytest.fixture(params=SETTINGS)
def tour(request, visit):
    screen, locale = SETTINGS[request.param]
    return Tour(visit(screen=screen, locale=locale), request.param)


def test_the_first_screen_and_sitting_down(tour, api):
    waiting = api.create(seats=[*people(2), {}, {}, {}], public=True, turn_seconds=300, title=TITLE)
    waiting.change(options={"rounds": 2, "revolution": True})
    tour.go_to(waiting, 0, host=True, invited=True)
    tour.look("seating as host", tour.find(".changed"))
    tour.look_behind("Change the rules", "other rules", "details .fields")
    tour.look_behind("QR code", "invite", ".qr")

    pairs = api.create(KARNOEFFEL, [*people(2), {}, {}])
    tour.go_to(pairs)
    tour.look("seating as watcher", tour.text("This table is private. Sitting down takes its invite link."))
    tour.go_to(pairs, invited=True)
    tour.look("seating as guest", tour.button("Take a seat"))
    tour.look_behind("Is one of these seats yours?", "way back", ".copy")

    playing = api.create(seats=people(3), public=True, options={"drop_in": True})
    tour.go_to(playing)
    tour.look("watching", tour.text("You are watching."))
    tour.go_to(playing, playing.summary()["turn"])

    with ExitStack() as online:
        for table in (waiting, playing):
            online.enter_context(table.stream(1))
        tour.page.evaluate(GO_TO, "")
        for title in ("Open tables", "Games to watch"):
            expect(tour.visitor.region(tour.t(title))).to_contain_text(NAMES[0])
        tour.look("home", tour.find(".tables .calling"))
    tour.button("Forget this table").first.click()
    tour.look_at_sheet("confirmation", ".danger")
    tour.visitor.close_sheet()

    for title, ruleset in ((tour.t("King and Peasant"), KING_AND_PEASANT), ("Karnöffel", KARNOEFFEL)):
        tour.visitor.region(title).get_by_role("button", name=tour.t("Open a table")).click()
        tour.look_at_sheet(f"new table of {ruleset}", "details .fields")
        tour.visitor.close_sheet()

    key = "player_" + "k" * 32
    ok(api.create(seats=[{"name": NAMES[0], "token": key}, *people(2)]).post("/end", who="host"))
    tour.page.evaluate(GO_TO, f"key={key}")
    tour.look("link from another device", tour.find(".lone .primary"))

    tour.visitor.expect_failed_requests("404")
    tour.page.evaluate(GO_TO, f"game={'0' * 32}")
    expect(tour.page.get_by_role("status")).not_to_have_text(tour.t("Finding your table…"))
    tour.look("no such game", tour.find(".lone"))
    tour.assert_no_faults()


def test_king_and_peasant_with_its_sheets_and_a_duel(tour, api):
    options = {"rounds": 2, "drop_in": True}
    table = api.create(seats=people(5), seed="every screen", options=options, turn_seconds=3600)
    table.play_until(lambda view: view["turn"] == 0 and view["table"] and view["king_and_peasant"]["last_table"])
    tour.go_to(table, 0, host=True, invited=True)
    tour.button("Hint").click()
    ok(table.post("/messages", {"text": TALK}, 1), 201)
    tour.look("play", tour.find(".your-turn"))
    tour.look_behind("Last trick", "last trick", ".card")
    tour.look_behind("History", "history", ".history li")
    tour.look_behind("Rules", "rules", ".pairs")
    if tour.page.viewport_size != DESKTOP:
        tour.look_behind("Talk", "talk", ".log li")
    tour.button("Menu").click()
    tour.look_at_sheet("menu", "details form")
    tour.look_behind("Continue on another device", "other device", ".copy")
    tour.button("Menu").click()
    tour.find(".guests").get_by_text(tour.t("Hand over")).first.click()
    tour.look_at_sheet("handing over", ".buttons")
    tour.visitor.close_sheet()

    table.change(paused=True)
    tour.look("paused", tour.button("Resume"))
    table.change(paused=False)

    table.play_until(lambda view: sum(seat["card_count"] > 0 for seat in view["seats"]) <= 2)
    tour.go_to(table, 0)
    summary = tour.hold_on(".announcement")
    peasant = table.play_until(in_phase("duel_offer"))["turn"]
    tour.look("round summary", summary)
    tour.go_to(table, peasant)
    tour.look("duel offer", tour.button("Challenge"))
    tour.look_behind("Scores", "scores", ".scores")

    table.play_until(in_phase("duel"))
    table.step()
    tour.go_to(table, table.summary()["turn"])
    tour.look("duel", tour.button("Fold"))
    reveal = tour.hold_on(".verdict.loud")
    table.step()
    tour.look("duel reveal", reveal)

    table.play_until(in_phase("play"))
    tour.go_to(table, table.join("Fay"))
    tour.look("sitting out", tour.text("You sit this round out, and are dealt in at the next."))
    table.set_away(2)
    tour.go_to(table, 2)
    tour.look("away", tour.button("I’m back"))

    tour.visitor.expect_failed_requests("401")
    given = ok(table.post("/seats/2/token", {"name": "Sam"}, "host"))["token"]
    tour.look("seat lost", tour.text("Your seat has a new key, so yours no longer opens it."))
    tour.page.evaluate(GO_TO, f"game={table.id}&seat={given}&ask=name")
    tour.look("substitute", tour.button("That’s me"))

    ok(table.post("/end", who="host"))
    tour.go_to(table, 0, host=True)
    tour.look("result", tour.button("Rematch"))
    tour.look_back("look back")
    rematch = table.rematch(1, ask=True)
    tour.look("rematch offered", tour.button("Join the rematch"))
    tour.go_to(rematch, 3)
    tour.look("rematch asked", tour.button("I’m in"))
    tour.assert_no_faults()


def test_king_and_peasant_with_a_revolution_and_a_chosen_exchange(tour, api):
    nines = ["9C", "9D", "9H", "9S"]
    deals = [[["3C", *nines], [], [], []]]
    table = api.create(seats=people(4), seed="every screen", deals=deals, options=PRESIDENT | {"rounds": 2})
    table.step()
    while (turn := table.summary()["turn"]) != 0:
        ok(table.move(turn, "pass"))
    tour.go_to(table, 0)
    announcement = tour.hold_on(".announcement")
    ok(table.move(0, {"type": "play", "cards": nines}))
    tour.look("revolution", announcement)
    tour.go_to(table, 1)
    tour.look("reversed ranks", tour.find(".revolution"))

    tour.go_to(table, table.play_until(in_phase("exchange"))["turn"])
    tour.look("the King gives", tour.find(".your-turn .flag"))
    announcement = tour.hold_on(".announcement")
    table.step()
    tour.look("exchange", announcement)
    for part in announcement.locator(".card, bdi, button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    tour.assert_no_faults()


def test_karnoeffel_with_its_sheets(tour, api):
    # The lowest card dealt face up makes hearts trumps, and the first hand has the longest names of powers.
    deals = [[["2H", "JH", "7H", "6H", "3H"], ["KS", "4H", "5H"], ["9C"], ["10D"]]]
    table = api.create(KARNOEFFEL, people(4), seed="every screen", deals=deals, turn_seconds=3600)
    tour.go_to(table, 0)
    ok(table.post("/messages", {"text": TALK, "move": {"type": "play", "cards": ["JH"]}}, 2), 201)
    tour.look("karnoeffel lead", tour.find(".flag"))
    tour.look_behind("Ladder", "karnoeffel ladder", ".ladder")
    tour.look_behind("Rules", "karnoeffel rules", ".pairs")
    tour.look_behind("Menu", "karnoeffel menu", ".guests")

    table.play_until(lambda view: len(view["table"]) == 3)
    tour.go_to(table, 1)
    tour.look("karnoeffel play", tour.find(".table-cards .card"))
    tour.look_behind("Advise", "karnoeffel advice", ".picks")
    tour.visitor.expect_failed_requests("ERR_INTERNET_DISCONNECTED")
    tour.page.context.set_offline(True)
    tour.look("karnoeffel offline", tour.find(".offline"))
    tour.page.context.set_offline(False)
    expect(tour.find(".offline")).to_have_count(0)
    won = tour.hold_on(".swept")
    table.step()
    tour.look("karnoeffel trick won", won.locator(".card"))
    tour.look_behind("Last trick", "karnoeffel last trick", ".card")

    table.play_until(lambda view: max(view["karnoeffel"]["tricks"]) == 2)
    tour.go_to(table, 0)
    summary = tour.hold_on(".announcement")
    table.play_until(lambda view: view["round"] == 2)
    tour.look("karnoeffel round summary", summary)
    tour.go_to(table, 1)
    tour.look_behind("Scores", "karnoeffel scores", ".scores")

    # Only deals that nobody set up are checked.
    shuffled = api.create(KARNOEFFEL, people(4), options={"rounds_to_win": 1})
    tour.go_to(shuffled)
    tour.look("karnoeffel watching", tour.text("You are watching."))
    shuffled.play_until()
    tour.go_to(shuffled, 0)
    tour.look("karnoeffel result", tour.find(".deal-verdict.sound"))
    tour.look_behind("What was checked", "deals checked", ".copy")
    tour.look_back("karnoeffel look back")
    tour.assert_no_faults()


FLAWS = [
    ("<button></button>", "axe: button-name"),
    ('<p style="color: #555; background: linear-gradient(#333, #444)">Dim</p>', "axe: color-contrast"),
    ('<p style="font-size: 11px">Tiny</p>', 'small: "Tiny"'),
    ('<svg width="20" viewBox="0 0 100 100"><text y="50" font-size="50">K</text></svg>', 'small: "K"'),
    ('<button style="width: 3rem; white-space: nowrap">Far too long</button>', 'cut: "Far too long" overflows'),
    ('<p style="width: 3rem; overflow: hidden; text-overflow: ellipsis">Shortened</p>', 'cut: "Shortened" overflows'),
    ('<p style="width: 3rem; height: 1lh; overflow: hidden">Two lines</p>', 'cut: "Two lines" is clipped'),
    ('<p style="width: 3rem; overflow-wrap: anywhere">Broken</p>', 'cut: "Broken" breaks'),
    ('<p style="position: fixed; top: 0; left: -1rem">Outside</p>', 'cut: "Outside" is off the screen'),
    ('<select style="width: 4rem"><option>A<option>Long choice</select>', 'cut: "Long choice" does not fit'),
    ('<input style="width: 4rem" placeholder="Long example">', 'cut: "Long example" does not fit'),
    ('<p><button>A</button><button style="margin-left: -1rem">B</button></p>', 'covered: "A" and "B"'),
    (
        '<p style="display: grid"><b style="grid-area: 1/1">Below</b><i style="grid-area: 1/1; z-index: 1"></i></p>',
        'covered: "Below" by i',
    ),
    ('<p style="width: 400px; height: 1px"></p>', "sideways: html"),
    ('<div style="overflow: auto"><p style="width: 500px; height: 1px"></p></div>', "sideways: div"),
]


def test_each_check_finds_its_flaw(visit):
    page = visit(screen=PHONE).page
    page.set_content('<html lang="en"><title>Flaws</title><main><p>Sound</p></main>')
    assert faults_on(page) == []
    page.locator("main").evaluate("(main, html) => (main.innerHTML = html)", "".join(html for html, _ in FLAWS))
    faults = faults_on(page)
    assert [flaw for _, flaw in FLAWS if not any(fault.startswith(flaw) for fault in faults)] == []
    assert not any("Shortened" in fault for fault in faults_on(page, typed=["Shortened"]))
