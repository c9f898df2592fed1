"""The names that the seats had at some point of the log. Nothing stores them but the events that gave them."""

from collections.abc import Iterable, Iterator

from stammtisch.games.storage import event_log, history
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.store.games import GameStore
from stammtisch.table.events import PlayerLeft, PlayerRemoved, SeatTaken, TokenReplaced
from stammtisch.table.game import Game
from stammtisch.words.names import NAME_ALL_SEATS, NAME_ONE_SEAT, Facts, Names, given_in

READ = 1000
# An entry starts with its type, so the moves between these need no decoding.
_NAMING = tuple(f'["{type}"'.encode() for type in (*NAME_ALL_SEATS, *NAME_ONE_SEAT))
_KEEP_THE_NAME = (TokenReplaced.type, PlayerLeft.type, PlayerRemoved.type)  # if they have one


def at(store: GameStore, game: Game, event_id: int, following: list[bytes]) -> Names:
    """The names after this event. `following` is what has been read of the log from there, together with the game.

    It works from the nearer end of the log. A reader at the newest end needs no read unless a name has just gone.
    """
    unread = game.last_event_id - event_id - len(following)
    try:
        if event_id <= unread:
            return _from_earlier_events(store, game, event_id, {}, None)
        known, missing = _from_the_present(game, _later(store, game, event_id, following))
        return known if missing == set() else _from_earlier_events(store, game, event_id, known, missing)
    except UNREADABLE:
        raise unreadable_event(game.id) from None


def _from_the_present(game: Game, later: Iterable[Facts]) -> tuple[Names, set[int] | None]:
    """The names that today's seats and the later events vouch for, and the seats that are left. None is all."""
    known: dict[int, str | None] = {}
    missing: set[int] = set()
    for event in later:
        if event["type"] in NAME_ALL_SEATS:
            return {}, None
        if (seat := event["seat"]) in known or seat in missing:
            continue
        if event["type"] == SeatTaken.type:
            known[seat] = None
        elif event["type"] in _KEEP_THE_NAME and event.get("name"):
            known[seat] = event["name"]
        else:
            missing.add(seat)
    return {number: seat.name for number, seat in enumerate(game.seats) if number not in missing} | known, missing


def _from_earlier_events(store: GameStore, game: Game, last_id: int, known: Names, missing: set[int] | None) -> Names:
    for stored in history.backwards(store, game, last_id, READ):
        for event in _naming(reversed(stored)):
            known = {**given_in(event), **known}
            if event["type"] in NAME_ALL_SEATS or (missing and missing <= known.keys()):
                return known
    return known


def _later(store: GameStore, game: Game, after_id: int, following: list[bytes]) -> Iterator[Facts]:
    yield from _naming(following)
    for first in range(after_id + len(following), game.last_event_id, READ):
        yield from _naming(history.stretch(store, game, first, min(READ, game.last_event_id - first)))


def _naming(stored: Iterable[bytes]) -> Iterator[Facts]:
    for entry in map(event_log.decode, [each for each in stored if each.startswith(_NAMING)]):
        yield {**entry.facts, "type": entry.type, "seat": entry.seat}
