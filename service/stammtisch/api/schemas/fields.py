"""The fields that the schemas are made of."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, fields, validate

from stammtisch.rules.cards import as_code
from stammtisch.rules.sentences import Sentence
from stammtisch.table.forms import NOT_A_CARD

BROKEN_UNICODE = re.compile("[\ud800-\udfff]")
LARGEST_ID = 2**31 - 1
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


class CardField(fields.String):
    """Whether a game has this card is for `forms` to say."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        card = as_code(value) if isinstance(value, str) else None
        if card is None:
            raise ValidationError(NOT_A_CARD)
        return card


class ArgsField(fields.Dict):
    """Likewise."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        given = {name: each for name, each in value.items() if each is not None}
        for name, each in given.items():
            if not isinstance(each, str | int) or BROKEN_UNICODE.search(
                f"{name}{each if isinstance(each, str) else ''}"
            ):
                raise ValidationError({name: [Sentence("Must be text, a whole number, true or false.")]})
        return given


class Choice(fields.String):
    """One of a closed set, which the document names `component`. For requests only: sets in replies stay open."""

    def __init__(self, component: str, meaning: str, choices: Iterable[str], **kwargs: Any) -> None:
        self.component, self.meaning, self.choices = component, meaning, list(choices)
        super().__init__(validate=validate.OneOf(self.choices), **kwargs)


class StrictBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


def about(description: str, **more: Any) -> dict[str, Any]:
    return {"metadata": {"description": description, **more}}


def optional(description: str, **more: Any) -> dict[str, Any]:
    """In a request, null is the same as leaving the field out."""
    return {"allow_none": True, **about(description, **more)}


def whole_number(least: int, most: int, **kwargs: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **kwargs)


def matching(pattern: str, error: str, **kwargs: Any) -> fields.String:
    """Python's `$` lets a final newline through, and other languages cannot read the patterns that mend that."""

    def check(text: str) -> None:
        if not re.fullmatch(pattern, text):
            raise ValidationError(error)

    kwargs["metadata"]["pattern"] = f"^{pattern}$"
    return fields.String(validate=check, **kwargs)


def typed_text(longest: int, allowed_controls: str = "", may_be_empty: bool = False, **kwargs: Any) -> fields.String:
    """Text that is kept exactly as typed, in any script."""

    def check(text: str) -> None:
        kinds = [unicodedata.category(char) for char in text if char not in allowed_controls and char not in _FILLERS]
        if {"Cc", "Cs", "Zl", "Zp"}.intersection(kinds):
            raise ValidationError("Must not contain control characters or broken Unicode.")
        if (text or not may_be_empty) and all(kind in ("Zs", "Cf", "Mn", "Me") for kind in kinds):
            raise ValidationError("Must not be blank.")

    length = validate.Length(int(not may_be_empty), longest, error=f"Must be 1 to {longest} characters long.")
    return fields.String(validate=[length, check], **kwargs)
