"""Sentences that keep their values apart, so that they can be said in another language."""

import math
import string
from collections.abc import Callable
from typing import Any, Self

from stammtisch.rules.cards import spoken

_UNITS = (("s", 1, 120), ("minutes", 60, 7200), ("hours", 3600, math.inf))


def _time(seconds: int) -> str:
    return next(f"{math.ceil(seconds / size)} {unit}" for unit, size, most in _UNITS if seconds <= most)


# How a template asks for a value to be said: "to beat {cards:set}".
FORMS: dict[str, Callable[[Any], str]] = {"set": spoken, "cards": " ".join, "or": " or ".join, "time": _time}


class _English(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return FORMS[format_spec](value) if format_spec else str(value)


class Sentence(str):
    """The English text. Its `template` names it in other languages, and its `params` are plain JSON values."""

    template: str
    params: dict[str, Any]

    def __new__(cls, template: str, /, **params: Any) -> Self:
        sentence = super().__new__(cls, _English().vformat(template, (), params) if params else template)
        sentence.template, sentence.params = template, params
        return sentence
