"""The names that the seats had at some point of the log. Finding them takes one short read at most."""

from stammtisch.games.migrations import old_players
from stammtisch.games.storage import event_log, history
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.store.games import GameStore
from stammtisch.table import sitters
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.sitters import Sitters
from stammtisch.words.names import NAME_ALL_SEATS, NAME_ONE_SEAT, Names, after

READ = event_log.NAMES_EVERY + 8
_NAMING = {*NAME_ALL_SEATS, *NAME_ONE_SEAT}


def at(store: GameStore, game: Game, event_id: int, following: list[Entry]) -> tuple[Names, Sitters]:
    """As they were after this event. `following` has been read of the log from there, together with the game."""
    if event_id + len(following) >= game.last_event_id and not any(each.type in _NAMING for each in following):
        return {number: seat.name for number, seat in enumerate(game.seats)}, game.sitters
    try:
        names, sitting, since = _last_known(store, game, event_id)
        for entry in reversed(since):
            names = after({**entry.facts, "type": entry.type, "seat": entry.seat}, names)
            sitting = sitters.after(entry.type, entry.seat, entry.facts, sitting)
    except UNREADABLE:
        raise unreadable_event(game.id) from None
    return names, sitting


def _last_known(store: GameStore, game: Game, event_id: int) -> tuple[Names, Sitters, list[Entry]]:
    """The last that were written down, and the events since that name a seat, the newest first."""
    since: list[Entry] = []
    for end in range(event_id, game.old_events, -READ):
        start = max(end - READ, game.old_events)
        for entry in map(event_log.decode, reversed(history.stretch(store, game, start, end - start))):
            if entry.names:
                return dict(enumerate(entry.names)), entry.sitters, since
            if entry.type in NAME_ALL_SEATS:  # Nobody sits under another's name before the first deal.
                return {}, {}, [*since, entry]
            if entry.type in NAME_ONE_SEAT:
                since.append(entry)
    last = min(event_id, game.old_events)
    return dict(enumerate(old_players.sitting_at(history.old_past(store, game), last).names if last else ())), {}, since
