"""One game's news in one process: who waits for it, and the read that they share."""

import math
import threading
import time
from collections.abc import Callable

from msgspec import Struct

from stammtisch.games.storage import history
from stammtisch.games.storage.repository import GameRepository
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.games import GameStore, Stored
from stammtisch.table.game import Game
from stammtisch.table.log import Entry

PAGE = 100  # the most that is read at once, however far behind a reader is
KEEP_PAGE_SECONDS = 2.0  # An idle game keeps nothing but its stamp.
SHARE_SECONDS = 25.0  # after this a heartbeat reads the game again, in case it expired or a wake-up was lost


class Page(Struct, frozen=True):
    """A game, and a stretch of its log that was read at the same moment. Its readers change neither."""

    game: Game
    stamp: bytes
    after_id: int
    entries: list[Entry]

    @classmethod
    def of(cls, store: GameStore, game: Game, stored: Stored, after_id: int) -> "Page":
        return cls(game, stored.stamp, after_id, history.read(store, game, after_id, stored.entries))

    @property
    def reaches_the_end(self) -> bool:
        return self.after_id + len(self.entries) == self.game.last_event_id


class Waiter:
    """One client's place to sleep. Wake-ups that it has not answered yet count as one."""

    __slots__ = ("_woken", "wake_at")

    def __init__(self) -> None:
        self.wake_at = math.inf  # for the shared timer; finite only while a stream sleeps
        self._woken = threading.Event()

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
    """It starts from a read that came before its subscription, whose own wake-up makes up for the gap."""

    __slots__ = (
        "_failures",
        "_lock",
        "_on_wakeup",
        "_read_at",
        "_read_at_wakeup",
        "game_id",
        "last_event_id",
        "page",
        "stamp",
        "waiters",
        "wakeups",
    )

    def __init__(self, game: Game, stamp: bytes, on_wakeup: Callable[["Feed"], None]) -> None:
        self.game_id, self.last_event_id, self.stamp = game.id, game.last_event_id, stamp
        self.waiters: tuple[Waiter, ...] = ()
        self.wakeups = self._read_at_wakeup = self._failures = 0
        self.page: Page | None = None  # the last that had news and reached the log's end
        self._on_wakeup = on_wakeup
        self._lock: threading.Lock | None = None  # only during a read: it is larger than the feed
        self._read_at = time.monotonic()

    def __call__(self, _message: bytes | None = None) -> None:
        """A wake-up. It comes on the subscriber's thread, which must not wait for a read."""
        self.wakeups += 1
        self._on_wakeup(self)

    def wake_all(self) -> None:
        for waiter in self.waiters:
            waiter.wake()

    def has_sleeping_stream(self) -> bool:
        return any(waiter.wake_at < math.inf for waiter in self.waiters)

    def drop_old_page(self, now: float) -> None:
        if now - self._read_at > KEEP_PAGE_SECONDS:
            self.page = None

    def news(self, repository: GameRepository, stamp: bytes, after_id: int, known_id: int = 0) -> Page | None:
        """For one who has seen this stamp and event. The page starts no later, and is no older than `known_id`."""
        if self._is_fresh():
            if stamp == self.stamp and after_id == self.last_event_id:
                return None
            if page := self._shared(after_id, known_id):
                return page
        failures = self._failures
        lock = self._lock = self._lock or threading.Lock()
        with lock:
            if self._is_fresh() and (page := self._shared(after_id, known_id)):
                return page
            # A failure is shared too. Waiting for Redis one after another would hold up heartbeats and draining.
            if self._failures != failures:
                raise StoreUnavailable("another stream's read has just failed")
            if self._is_fresh() and stamp == self.stamp and after_id == self.last_event_id:
                return None
            wakeups = self.wakeups
            try:
                opened = repository.open(self.game_id, None, after_id=after_id, entries=PAGE)
            except StoreUnavailable:
                self._failures += 1
                raise
            finally:
                self._lock = None
            return self.take(Page.of(repository.store, opened.game, opened.stored, after_id), wakeups)

    def take(self, page: Page, wakeups: int) -> Page:
        """Note a read that began after so many wake-ups."""
        if page.stamp != self.stamp:
            self.page, self.stamp = page if page.reaches_the_end else None, page.stamp
        elif page.entries and page.reaches_the_end:
            self.page = page
        self.last_event_id = page.game.last_event_id
        self._read_at, self._read_at_wakeup = time.monotonic(), wakeups
        return page

    def _is_fresh(self) -> bool:
        return self._read_at_wakeup == self.wakeups and time.monotonic() - self._read_at <= SHARE_SECONDS

    def _shared(self, after_id: int, known_id: int) -> Page | None:
        page = self.page
        return (
            page if page and page.after_id <= after_id and page.game.last_event_id >= max(after_id, known_id) else None
        )
