"""The English in the page's code, held against its German catalogs."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from stammtisch.api.pages import TABLE

BLANK = re.compile(r"\{(\w+)(?::((?:[^{}]|\{\w+\})+))?\}")


def filled_in(template):
    """The names whose values show in the text."""
    return {name for name, choices in BLANK.findall(template) if not choices} | {
        name for _, choices in BLANK.findall(template) for name in filled_in(choices)
    }


def needed(template):
    """Also the counts that only choose a form."""
    return filled_in(template) | {name for name, _ in BLANK.findall(template)}


def is_well_formed(template):
    choices = [[form.split("=") for form in forms.split("|")] for _, forms in BLANK.findall(template) if forms]
    has_both_forms = all([form[:-1] for form in forms] == [["one"], ["other"]] for forms in choices)
    return has_both_forms and not re.search("[{}]", BLANK.sub("", template))


class Texts:
    """A catalog is a file in a `de` folder. It belongs to the folder above, as does the `t` that reads it."""

    def __init__(self, page):
        paths = sorted(path for path in page.rglob("*.js") if not path.is_relative_to(page / "vendor"))
        found = subprocess.check_output(["node", Path(__file__).with_name("find_texts.mjs"), *paths])
        self.modules = dict(zip(paths, json.loads(found), strict=True))
        self.page = page
        self.shared = page / "text"
        self.catalogs = [path for path in paths if path.parent.name == "de"]
        self.entries = [(path.parents[1], *entry) for path in self.catalogs for entry in self.modules[path]["entries"]]
        self.german = {(folder, english): german for folder, english, german in self.entries}

    def uses(self):
        """Each with its place in the code, and the key of the entry that it reads."""
        for path, module in self.modules.items():
            for use in module["uses"]:
                own = (Path(module["translator"] or path).parent, use["template"])
                key = own if own in self.german else (self.shared, use["template"])
                yield f"{path.relative_to(self.page)}:{use['line']}", use, key

    def not_literal(self):
        return [place for place, use, _ in self.uses() if use["template"] is None or use["values"] is None]

    def untranslated(self):
        return [(place, key[1]) for place, _, key in self.uses() if key[1] is not None and not self.german.get(key)]

    def unused(self):
        used = {key for *_, key in self.uses()}
        return [(folder.name, english) for folder, english in self.german if (folder, english) not in used]

    def defined_twice(self):
        """A game may word a shared text otherwise, but not repeat it."""
        counts = Counter((folder, english) for folder, english, _ in self.entries)
        return [
            (folder.name, english)
            for (folder, english), german in self.german.items()
            if counts[folder, english] > 1
            or (folder != self.shared and self.german.get((self.shared, english)) == german)
        ]

    def never_loaded(self):
        imported = {path for module in self.modules.values() for path in module["imports"]}
        return [path.name for path in self.catalogs if str(path) not in imported]

    def blanks_differ(self):
        return [
            english
            for _, english, german in self.entries
            if filled_in(english) != filled_in(german) or not (is_well_formed(english) and is_well_formed(german))
        ]

    def blanks_left_empty(self):
        return [
            (place, name)
            for place, use, key in self.uses()
            if key in self.german and use["values"] is not None
            for name in sorted((needed(key[1]) | needed(self.german[key])) - set(use["values"]))
        ]


FAULTY_PAGE = {
    "text/language.js": 'import { de } from "./de/all.js"; export const t = translator({});',
    "text/de/all.js": """export const de = {
        Pass: "Passen", Pass: "Weiter", Hint: "Tipp", Spare: "Übrig", "Round {round}": "Runde {runde}",
        "{names} won": "{names} {count:one=gewinnt|other=gewinnen}", Open: "Offen {",
    };""",
    "text/de/stray.js": "export const stray = {};",
    "games/skat/words.js": 'import { de } from "./de/all.js"; export const t = translator({ de });',
    "games/skat/de/all.js": 'export const de = { Bid: "Reizen", Hint: "Tipp" };',
    "games/skat/index.js": 'import { t } from "./words.js"; t("Bid"), t("Pass"), t("Hint");',
    "main.js": """import { t } from "./text/language.js";
        t("Bid"), t("Hint"), t("Open"), t("Round {round}", { round, runde });
        t("{names} won", { names });
        t(label);
        labels.map(t);
        t(`Seat ${seat}`);""",
}
FAULTS = {
    Texts.not_literal: ["main.js:4", "main.js:5", "main.js:6"],
    Texts.untranslated: [("main.js:2", "Bid")],
    Texts.unused: [("text", "Spare")],
    Texts.defined_twice: [("skat", "Hint"), ("text", "Pass")],
    Texts.never_loaded: ["stray.js"],
    Texts.blanks_differ: ["Round {round}", "Open"],
    Texts.blanks_left_empty: [("main.js:3", "count")],
}


@pytest.fixture(scope="module")
def texts():
    found = Texts(TABLE)
    assert {folder.name for folder, _ in found.german} == {"text", "karnoeffel", "king_and_peasant"}
    return found


@pytest.mark.parametrize("check", FAULTS, ids=lambda check: check.__name__)
def test_the_pages_texts_pass_each_check(texts, check):
    assert check(texts) == []


def test_each_check_finds_its_fault(tmp_path):
    for name, code in FAULTY_PAGE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code)
    faulty = Texts(tmp_path)
    assert {check: check(faulty) for check in FAULTS} == FAULTS
