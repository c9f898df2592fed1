"""Sentences that keep their values apart, so that they can be said in another language."""

import math
import string
from collections.abc import Callable
from typing import Any, Self

from stammtisch.rules.cards import spoken

_UNITS = (("second", 1, 120), ("minute", 60, 7200), ("hour", 3600, math.inf))


def rounded_up(seconds: int) -> tuple[int, str]:
    """A time to wait, as a count and its unit."""
    return next((math.ceil(seconds / size), unit) for unit, size, most in _UNITS if seconds <= most)


def _time(seconds: int) -> str:
    count, unit = rounded_up(seconds)
    return f"{count} s" if unit == "second" else f"{count} {unit}s"


# How a template asks for a value to be said: "to beat {cards:set}".
FORMS: dict[str, Callable[[Any], str]] = {
    "set": spoken,
    "cards": " ".join,
    "or": " or ".join,
    "time": _time,
    "quoted": repr,
}


class _English(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec:
            return FORMS[format_spec](value)
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


class Sentence(str):
    """The English text. Its `template` names it in other languages, and its `params` are plain JSON values."""

    template: str
    params: dict[str, Any]

    def __new__(cls, template: str, /, **params: Any) -> Self:
        if isinstance(template, cls) and not params:
            return template
        sentence = super().__new__(cls, _English().vformat(template, (), params) if params else template)
        sentence.template, sentence.params = template, params
        return sentence
