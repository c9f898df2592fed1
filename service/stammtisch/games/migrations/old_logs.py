"""Until an old game is stored again, each read finds its players in its log. A long log is gone through only once."""

import functools
import threading

from stammtisch.games.migrations import old_players
from stammtisch.games.storage import formats, history
from stammtisch.store.games import GameStore
from stammtisch.table.game import Game

STRETCH = 1000  # events in one read, and the most that a later reader of the same game goes through
KEPT = 128  # games


class _Start:
    """What the whole stretches of one log have come to. It only saves work."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.then = b""


@functools.lru_cache(maxsize=KEPT)
def _start_of(_game_id: str, _length: int, _last_entry: bytes) -> _Start:
    """A log only grows, so while an entry is in its place, all before it is as it was."""
    return _Start()


def find_players(store: GameStore, game: Game) -> None:
    then, length = old_players.before_its_log(game), game.last_event_id - game.last_event_id % STRETCH
    if length:
        last, *rest = history.stretch(store, game, length - 1, game.last_event_id - length + 1)
        start = _start_of(game.id, length, last)
        with start.lock:  # Readers who come meanwhile wait for the first.
            if not start.then:
                for after_id in range(0, length, STRETCH):
                    old_players.follow(then, history.stretch(store, game, after_id, STRETCH))
                start.then = formats.encode(then)
        then = formats.decode(start.then)
    else:
        rest = history.stretch(store, game, 0, game.last_event_id)
    old_players.fill_in(game, old_players.follow(then, rest))
