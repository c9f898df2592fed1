"""The two ways in which a check can fail, and how a difference is found and said."""

import json
from typing import Any

import msgspec

from stammtisch.rules.cards import RANK


class Difference(Exception):
    """The service says something that does not follow from the secret and the moves."""


class CannotVerify(Exception):
    """There is nothing to check, or it cannot be had."""


def plain(value: object) -> Any:
    """As it would come in a reply."""
    return msgspec.json.decode(msgspec.json.encode(value))


def shown(value: object) -> str:
    """Safe to print, whatever the service sent."""
    if isinstance(value, list) and value and all(isinstance(card, str) and card in RANK for card in value):
        return " ".join(value)
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def require_same(what: str, right: Any, told: Any, source: str, place: str = "") -> None:
    """`told` may have further fields, since replies grow."""
    if isinstance(right, dict) and isinstance(told, dict):
        for name, value in right.items():
            require_same(what, value, told.get(name), source, f"{place}.{name}".removeprefix("."))
    elif isinstance(right, list) and isinstance(told, list) and any(isinstance(item, dict) for item in right):
        for number, (item, other) in enumerate(zip(right, told, strict=False)):
            require_same(what, item, other, source, f"{place}[{number}]")
        if len(right) != len(told):
            raise Difference(
                f"{what} differs: `{place}` should have {len(right)} entries, but has {len(told)} in {source}."
            )
    elif right != told:
        subject = f"`{place}`" if place else "it"
        raise Difference(f"{what} differs: {subject} should be {shown(right)}, but is {shown(told)} in {source}.")
