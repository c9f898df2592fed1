"""The languages on offer: English, which is in the code, and one for each `.po` file in this folder."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stammtisch.words.language import Language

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


def find(wish: str | None) -> "Language | None":
    return _load(tag) if (tag := tag_of(wish)) else None


@functools.cache
def _load(tag: str) -> "Language":
    # Only here, so that a process which is never asked for a language does not hold Babel.
    from stammtisch.words.language import Language

    return Language("en_GB", {}) if tag == ENGLISH else Language.from_file(FILES[tag])
