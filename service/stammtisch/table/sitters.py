"""Who sits in a seat under another's name, as the events tell it. Narration must not take the one for the other."""

from collections.abc import Mapping
from typing import Any

Sitters = dict[int, str]  # by seat: the name of a substitute who has yet to take over, or else BOT
BOT = ""  # one that has taken over, and plays for itself


def after(type: str, seat: int | None, facts: Mapping[str, Any], sitters: Sitters) -> Sitters:
    if seat is None:
        return sitters
    if type in ("token_replaced", "seat_changed") and (substitute := facts["data"]["substitute"]):
        return {**sitters, seat: substitute["name"]}
    if type == "player_changed" and facts["bot"]:
        return {**sitters, seat: BOT}
    if type in ("token_replaced", "player_changed", "seat_opened"):
        return {number: sitter for number, sitter in sitters.items() if number != seat}
    return sitters
