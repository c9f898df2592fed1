"""What events tell of the names on the seats."""

import functools
import unicodedata
from collections.abc import Mapping
from typing import Any

Facts = Mapping[str, Any]  # of an event, as a caller sees it
Names = Mapping[int, str | None]  # by seat. An open one has None, or is left out

NAME_ALL_SEATS = ("game_created", "game_started")
NAME_ONE_SEAT: tuple[str, ...] = ("seat_taken", "seat_changed", "seat_opened", "token_replaced")
NAME_ONE_SEAT += ("player_left", "player_removed", "player_changed")


def given_in(event: Facts) -> Names:
    if event["type"] in NAME_ALL_SEATS:
        return {seat["seat"]: seat["name"] for seat in event["seats"]}
    return {event["seat"]: event.get("name")} if event["type"] in NAME_ONE_SEAT else {}


def has_namesake(name: str, names: Names) -> bool:
    return [_as_read(other) for other in names.values() if other].count(_as_read(name)) > 1


@functools.lru_cache(maxsize=4096)
def _as_read(name: str) -> str:
    """Without what a reader overlooks. The page has the same rule, and a test holds the two together."""
    visible = "".join(char for char in unicodedata.normalize("NFKC", name) if unicodedata.category(char) != "Cf")
    return " ".join(visible.split()).lower()


def after(event: Facts, names: Names) -> Names:
    if event["type"] in NAME_ALL_SEATS:
        return given_in(event)
    return {**names, **given_in(event)} if event["type"] in NAME_ONE_SEAT else names
