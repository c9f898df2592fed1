"""The languages on offer: English, which is in the code, and one for each `.po` file in this folder."""

import functools
import re
from pathlib import Path

from stammtisch.rules import RULESETS
from stammtisch.rules.declarations import BadDeclaration
from stammtisch.rules.registry import folders
from stammtisch.rules.sentences import Language
from stammtisch.words.bidi import isolated

ENGLISH = "en"
FILES = {path.stem.replace("_", "-"): path for path in sorted(Path(__file__).parent.glob("*.po"))}


def tags() -> list[str]:
    return [ENGLISH, *FILES]


def tag_of(wish: str | None) -> str | None:
    """`de`, `DE`, `de-AT` and `de_DE.UTF-8` all give `de`. None for a language that we lack."""
    name, known = (wish or "").strip().partition(".")[0][:35].lower().replace("_", "-"), {t.lower(): t for t in tags()}
    while name and name not in known:
        name = name.rpartition("-")[0]
    return known.get(name)


def find(wish: str | None, ruleset: str = "") -> Language | None:
    """A ruleset may have its own words, such as for the cards."""
    return _load(tag, ruleset) if (tag := tag_of(wish)) else None


def catalogs(tag: str) -> dict[str, dict[str, dict[str, str]]]:
    """The shared one, under the empty name, and then each ruleset's under its id."""
    from stammtisch.words.translation import read  # Only here, so that a process holds Babel only if it needs it.

    return {owner: read(path) for owner, path in files_of(tag).items()}


def files_of(tag: str) -> dict[str, Path]:
    paths = {"": FILES[tag]} | {ruleset: folder / FILES[tag].name for ruleset, folder in folders().items()}
    return {owner: path for owner, path in paths.items() if path.exists()}


def read_those_of(ruleset: str) -> None:
    """So that a fault in a package's files shows at the start."""
    for file in FILES.values():
        if (folder := folders().get(ruleset)) and (path := folder / file.name).exists():
            from stammtisch.words.translation import read

            for template, words in (entry for context in read(path).values() for entry in context.items()):
                if unknown := _blanks(words) - _blanks(template):
                    raise BadDeclaration(f"In {path.name}, {words!r} has {{{min(unknown)}}}, which its msgid lacks.")


def _blanks(template: str) -> set[str]:
    return set(re.findall(r"\{(\w+)", template))


@functools.cache
def _load(tag: str, ruleset: str) -> Language:
    if tag == ENGLISH:
        return Language(isolated)
    from stammtisch.words.translation import Translation

    found = catalogs(tag)
    # The built-in games come last, for not every refusal says which game it is from.
    others = [catalog for owner, catalog in found.items() if not owner or RULESETS[owner].is_built_in]
    return Translation(tag, [found.get(ruleset, {}), *others])
