"""An earlier release kept nothing of a round's start, so the game is played again, once in each process."""

import functools
import threading
from itertools import islice

from stammtisch.games.storage import event_log, history, round_starts
from stammtisch.games.storage.round_starts import Start
from stammtisch.rules.events import Dealt
from stammtisch.rules.state import State
from stammtisch.store.games import GameStore
from stammtisch.table import replaying
from stammtisch.table.game import Game

STRETCH = 500  # events in one read. Other requests have their turn in between
KEPT = 16  # games, with about 600 bytes for each round


class _Found:
    """The starts of one game's first rounds. It only saves work."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.starts: dict[int, bytes] = {}
        self.last_id, self.last_entry = 0, list[bytes]()  # of the last one's deal

    def fits(self, store: GameStore, game: Game) -> bool:
        """A log only grows, so while an entry is in its place, all before it is as it was."""
        return 0 < self.last_id <= game.last_event_id and self.last_entry == _entry(store, game, self.last_id)


@functools.lru_cache(maxsize=KEPT)
def _found_in(_game_id: str) -> _Found:
    return _Found()


def start_of(store: GameStore, game: Game, round: int) -> Start[State]:
    found = _found_in(game.id)
    with found.lock:  # Readers who come meanwhile wait for the first.
        starts = found.starts if found.fits(store, game) else {}
        if round not in starts:
            last = round_starts.decode(game, starts[max(starts)]) if starts else None
            starts = starts | _played_on(store, game, last, round)
            last_id = round_starts.decode(game, starts[max(starts)]).event_id
            found.starts, found.last_id, found.last_entry = starts, last_id, _entry(store, game, last_id)
        return round_starts.decode(game, starts[round])


def _played_on(store: GameStore, game: Game, last: Start[State] | None, round: int) -> dict[int, bytes]:
    """The cards come from the log, since such a release forgot the secret of a game that it restored."""
    rules, starts = game.rules, {}
    first_id, state = (last.event_id, last.state) if last else (1, rules.set_up(rules.min_players, {}))
    log = enumerate(map(event_log.decode, history.forwards(store, game, first_id - 1, STRETCH)), first_id)
    for change in islice(replaying.changes(log), bool(last), None):
        state = replaying.after(game, state, change, replaying.shuffle_seen_in(rules, change))
        for event in change:
            if event.type == Dealt.type:
                starts[event.facts["round"]] = round_starts.encode(Start(event.id, state))
        if state.round >= round:
            break
    return starts


def _entry(store: GameStore, game: Game, event_id: int) -> list[bytes]:
    return history.stretch(store, game, event_id - 1, 1)
