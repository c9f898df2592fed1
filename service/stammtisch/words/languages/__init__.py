"""The languages on offer: English, which is in the code, and one for each `.po` file in this folder."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stammtisch.words.language import Language

ENGLISH = "en"
FILES = {path.stem.lower(): path for path in sorted(Path(__file__).parent.glob("*.po"))}


def tags() -> list[str]:
    return [ENGLISH, *(path.stem.replace("_", "-") for path in FILES.values())]


def find(tag: str | None) -> "Language | None":
    """`de`, `DE`, `de-AT` and `de_DE.UTF-8` all give German. None for a language that we lack."""
    name = (tag or "").strip().partition(".")[0][:35].lower().replace("-", "_")
    while name:
        if name == ENGLISH or name in FILES:
            return _load(name)
        name = name.rpartition("_")[0]
    return None


@functools.cache
def _load(name: str) -> "Language":
    # Only here, so that a process which is never asked for a language does not hold Babel.
    from stammtisch.words.language import Language

    return Language("en_GB", {}) if name == ENGLISH else Language.from_file(FILES[name])
