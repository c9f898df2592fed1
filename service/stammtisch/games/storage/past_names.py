"""The names that the seats had at some point of the log. Finding them takes one short read at most."""

from collections.abc import Iterator

from stammtisch.games.migrations import old_players
from stammtisch.games.storage import event_log, history
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.store.games import GameStore
from stammtisch.table.game import Game
from stammtisch.words.names import NAME_ALL_SEATS, NAME_ONE_SEAT, Names, given_in

READ = event_log.NAMES_EVERY + 8
# An entry starts with its type, so these are found without decoding.
_NAMING = tuple(f'["{type}"'.encode() for type in (*NAME_ALL_SEATS, *NAME_ONE_SEAT))


def at(store: GameStore, game: Game, event_id: int, following: list[bytes]) -> Names:
    """The names after this event. `following` is what has been read of the log from there, together with the game."""
    if event_id + len(following) >= game.last_event_id and not any(each.startswith(_NAMING) for each in following):
        return {number: seat.name for number, seat in enumerate(game.seats)}
    names: Names = {}
    try:
        for given, is_all in _given_before(store, game, event_id):
            names = {**given, **names}
            if is_all:
                break
    except UNREADABLE:
        raise unreadable_event(game.id) from None
    return dict(sorted(names.items()))


def _given_before(store: GameStore, game: Game, event_id: int) -> Iterator[tuple[Names, bool]]:
    """The newest first, each with whether it has all the seats."""
    for end in range(event_id, game.old_events, -READ):
        start = max(end - READ, game.old_events)
        for entry in map(event_log.decode, reversed(history.stretch(store, game, start, end - start))):
            if entry.names:
                yield dict(enumerate(entry.names)), True
            elif entry.type in NAME_ALL_SEATS or entry.type in NAME_ONE_SEAT:
                yield given_in({**entry.facts, "type": entry.type, "seat": entry.seat}), entry.type in NAME_ALL_SEATS
    if last := min(event_id, game.old_events):
        yield dict(enumerate(old_players.sitting_at(history.old_past(store, game), last).names)), True
