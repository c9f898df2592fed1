"""Reads stretches of a game's log."""

from collections.abc import Iterator

from stammtisch.games.migrations import old_games
from stammtisch.games.storage import event_log, formats
from stammtisch.games.storage.damage import UNREADABLE, damaged, unreadable_event
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.games import GameStore
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.player import Sitting

LOOK_BACK = 100
READ = 1000


def read(store: GameStore, game: Game, after_id: int, stored: list[bytes]) -> list[Entry]:
    entries = event_log.read(game.id, stored)
    earlier = (event_log.decode(e) for each in backwards(store, game, after_id, LOOK_BACK) for e in reversed(each))
    try:
        old_games.fill_in_events(game, after_id, entries, earlier, lambda: sittings(store, game))
    except UNREADABLE:
        raise unreadable_event(game.id) from None
    return entries


def sittings(store: GameStore, game: Game) -> list[Sitting]:
    """Of a game that was stored before there were players. They never change, so any read will do."""
    if game.past is not None:
        return game.past.sittings
    if (stored := store.read(game.id, past=True)) is None:
        raise StoreUnavailable("the game went while it was being read")
    if not stored.past:
        raise damaged(game.id, "its former players are missing")
    return formats.decode_past(stored.past).sittings


def forwards(store: GameStore, game: Game) -> Iterator[bytes]:
    for after_id in range(0, game.last_event_id, READ):
        yield from stretch(store, game, after_id, min(READ, game.last_event_id - after_id))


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
