"""Reads stretches of a game's log."""

from collections.abc import Iterator

from stammtisch.games.migrations import old_games
from stammtisch.games.storage import event_log, formats
from stammtisch.games.storage.damage import UNREADABLE, lost_past, unreadable_event
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.games import GameStore
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.player import Past

LOOK_BACK = 100


def read(store: GameStore, game: Game, after_id: int, stored: list[bytes]) -> list[Entry]:
    entries = event_log.read(game.id, stored)
    earlier = (event_log.decode(e) for each in backwards(store, game, after_id, LOOK_BACK) for e in reversed(each))
    try:
        old_games.fill_in_events(game, after_id, entries, earlier, lambda: old_past(store, game))
    except UNREADABLE:
        raise unreadable_event(game.id) from None
    return entries


def old_past(store: GameStore, game: Game) -> Past:
    """For what it keeps of the events from before there were players. That never changes, so any read will do."""
    if game.past is not None:
        return game.past
    if (stored := store.read(game.id, past=True)) is None:
        raise StoreUnavailable("the game went while it was being read")
    if (past := formats.decode(stored.state, stored.setup, stored.past).past) is None:
        raise lost_past(game.id)
    return past


def forwards(store: GameStore, game: Game, after_id: int, most: int) -> Iterator[bytes]:
    """The log after this event, read in stretches of `most`."""
    for start in range(after_id, game.last_event_id, most):
        yield from stretch(store, game, start, min(most, game.last_event_id - start))


def backwards(store: GameStore, game: Game, last_id: int, most: int) -> Iterator[list[bytes]]:
    """The log up to this event in stretches of `most`, the newest stretch first."""
    for end in range(last_id, 0, -most):
        yield stretch(store, game, max(end - most, 0), min(end, most))


def stretch(store: GameStore, game: Game, after_id: int, count: int) -> list[bytes]:
    """Events that the game has had."""
    stored = store.read(game.id, after_id=after_id, entries=count)
    if stored is None or len(stored.entries) < count:
        raise StoreUnavailable("the game went, or lost events, while it was being read")
    return stored.entries
