"""Choosing a language, and adding one."""

import shutil
import subprocess
import sys

import pytest
import requests

from tests.high_card.serving import high_card_replica
from tests.support.client import Api, ok
from tests.support.contract import Contract
from tests.support.processes import Replica
from tests.words.source import PACKAGE
from tests.words.told import events, told

# Polish has three plural forms, and cases. What the file lacks is said in English.
POLISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "A table for {game:term} opens, with {count:word} seats."
msgstr "Stół do gry {game:term} ma {count} {count:one=miejsce|few=miejsca|other=miejsc}."

msgid "The game begins, with {names:and}."
msgstr "Grają {names:and}."

msgid "{name} suggests {cards:name:and} and says: “{text}”"
msgstr "{name} proponuje {cards:name/accusative:and} i mówi: „{text}”"

msgid "the queen of {suit:suit}"
msgstr "dama {suit:suit}"

msgctxt "accusative"
msgid "the queen of {suit:suit}"
msgstr "damę {suit:suit}"

msgid "spades"
msgstr "pik"

msgid "Only the host may do this."
msgstr "Może to zrobić tylko gospodarz."
"""
POLISH_TITLE = 'msgid "King and Peasant"\nmsgstr "Król i chłop"\n'


@pytest.mark.parametrize("tag", ["de", "DE", "de-AT", "de_DE", "de-Latn-CH", "de_DE.UTF-8", "%20de"])
def test_case_and_region_make_no_difference(api, tag):
    assert told(api.create(), lang=tag)[1] == "Das Spiel beginnt mit Ada, Ben und Cem."


@pytest.mark.parametrize("tag", ["", "tlh", "deu", "-", "../de", "%00", "%FF", "__init__", "x-" * 900])
def test_a_language_that_we_lack_is_the_same_as_none(api, tag):
    table = api.create()
    assert events(table, lang=tag) == table.events()
    assert {event["narration"] for event in table.events()} == {None}


def test_a_language_changes_nothing_but_the_narration(api):
    table = api.create()
    assert [event | {"narration": None} for event in events(table, 0, "de")] == table.events(0)


def test_a_third_language_takes_only_its_files(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "code/stammtisch")
    (copy / "words/pl.po").write_text(POLISH, encoding="utf-8")
    (copy / "rulesets/king_and_peasant/pl.po").write_text(POLISH_TITLE, encoding="utf-8")
    with Replica(tmp_path, PYTHONPATH=copy.parent) as server:
        api = Api(server.url)
        assert told(api.create(seats=5), lang="pl")[0] == "Stół do gry Król i chłop ma 5 miejsc."
        table = api.create()
        ok(table.post("/messages", {"text": "Już", "move": {"type": "play", "cards": ["QS"]}}, 0), 201)
        assert told(table, lang="pl-PL") == [
            "Stół do gry Król i chłop ma 3 miejsca.",
            "Grają Ada, Ben i Cem.",
            "Cem deals round 1.",
            "Ada proponuje damę pik i mówi: „Już”",
        ]
        assert table.post("/end?lang=pl", who=0).json()["detail"] == "Może to zrobić tylko gospodarz."
        assert "`en`, `de`, `pl`." in api.get("/openapi.json").text
        assert '"LANGUAGES": ["en", "de", "pl"]' in requests.get(f"{server.url}/table/built/page.js", timeout=30).text
        for_the_page = requests.get(f"{server.url}/table/text/pl.json", timeout=30).json()
        assert for_the_page["king_and_peasant"] == {"": {"King and Peasant": "Król i chłop"}}


def test_a_game_without_sentences_has_those_that_all_games_share(tmp_path):
    with high_card_replica(tmp_path) as server:
        api = Api(server.url, Contract(requests.get(f"{server.url}/openapi.json", timeout=30).text))
        table = api.create("high_card", 2, seed="pot")
        table.play_until()
        found = {event["type"]: event["narration"] for event in events(table, lang="de")}
    assert {type for type, sentence in found.items() if not sentence} == {
        "peeked",
        "doubled",
        "held",
        "shown",
        "pot_taken",
    }
    assert found["game_created"] == "Ein Tisch für High Card mit zwei Plätzen wird eröffnet."
    assert found["round_ended"].endswith(" gewinnt Runde 2.")


def test_babel_is_loaded_only_for_a_language_other_than_english():
    program = (
        "import sys, stammtisch.api.app; from stammtisch.words.languages import find\n"
        "for tag in (None, 'tlh', 'en', 'de'): find(tag); print('babel' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False"] * 3 + ["True"]
