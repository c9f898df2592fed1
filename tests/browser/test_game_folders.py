"""A ruleset's page and its German are in its folder, and the page finds them there."""

import re
import shutil

import pytest
import requests
from playwright.sync_api import expect

from stammtisch.api.pages import BUILT, TABLE
from stammtisch.words import languages
from tests.high_card.serving import PACKAGE
from tests.support.processes import Replica

# The card ranks "king" and "kings" are no titles.
ONE_GAMES_WORDS = re.compile(r"\bKing\b|(?i:peasant|karn(oe|ö)ffel|duel|trump|crown|\bsips?\b)")
HIGH_CARDS_PAGE = """
import { translator } from "../../text/language.js";

const t = translator("high_card");

export const game = {
  stylesheets: [new URL("style.css", import.meta.url)],
  get offer() {
    return { cards: ["AS"], facts: t("Round {round}", { round: 1 }), pitch: t("The highest card wins.") };
  },
  progress: ({ round }) => `Deal no. ${round}`,
};
"""


def test_no_shared_file_names_a_game():
    shared = [path for path in TABLE.rglob("*.*") if path.suffix != ".png" and not path.is_relative_to(BUILT)]
    assert [path for path in (*shared, *languages.FILES.values()) if ONE_GAMES_WORDS.search(path.read_text())] == []


def test_a_package_brings_its_own_page_and_german(visit, tmp_path):
    folder = shutil.copytree(PACKAGE, tmp_path / "package") / "high_card"
    (folder / "page").mkdir()
    (folder / "page/index.js").write_text(HIGH_CARDS_PAGE)
    (folder / "page/style.css").write_text("[aria-label='High Card'] .pitch { letter-spacing: 2px }")
    (folder / "de.po").write_text('msgid "The highest card wins."\nmsgstr "Die höchste Karte gewinnt."\n')
    with Replica(tmp_path, PYTHONPATH=folder.parent) as server:
        vroni = visit(server.url, locale="de-DE").open()
        expect(vroni.page.locator(".offer h2")).to_have_text(["König und Bauer", "Karnöffel", "High Card"])
        expect(vroni.region("High Card").locator(".facts")).to_have_text("Runde 1")
        pitch = vroni.region("High Card").get_by_text("Die höchste Karte gewinnt.")
        expect(pitch).to_have_css("letter-spacing", "2px")

        vroni.region("High Card").get_by_role("button", name=vroni.t("Play against bots")).click()
        expect(vroni.page.locator(".heading")).to_contain_text("Deal no. 1")
        vroni.press("Hold")  # What the page leaves out comes from the fallback.
        vroni.page.close()


BROKEN_PAGES = {
    "bad syntax": "export const game = {",
    "no game": "export const page = {};",
    "another's id": 'export const game = { id: "karnoeffel" };',
    "lost import": 'import "./lost.js"; export const game = {};',
    "lost stylesheet": 'export const game = { stylesheets: [new URL("lost.css", import.meta.url)], title: "Own" };',
    "throws at once": 'throw new Error("Oops");',
    "throws in its offer": 'export const game = { get offer() { throw new Error("Oops"); } };',
    "wrong offer": "export const game = { offer: { cards: 5 } };",
    "throws in its deck": "export const game = { deck: { card: (code) => code.no.such } };",
    "throws at the table": "export const game = { controls: (session) => session.no.such };",
}


@pytest.fixture(scope="module")
def with_a_page(tmp_path_factory):
    """A server, and the script of High Card's page, which is read anew for each visitor."""
    root = tmp_path_factory.mktemp("with_a_page")
    script = shutil.copytree(PACKAGE, root / "package") / "high_card/page/index.js"
    script.parent.mkdir()
    script.touch()
    with Replica(root, PYTHONPATH=root / "package") as server:
        yield server, script


def plays_high_card_beside_the_others(visitor):
    expect(visitor.page.locator(".offer h2")).to_have_text(["King and Peasant", "Karnöffel", "High Card"])
    expect(visitor.region("Karnöffel")).to_contain_text("since 1426")
    visitor.region("High Card").get_by_role("button", name="Play against bots").click()
    visitor.press("Hold")


@pytest.mark.parametrize("fault", BROKEN_PAGES)
def test_a_broken_page_gives_way_to_the_fallback_and_harms_no_other(visit, with_a_page, fault):
    server, script = with_a_page
    script.write_text(BROKEN_PAGES[fault])
    ada = visit(server.url)
    ada.expect_failed_requests("404")
    plays_high_card_beside_the_others(ada.open())
    [told] = [error for error in ada.errors if error.startswith("The page of high_card is broken")]
    ada.errors[:] = [error for error in ada.errors if error != told and "high_card/lost.css" not in error]


def test_a_page_that_never_finishes_loading_is_not_waited_for(visit, with_a_page):
    server, script = with_a_page
    script.write_text("await new Promise(() => {}); export const game = {};")
    plays_high_card_beside_the_others(visit(server.url).open())


def test_of_a_rulesets_folder_only_the_page_is_served(server):
    def get(path, **headers):
        return requests.get(f"{server.url}/table/{path}", headers=headers, timeout=10)

    for path in ("games/karnoeffel/index.js", "built/page.js", "text/de.json"):
        headers = get(path).headers
        assert "script-src 'self'" in headers["Content-Security-Policy"]
        assert get(path, **{"If-None-Match": headers["ETag"]}).status_code == 304
    for path in (
        "games/karnoeffel/..%2Fsentences.py",
        "games/karnoeffel/de.po",
        "games/skat/index.js",
        "text/tlh.json",
    ):
        assert get(path).status_code == 404


def test_without_its_catalogs_the_page_is_in_english_and_can_try_again(visit):
    vroni = visit(locale="de-DE")
    vroni.expect_failed_requests("ERR_FAILED")
    vroni.page.route("**/de.json*", lambda route: route.abort())
    vroni.open().page.get_by_label("Language").select_option("Deutsch")
    expect(vroni.notice).to_contain_text("The table cannot be reached.")
    expect(vroni.page.get_by_label("Language")).to_have_value("en")
    vroni.page.unroute("**/de.json*")
    vroni.page.get_by_label("Language").select_option("Deutsch")
    expect(vroni.page.get_by_label("Sprache")).to_have_value("de")
