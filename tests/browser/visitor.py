"""A person at the table, in one browser tab."""

import re

from playwright.sync_api import expect

from tests.browser.catalogs import in_german

PATIENCE_MS = 45_000
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
# An old small phone, what Safari leaves of a newer one, and the same on its side.
SMALL, SHORT, SIDEWAYS = ({"width": width, "height": height} for width, height in ((320, 568), (375, 553), (667, 331)))
RANK_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

# As on a plain-http address in a home network, where browsers withhold these two.
PREPARE = """
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;
if (location.protocol === "http:") localStorage.setItem("stammtisch.pace", '"brisk"');
"""
# A test clicks faster than any hand. To the page its clicks are a second apart, unless it means a double tap.
SPACE_CLICKS = """{
  let time = 0;
  const stamp = (event) => Object.defineProperty(event, "timeStamp", { value: (time += window.clickGapMs ?? 1000) });
  addEventListener("click", stamp, { capture: true });
}"""


def endpoint(path):
    """Matches the API's URLs that end in this path, whatever their query."""
    return re.compile(rf"/v1/(.*/)?{re.escape(path.strip('/'))}(\?|$)")


INTERNAL_ERROR = {"code": "internal_error", "detail": "Something went wrong."}
CONFLICT = "Failed to load resource: the server responded with a status of 409 (CONFLICT)"


