"""Reads a move as people type it. Whether it is legal is for the service to say."""

import re
import unicodedata
from collections.abc import Callable

from stammtisch.client.types import LegalMove, Move, View
from stammtisch.rules.cards import parse_card

_RANK_AND_SUIT = re.compile(r"(?:10|\w)\s*\S[\ufe0e\ufe0f]?")


def move_in(line: str, view: View, name_of: Callable[[str], str]) -> LegalMove | Move | None:
    """A number from the list, cards, or the name of a move with any cards, and then args such as `suit=H`."""
    text, moves = unicodedata.normalize("NFKC", line).replace(",", " ").strip(), view["legal_moves"]
    if number := re.fullmatch(r"([0-9]{1,4})[.)]?", text):
        return moves[int(number[1]) - 1] if 1 <= int(number[1]) <= len(moves) else None
    typed = dict(word.lower().split("=", 1) for word in text.split() if "=" in word)
    if not (words := [word for word in text.split() if "=" not in word]):
        return None
    for legal in moves:  # "bid 0" and "jh s" need not name their args.
        said = [*legal["cards"], *map(str, legal.get("args", {}).values())]
        if "args" in legal and text.lower() in (" ".join(said).lower(), " ".join([legal["type"], *said]).lower()):
            return legal
    kinds = ("play", "pass", *(move["type"] for move in moves))
    named = next((kind for kind in kinds if words[0].lower() in (kind, name_of(kind).lower())), None)
    if (cards := _cards(words[bool(named) :], view["hand"])) is None:
        return None
    kind = named or next((move["type"] for move in moves if move["cards"]), "play")
    move: Move = {"type": kind, "cards": cards, "version": view["version"]}
    if typed:
        move["args"] = {name: _value(value) for name, value in typed.items()}
    return move


def _value(text: str) -> object:
    return int(text) if re.fullmatch("-?[0-9]{1,9}", text) else {"true": True, "false": False}.get(text, text)


def _cards(words: list[str], hand: list[str]) -> list[str] | None:
    held = {card.lower(): card for card in hand}  # A ruleset may have cards of its own.
    if all(word.lower() in held for word in words):
        return [held[word.lower()] for word in words]
    text = " ".join(words)
    cards = [card for typed in _RANK_AND_SUIT.findall(text) if (card := parse_card(typed))]
    is_all = len(cards) == len(_RANK_AND_SUIT.findall(text)) and not _RANK_AND_SUIT.sub("", text).strip()
    return cards if is_all else None
