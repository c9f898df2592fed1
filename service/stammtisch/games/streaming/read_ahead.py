"""Reads the news of all woken games in one round trip, so that their streams wake to a page that is ready."""

import logging
import threading
import time
from collections import deque
from contextlib import suppress

from stammtisch.games.storage.repository import game_in
from stammtisch.games.streaming.feed import PAGE, Feed, Page
from stammtisch.store.games import GameStore
from stammtisch.table.refusal import Refusal

log = logging.getLogger(__name__)

GAMES_READ_TOGETHER = 64
SLOW_READ_SECONDS = 0.5
PAUSE_SECONDS = 30


class ReadAhead:
    """It only saves work: a stream that finds no page reads its own."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._woken: deque[Feed] = deque()
        self._news = threading.Event()
        self._paused_until = 0.0
        self._stopping = False

    def wake(self, feed: Feed) -> None:
        self._woken.append(feed)
        self._news.set()

    def run(self) -> None:
        while not self._stopping:
            self._news.wait()
            self._news.clear()
            while self._woken:
                feeds = {self._woken.popleft() for _ in range(min(len(self._woken), GAMES_READ_TOGETHER))}
                if time.monotonic() >= self._paused_until and not self._read(feeds):
                    self._paused_until = time.monotonic() + PAUSE_SECONDS
                for feed in feeds:
                    feed.wake_all()

    def stop(self) -> None:
        self._stopping = True
        self._news.set()

    def _read(self, feeds: set[Feed]) -> bool:
        """False after trouble. One silent node of a cluster must not keep holding up the games on the others."""
        started = time.monotonic()
        wanted = [(f, f.last_event_id, f.wakeups) for f in feeds if f.has_sleeping_stream()]
        try:
            found = self._store.try_to_read([(feed.game_id, after_id) for feed, after_id, _ in wanted], PAGE)
            for (feed, after_id, wakeups), stored in zip(wanted, found, strict=True):
                if stored:
                    with suppress(Refusal):  # It is damaged, or a newer release has it. Its streams will close.
                        game = game_in(self._store, feed.game_id, stored)
                        feed.take(Page.of(self._store, game, stored, after_id), wakeups)
        except Exception:
            # This thread wakes every stream of the process, so it must live.
            log.exception("Reading ahead failed. For %d s each game's streams read for themselves.", PAUSE_SECONDS)
            return False
        return time.monotonic() - started <= SLOW_READ_SECONDS