class Visitor:
    """A name that a test passes in is as the page shows it. The steps here find their own way in either language."""

    def __init__(self, page, origin, locale="en-GB"):
        self.page = page
        self.origin = origin
        self.locale = locale
        self.origins = [origin]
        self.errors = []
        self.changes = []  # the replies to requests that name a version
        self.requests = []
        self._expected_errors = []
        self.cards = page.get_by_role("group", name=self.t("Your hand")).get_by_role("button")
        self.playable = page.locator(".slot.playable")
        self.picked_up = page.locator(".slot[aria-pressed=true]")
        self.seats = page.get_by_role("list", name=self.t("Seats")).get_by_role("listitem")
        self.caption = page.locator(".caption")
        self.notice = page.get_by_role("alert")
        self.voice = page.get_by_role("log")
        self.sheet = page.get_by_role("dialog")
        self.messages = page.get_by_role("group", name=self.t("Messages"))

    @classmethod
    def first_in(cls, context, origin, locale="en-GB"):
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(PREPARE + SPACE_CLICKS)
        visitor = cls(context.new_page(), origin, locale)
        context.on("console", lambda line: line.type == "error" and visitor.errors.append(line.text))
        context.on("weberror", lambda thrown: visitor.errors.append(thrown.error.stack))
        context.on("request", lambda request: visitor.requests.append(request))
        context.on("response", lambda reply: "version=" in reply.url and visitor.changes.append(reply))
        return visitor

    def new_tab(self):
        return Visitor(self.page.context.new_page(), self.origin, self.locale)

    def t(self, english):
        return in_german(english) if self.locale.startswith("de") else english

    def expect_failed_requests(self, reason):
        """Chromium itself logs each refused or broken request as a console error."""
        self._expected_errors.append(re.compile(f"Failed to load resource: .*{reason}"))

    def faults(self):
        inside = ("data:", *(f"{origin}/" for origin in self.origins))
        errors = [error for error in self.errors if not any(known.match(error) for known in self._expected_errors)]
        # A change to the table races the stream for its version, and is meant to be sent again if it loses.
        sent = [(reply.request.method, reply.url.partition("?")[0]) for reply in self.changes]
        for place, reply in enumerate(self.changes):
            if reply.status == 409 and sent[place] in sent[place + 1 :] and CONFLICT in errors:
                errors.remove(CONFLICT)
        return errors + [request.url for request in self.requests if not request.url.startswith(inside)]

    def open(self, fragment=""):
        self.page.goto(f"{self.origin}/{fragment}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def card(self, code):
        return self.page.locator(f".slot[data-card='{code}']")

    def hand(self):
        return self.cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")

    def take_seat(self, name):
        self.page.get_by_label(self.t("Your name")).fill(name)
        self.button(self.t("Take a seat")).click()
        expect(self.page.locator(".seat.yours")).to_contain_text(name)
        return self

    def join(self, table, name):
        return self.open(f"#game={table.id}&invite={table.created['invite']}").take_seat(name)

    def open_table(self, title, name, choices=None, numbers=None, ticks=()):
        """Fills in the form for a new table. Returns the game's id."""
        self.region(title).get_by_role("button", name=self.t("Open a table")).click()
        self.sheet.get_by_label(self.t("Your name")).fill(name)
        self.unfold()
        for label, choice in (choices or {}).items():
            self.sheet.get_by_role("combobox", name=label, exact=True).select_option(label=choice)
        for label, number in (numbers or {}).items():
            self.sheet.get_by_role("spinbutton", name=label, exact=True).fill(str(number))
        for label in ticks:
            self.sheet.get_by_role("checkbox", name=label).click()
        self.button(self.t("Open the table")).click()
        expect(self.page.locator(".seat.yours")).to_contain_text(name)
        return self.game_id()

    def unfold(self):
        """Opens all that is folded away in the sheet."""
        expect(self.sheet).to_be_visible()
        for summary in self.sheet.locator("details:not([open]) > summary").element_handles():
            summary.click()

    def close_sheet(self):
        self.sheet.get_by_role("button", name=self.t("Close"), exact=True).click()
        expect(self.sheet).to_be_hidden()

    def game_id(self):
        return re.search(r"game=(\w+)", self.page.url)[1]

    def wait_for_turn(self, version=None):
        at_version = "" if version is None else f"[data-version='{version}']"
        expect(self.page.locator(f".game{at_version} .your-turn")).to_be_visible()

    def press(self, name):
        """Clicks a button that makes a move, and waits until the service has taken it."""
        with self.page.expect_response(endpoint("moves")) as answer:
            self.button(name).click()
        assert answer.value.ok, answer.value.text()

    def play(self, cards):
        for code in cards:
            if self.card(code).get_attribute("aria-pressed") == "false":
                self.card(code).click()
        self.press(self.t("Play"))

    def ask_for_hint(self):
        """By its key. Returns when the hint is shown, and its button can be pressed."""
        expect(self.page.locator(".actions [aria-busy]")).to_have_count(0)
        self.page.keyboard.press("h")
        expect(self.page.locator(".hinted")).to_be_visible()

    def tap_again(self):
        """The second half of a double tap, wherever the pointer is. As on iOS, its count is 1."""
        self.page.evaluate("window.clickGapMs = 150")
        self.page.mouse.down()
        self.page.mouse.up()
        self.page.evaluate("delete window.clickGapMs")

    def hold(self, path):
        """Leaves the next request for this path unanswered. It is in the list, for the test to pass on."""
        held = []
        self.page.route(endpoint(path), lambda route: held.append(route), times=1)
        return held

    def without_game_folders(self):
        """So that the fallback plays every game."""

        def answer(route):
            script = route.fetch()
            route.fulfill(response=script, body=re.sub(r'"FOLDERS": \[.*?\]', '"FOLDERS": []', script.text(), count=1))

        self.page.route("**/page.js*", answer)
        return self

    def creates_with(self, **fields):
        """Adds to the next table that is opened what the form cannot. The reply is put into what this returns."""
        created = {}

        def send(route):
            reply = route.fetch(post_data=route.request.post_data_json | fields)
            created.update(reply.json())
            route.fulfill(response=reply)

        self.page.route(re.compile(r"/v1/games\?lang=\w+$"), send, times=1)
        return created

    def moves_sent(self):
        """Each as its type, cards and args, and once however often it was repeated."""
        self.page.evaluate(
            "fetch('/table/art/icon.svg').catch(() => null)"
        )  # All earlier requests are reported by now.
        sent = {
            r.headers["idempotency-key"]: r.post_data_json for r in self.requests if endpoint("moves").search(r.url)
        }
        words = ([move["type"], *move.get("cards", []), *move.get("args", {}).values()] for move in sent.values())
        return [" ".join(map(str, each)) for each in words]

    def stop_time(self):
        """For a page whose clock is installed."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)

    def say(self, text):
        self.page.get_by_label(self.t("Say something")).fill(text)
        self.page.get_by_label(self.t("Say something")).press("Enter")

    def hand_over(self, name, to):
        """Returns the link."""
        self.button(self.t("Menu")).click()
        self.button(self.t("Hand over the seat of {name}").format(name=name)).click()
        self.button(to).click()
        link = self.sheet.get_by_label(self.t("Private link")).input_value()
        self.close_sheet()
        return link

    def own_link(self):
        """For another device, from the first screen or a table."""
        if "game=" in self.page.url:
            self.button("Menu").click()
        self.button("Continue on another device").click()
        link = self.sheet.get_by_label("Private link").input_value()
        self.close_sheet()
        return link

    def continue_by(self, link):
        self.page.goto(link)
        self.button("Continue (as|here)").click()
        expect(self.page).not_to_have_url(re.compile("key="))
        return self

    def from_menu(self, name):
        self.button(self.t("Menu")).click()
        self.sheet.get_by_role("button", name=name).click()
        expect(self.button(self.t("Not now"))).to_be_visible()
        self.sheet.get_by_role("button", name=name).click()


def held_request(visitor, held):
    while not held:
        visitor.page.wait_for_timeout(10)
    return held.pop()


def spoken(code):
    return f"{RANK_NAMES.get(code[:-1], code[:-1])} of {SUIT_NAMES[code[-1]]}"


def seat_at(api, visitor, ruleset="king_and_peasant", others=2, name="Ada", **fields):
    """A game in which the visitor has seat 0 and the test plays the rest. The test gets the visitor's token too."""
    seats = [{}, *({"name": f"Player {number}"} for number in range(1, others + 1))]
    table = api.create(ruleset, seats, **{"seed": "table", **fields})
    with visitor.page.expect_request(endpoint("seats")) as joining:
        visitor.join(table, name)
    table.tokens[0] = joining.value.post_data_json["token"]
    return table


def until_turn_of(visitor, table, reached=lambda view: True):
    """Plays on until it is the visitor's turn, at the service and on the screen. Returns the visitor's view."""
    table.play_until(lambda view: view["turn"] == 0 and reached(view))
    view = table.view(0)
    visitor.wait_for_turn(view["version"])
    return view
