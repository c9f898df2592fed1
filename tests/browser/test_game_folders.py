"""A ruleset's page and its German are in its folder, and the page finds them there."""

import re
import shutil

import requests
from playwright.sync_api import expect

from stammtisch.api.pages import TABLE
from stammtisch.words import languages
from tests.high_card.serving import PACKAGE
from tests.support.processes import Replica

# The card ranks "king" and "kings" are no titles.
ONE_GAMES_WORDS = re.compile(r"\bKing\b|(?i:peasant|karn(oe|ö)ffel|duel|trump|crown|\bsips?\b)")
HIGH_CARDS_PAGE = """
import { translator } from "../../text/language.js";
import { fallbackGame } from "../fallback/index.js";

const t = translator("high_card");
const ruleset = { id: "high_card", title: "High Card", description: "", min_players: 2, max_players: 3, options: [] };

export const game = {
  ...fallbackGame(ruleset),
  stylesheets: [new URL("style.css", import.meta.url)],
  get offer() {
    return { cards: ["AS"], facts: t("Round {round}", { round: 1 }), pitch: t("The highest card wins.") };
  },
};
"""


def test_no_shared_file_names_a_game():
    shared = [path for path in TABLE.rglob("*") if path.is_file() and not path.is_relative_to(TABLE / "vendor")]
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
        vroni.page.close()


def test_of_a_rulesets_folder_only_the_page_is_served(server):
    def get(path, **headers):
        return requests.get(f"{server.url}/table/{path}", headers=headers, timeout=10)

    for path in ("games/karnoeffel/index.js", "games/index.js", "text/vocabulary.js", "text/de.json"):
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
    vroni.page.route("**/de.json", lambda route: route.abort())
    vroni.open().page.get_by_label("Language").select_option("Deutsch")
    expect(vroni.notice).to_contain_text("The table cannot be reached.")
    expect(vroni.page.get_by_label("Language")).to_have_value("en")
    vroni.page.unroute("**/de.json")
    vroni.page.get_by_label("Language").select_option("Deutsch")
    expect(vroni.page.get_by_label("Sprache")).to_have_value("de")
