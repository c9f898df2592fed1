"""A player: one person or bot at one table, whichever seats they hold. It is part of the stored format."""

from typing import Any

from msgspec import Struct


class Player(Struct, omit_defaults=True):
    number: int  # in order of arrival
    name: str
    bot: str | None = None
    ref: str | None = None
    score: int = 0
    rounds: int = 0  # finished
    timeouts: int = 0
    tallies: dict[str, int] = {}  # the ruleset's own
    took_over: bool = False  # a bot that has the seat, and the name, of a person who went
    left: bool = False  # or is a substitute who has yet to take over
    removed: bool = False
    token_hash: str | None = None  # of one who went, the token by which they come back


class Lineup(Struct, frozen=True, array_like=True):
    """By seat, who was credited with each round from this one on."""

    round: int
    players: tuple[int | None, ...]


class Sitting(Struct, frozen=True, array_like=True):
    """Who sat where from this event on."""

    event_id: int
    players: tuple[int | None, ...]
    names: tuple[str | None, ...]


class Past(Struct, omit_defaults=True):
    """All that grows as people come and go. It is stored apart, so that a move neither reads nor writes it."""

    gone: list[Player] = []
    lineups: list[Lineup] = []  # all but the latest
    requests: list[str] = []  # the lists in which repeats of quick plays find this table
    # These two only fill in the events that were stored before there were players.
    sittings: list[Sitting] = []
    settings: dict[str, Any] = {}  # those that could not be changed then


class PastNotRead(Exception):
    """Whoever meets this reads the game again, with its past, and starts over."""
