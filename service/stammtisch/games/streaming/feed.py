"""One game's news in one process: who waits for it, and the read that they share."""

import math
import threading
import time

from msgspec import Struct

from stammtisch.games.storage import history
from stammtisch.games.storage.repository import GameRepository
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.games import GameStore
from stammtisch.table.access import Holders
from stammtisch.table.game import Game
from stammtisch.table.log import Entry

PAGE = 100  # the most that one reader holds in memory, however far behind it is
LARGEST_SHARED_PAGE = 12  # An idle game keeps its last page, so that must be small.
SHARE_SECONDS = 25.0  # after this a heartbeat reads the game again, in case it expired or a wake-up was lost


class Page(Struct, frozen=True):
    """A stretch of the log, and who could open the game at the moment it was read."""

    game_id: str
    after_id: int
    entries: list[Entry]
    last_event_id: int
    holders: Holders
    created_at: int
    finished: bool


class Waiter:
    """One client's place to sleep. Wake-ups that it has not answered yet count as one."""

    __slots__ = ("_woken", "wake_at")

    def __init__(self) -> None:
        self.wake_at = math.inf  # for the shared timer; finite only while a stream sleeps
        self._woken = threading.Event()
        self.wake()  # The game may have changed since the client's first read.

    def wake(self) -> None:
        self._woken.set()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it was woken."""
        woken = self._woken.wait(None if seconds is None else max(seconds, 0))
        if woken:
            self._woken.clear()
        return woken

    def wait_on_shared_timer(self, seconds: float) -> None:
        """As `wait`, but it may last a tick longer. A timer of its own would be set anew after every move."""
        self.wake_at = time.monotonic() + seconds
        self.wait()
        self.wake_at = math.inf


class Feed:
    __slots__ = ("_failures", "_lock", "_read_at", "_read_at_wakeup", "game_id", "page", "waiters", "wakeups")

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.waiters: list[Waiter] = []
        self.wakeups = 0
        self.page: Page | None = None  # the last that reached the log's end
        self._lock = threading.Lock()
        self._failures = 0
        self._read_at = 0.0
        self._read_at_wakeup = -1

    def wake_all(self) -> None:
        for waiter in tuple(self.waiters):
            waiter.wake()

    def has_sleeping_stream(self) -> bool:
        return any(waiter.wake_at < math.inf for waiter in self.waiters)

    def read(self, repository: GameRepository, after_id: int, known_id: int) -> Page:
        """A page that starts no later than `after_id`, and is no older than event `known_id`."""
        if page := self._shared(after_id, known_id):
            return page
        failures = self._failures
        with self._lock:
            if page := self._shared(after_id, known_id):
                return page
            # A failure is shared too. Waiting for Redis one after another would hold up heartbeats and draining.
            if self._failures != failures:
                raise StoreUnavailable("another stream's read has just failed")
            wakeups = self.wakeups
            try:
                opened = repository.open(self.game_id, None, after_id=after_id, entries=PAGE)
            except StoreUnavailable:
                self._failures += 1
                raise
            return self.take(repository.store, opened.game, after_id, opened.stored.entries, wakeups)

    def take(self, store: GameStore, game: Game, after_id: int, entries: list[bytes], wakeups: int) -> Page:
        """Make a page of a read that began after so many wake-ups, and keep it for others if it is the log's end."""
        decoded = history.read(store, game, after_id, entries)
        page = Page(
            game.id, after_id, decoded, game.last_event_id, Holders.of(game), game.created_at, bool(game.end_reason)
        )
        if len(entries) <= LARGEST_SHARED_PAGE and after_id <= game.last_event_id:
            self.page, self._read_at, self._read_at_wakeup = page, time.monotonic(), wakeups
        return page

    def _shared(self, after_id: int, known_id: int) -> Page | None:
        page = self.page
        if page is None or self._read_at_wakeup != self.wakeups or time.monotonic() - self._read_at > SHARE_SECONDS:
            return None
        return page if page.after_id <= after_id and page.last_event_id >= known_id else None
