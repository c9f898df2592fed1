"""Sentences that keep their values apart, so that they can be said in any language. docs/words.md has the syntax."""

import functools
import math
import re
from collections.abc import Callable, Mapping
from typing import Any, Self

from stammtisch.rules.cards import JOKER, RANK
from stammtisch.rules.vocabulary import SIGNS, WORDS, spoken

BLANK = re.compile(r"\{(\w+)(?::((?:[^{}]|\{[^{}]+\})+))?\}")
_LISTS = (list, tuple)
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


class Sentence(str):
    """The English text. Its `template` names it in other languages, and its `params` are the values for the blanks."""

    template: str
    params: dict[str, Any]

    def __new__(cls, template: str, /, **params: Any) -> Self:
        if isinstance(template, cls) and not params:
            return template
        sentence = super().__new__(cls, _PLAIN.words(template, params))
        sentence.template, sentence.params = template, params
        return sentence


class _Said(str):
    """Our own words. Any other text is somebody's name or talk."""


@functools.cache  # Templates come from the source and the catalogs, never from a caller.
def _parts(template: str) -> tuple[str, list[tuple[str, str | None, str]]]:
    """The text before the first blank, and each blank's name, how it is said, and the text after it."""
    start, *rest = BLANK.split(template)
    return start, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


class Language:
    """Fills in templates, with English grammar. web/text/templates.js does the same for the page."""

    def __init__(self, as_typed: Callable[[str], str] = str) -> None:
        self._as_typed = as_typed  # what is done with a name or talk

    def say(self, sentence: Sentence) -> str:
        return self.words(sentence.template, sentence.params)

    def words(self, template: str, params: Mapping[str, Any], case: str = "") -> str:
        """Without values it is no template, and may hold a caller's braces."""
        said, blanks = _parts(template) if params else (template, [])
        for name, how, text in blanks:
            said += (self._fill(params[name], how, params) if how else self._text(params[name])) + text
        return said

    def category(self, count: int, is_ordinal: bool) -> str:
        if is_ordinal and count % 100 not in (11, 12, 13):
            return {1: "one", 2: "two", 3: "few"}.get(count % 10, "other")
        return "one" if count == 1 else "other"

    def listed(self, items: list[str], word: str) -> str:
        return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)

    def amount(self, count: float, unit: str) -> str:
        return f"{count:,.12g} {unit}{'' if count == 1 else 's'}"

    def _fill(self, value: Any, how: str, params: Mapping[str, Any]) -> str:
        if "=" in how:
            choices = dict(choice.split("=", 1) for choice in how.removeprefix("nth:").split("|"))
            category = self.category(len(value) if isinstance(value, _LISTS) else value, how.startswith("nth:"))
            return Language.words(self, choices.get(category, choices["other"]), params)  # Its template was translated.
        for step in how.split(":"):
            form, _, case = step.partition("/")
            if isinstance(value, _LISTS) and form not in ("set", "cards", "and", "or"):
                value = [_Said(self._in_form(each, form, case)) for each in value]
            else:
                value = _Said(self._in_form(value, form, case))
        return self._text(value)

    def _text(self, value: Any) -> str:
        if isinstance(value, _LISTS):
            return ", ".join(map(self._text, value))
        if isinstance(value, Sentence):
            return self.say(value)
        return value if isinstance(value, _Said) else self._as_typed(str(value))

    def _in_form(self, value: Any, form: str, case: str) -> str:
        match form:
            case "name" | "sign" if value not in RANK:
                return self.words(WORDS[form][value] if (form, value) == ("name", JOKER) else spoken(value), {}, case)
            case "set" if value[0] not in RANK:
                return self.listed([self._in_form(card, "name", case) for card in value], "and")
            case "name":
                return self.words(WORDS[form][value[:-1]], {"suit": value[-1]}, case)
            case "sign":
                return self.words(value[:-1], {}, case) + SIGNS[value[-1]]
            case "set":
                return self.words(WORDS[form][value[0][:-1]], {"count": len(value)}, case)
            case "suit" | "rank" | "word" | "term":
                return self.words(WORDS.get(form, {}).get(str(value), str(value)), {}, case)
            case "quoted":
                return self._as_typed(repr(value))
            case "cards":
                return " ".join(map(self._text, value))
            case "and" | "or":
                return self.listed(list(map(self._text, value)), form)
            case "time" if value <= 120:
                return self.words("{seconds} s", {"seconds": math.ceil(value)}, case)
            case "time":
                unit = "minute" if value <= 7200 else "hour"
                return self.amount(math.ceil(value / _UNITS[unit]), unit)
            case "duration":
                unit = next((unit for unit, size in _UNITS.items() if value and not value % size), "second")
                return self.amount(value / _UNITS[unit], unit)
        raise ValueError(f"A template asks for the unknown form {form!r}.")


_PLAIN = Language()
