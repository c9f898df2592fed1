"""The page's texts and its engine, under Node. tests/words/test_complete.py holds the catalogs to the texts."""

import json
import subprocess
from pathlib import Path

import pytest

from stammtisch.rules import Sentence
from stammtisch.words import languages
from stammtisch.words.translation import Translation
from tests.browser.served import copy_of_the_page
from tests.words import source
from tests.words.cases import CASES, CATALOG
from tests.words.test_complete import names_in, samples

FILL = """
import { readFileSync } from "node:fs";
import { Language } from "./text/templates.js";
const [tag, catalogs, cases] = JSON.parse(readFileSync(0));
console.log(JSON.stringify(cases.map(([template, values]) => new Language(tag, catalogs).words(template, values))));
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return copy_of_the_page(tmp_path_factory.mktemp("catalogs") / "page")


def filled_by_the_page(page, tag, catalogs, cases):
    given = json.dumps([tag, catalogs, cases]).encode()
    return json.loads(subprocess.check_output(["node", "--input-type=module", "--eval", FILL], input=given, cwd=page))


def test_the_pages_engine_fills_in_the_cases_that_the_services_does(page):
    german = [CATALOG, *languages.catalogs("de").values()]
    assert filled_by_the_page(page, "en", [], CASES) == [english for _, _, english, _ in CASES]
    assert filled_by_the_page(page, "de", german, CASES) == [german for *_, german in CASES]
    assert filled_by_the_page(page, "de", german, [("Juggle {n:word}.", {"n": 2})]) == ["Juggle two."]


def test_both_engines_say_other_cards_alike(page):
    hands = (["JOKER"], ["JOKER", "JOKER"], ["RED_7", "104", "EXCUSE", "QS"])
    forms = ("name:and", "name/dative", "sign:cards", "set")
    cases = [(f"{{cards:{form}}}", {"cards": cards}) for cards in hands for form in forms]
    german = [CATALOG, *languages.catalogs("de").values()]
    assert filled_by_the_page(page, "en", [], cases) == [Sentence(text, **values) for text, values in cases]
    assert filled_by_the_page(page, "de", german, cases) == [Translation("de", german).words(*case) for case in cases]


@pytest.mark.parametrize("tag", languages.FILES)
def test_both_engines_say_each_of_the_pages_texts_alike(page, tag):
    catalogs = languages.catalogs(tag)
    for owner, own in catalogs.items():
        both = [own, catalogs[source.SHARED]]
        cases = [(text, {"count": n} | samples(text, n)) for text in source.of_the_page(owner) for n in (1, 2)]
        by_the_service = [Translation(tag, both).words(text, values, "page") for text, values in cases]
        assert filled_by_the_page(page, tag, both, cases) == by_the_service


class Texts:
    """The uses of `t`. One that is imported from a game's folder reads that game's catalog before the shared one."""

    def __init__(self, page, catalogs):
        paths = sorted(page.rglob("*.js"))
        found = subprocess.check_output(["node", Path(__file__).with_name("find_texts.mjs"), *paths])
        self.uses = []
        for path, module in zip(paths, json.loads(found), strict=True):
            read = (catalogs.get(Path(module["translator"] or path).parent.name, {}), catalogs[source.SHARED])
            entries = [catalog.get(context, {}) for catalog in read for context in ("page", "")]
            for use in module["uses"]:
                translation = next(filter(None, (each.get(use["template"]) for each in entries)), None)
                self.uses.append(
                    (f"{path.relative_to(page)}:{use['line']}", use["template"], use["values"], translation)
                )

    def not_literal(self):
        return [place for place, template, values, _ in self.uses if template is None or values is None]

    def untranslated(self):
        return [(place, template) for place, template, _, translation in self.uses if template and not translation]

    def blanks_left_empty(self):
        return [
            (place, name)
            for place, template, values, translation in self.uses
            if translation and values is not None
            for name in sorted(names_in(template + translation) - set(values))
        ]


FAULTY_PAGE = {
    "games/skat/index.js": 'import { t } from "./words.js"; t("Bid"), t("Pass");',
    "main.js": """import { t } from "./text/language.js";
        t("Bid"), t("Pass");
        t("{names} won", { names });
        t(label);
        labels.map(t);
        t(`Seat ${seat}`);""",
}
ITS_CATALOGS = {
    source.SHARED: {"": {"Pass": "Passen", "{names} won": "{names} {count:one=gewinnt|other=gewinnen}"}},
    "skat": {"page": {"Bid": "Reizen"}},
}
FAULTS = {
    Texts.not_literal: ["main.js:4", "main.js:5", "main.js:6"],
    Texts.untranslated: [("main.js:2", "Bid")],
    Texts.blanks_left_empty: [("main.js:3", "count")],
}


@pytest.mark.parametrize("tag", languages.FILES)
def test_the_pages_texts_pass_each_check_and_are_those_that_a_translator_is_given(page, tag):
    catalogs = languages.catalogs(tag)
    texts = Texts(page, catalogs)
    assert {check: check(texts) for check in FAULTS} == {check: [] for check in FAULTS}
    listed = [template for owner in catalogs for template in source.of_the_page(owner)]
    assert sorted(template for _, template, *_ in texts.uses) == sorted(listed) != []


def test_each_check_finds_its_fault(tmp_path):
    for name, code in FAULTY_PAGE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code)
    faulty = Texts(tmp_path, ITS_CATALOGS)
    assert {check: check(faulty) for check in FAULTS} == FAULTS
