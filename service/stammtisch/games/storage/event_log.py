"""The event log: how an event is stored."""

import msgspec

from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.rules.events import Event
from stammtisch.table.game import Game
from stammtisch.table.log import Entry

_encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Entry).decode
NAMES_EVERY = 32  # events, or a few more: the names go into the last entry of a commit
_UNSET: tuple[object, ...] = (None, (), {}, "")  # msgspec itself writes an array's trailing defaults out


def read(game_id: str, entries: list[bytes]) -> list[Entry]:
    try:
        return [decode(entry) for entry in entries]
    except UNREADABLE:
        raise unreadable_event(game_id) from None


def is_readable(entries: list[bytes]) -> bool:
    """Unlike `read`, it reports no damage: they may be a newer release's."""
    try:
        return all(map(decode, entries))
    except UNREADABLE:
        return False


def entries_for(game: Game, events: list[Event], now: int, stamp: str) -> list[bytes]:
    at, turn, deadline = now - game.created_at, game.turn, game.turn_deadline
    if deadline is not None:
        deadline -= game.created_at
    entries = []
    names_are_due = game.last_event_id % NAMES_EVERY < len(events)
    for place, event in enumerate(events, 1):
        fields = [event.type, game.version, at, stamp, turn, event.seat, event.cards, deadline]
        fields += [event.facts, event.secrets]
        if names_are_due and place == len(events):
            fields += [[seat.name for seat in game.seats], game.sitters]
        while fields[-1] in _UNSET:
            fields.pop()
        entries.append(_encode(fields))
        stamp = ""
    return entries
