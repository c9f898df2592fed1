"""Reads a template: `{name} takes {count:one=a card|other={count:word} cards} and plays {cards:name/dative:and}.`"""

import functools
import string

from msgspec import Struct

ORDINAL = "nth"


class Blank(Struct, frozen=True):
    """A value goes through its `forms`, each with a grammatical case or none, or else picks one of the `choices`."""

    name: str
    forms: tuple[tuple[str, str], ...] = ()
    choices: dict[str, str] = {}  # by CLDR plural category, a template
    is_ordinal: bool = False


@functools.cache  # Templates come from the source and the languages' files, never from a caller.
def parts(template: str) -> tuple[str | Blank, ...]:
    found: list[str | Blank] = []
    for text, name, spec, _ in string.Formatter().parse(template):
        found.append(text)
        if name is not None:
            found.append(_blank(name, spec or ""))
    return tuple(part for part in found if part != "")


def _blank(name: str, spec: str) -> Blank:
    if "=" in spec:
        choices = (choice.partition("=") for choice in spec.removeprefix(f"{ORDINAL}:").split("|"))
        return Blank(name, (), {category: text for category, _, text in choices}, spec.startswith(f"{ORDINAL}:"))
    steps = (step.partition("/") for step in spec.split(":") if step)
    return Blank(name, tuple((form, case) for form, _, case in steps))
