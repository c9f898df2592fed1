"""Lets the waiting clients of one process follow games, with no Redis connection of their own."""

import functools
import threading
import time
from collections.abc import Callable

from stammtisch import metrics
from stammtisch.games.limits import Limits, StreamPermit
from stammtisch.games.storage.repository import GameRepository
from stammtisch.games.streaming.feed import Feed, Page, Waiter
from stammtisch.games.streaming.presence import Presence, Visit
from stammtisch.games.streaming.read_ahead import ReadAhead
from stammtisch.store import keys
from stammtisch.store.wakeups import Wakeups
from stammtisch.table.access import Caller, Role
from stammtisch.table.refusal import Refusal

TICK_SECONDS = 0.25
DEAF_READ_SECONDS = 0.5  # without wake-ups, every followed game is read so often

IsGone = Callable[[], bool]  # whether a client has hung up


def never_gone() -> bool:
    return False


class Follower(Waiter):
    """One stream or long poll. It must be closed."""

    __slots__ = ("_feed", "_feeds", "_permit", "_visit", "client_is_gone")

    def __init__(self, feeds: "Feeds", feed: Feed, permit: StreamPermit | None, visit: Visit, is_gone: IsGone) -> None:
        super().__init__()
        self._feeds = feeds
        self._feed = feed
        self._permit = permit
        self._visit = visit
        self.client_is_gone = is_gone

    @property
    def draining(self) -> bool:
        return self._feeds.draining

    def renew_permit(self) -> None:
        if self._permit:
            self._permit.renew()

    def read(self, after_id: int, known_id: int) -> Page:
        return self._feed.read(self._feeds.repository, after_id, known_id)

    def close(self) -> None:
        if self._feeds.leave(self._feed, self):
            self._feeds.presence.leave(self._visit)
            if self._permit:
                self._permit.release()


class Feeds:
    def __init__(
        self, repository: GameRepository, wakeups: Wakeups, limits: Limits, presence: Presence, most_followers: int
    ) -> None:
        self.repository = repository
        self.presence = presence
        self.draining = False
        self._wakeups = wakeups
        self._limits = limits
        self._room = most_followers
        self._feeds: dict[str, Feed] = {}
        self._lock = threading.Lock()
        self._read_ahead = ReadAhead(repository.store)
        self._started = False

    def follow(self, game_id: str, caller: Caller, role: Role, is_gone: IsGone = never_gone) -> Follower:
        if self._room <= 0:
            raise Refusal(
                "rate_limited",
                "This server has too many people watching. Try again in {seconds:time}.",
                retry_after=5,
                seconds=5,
            )
        permit = self._limits.permit_stream(caller)
        visit = self.presence.arrive(game_id, caller, role)
        with self._lock:
            if not self._started:
                self._started = True
                threading.Thread(target=self._read_ahead.run, name="read-ahead", daemon=True).start()
                threading.Thread(target=self._run_shared_timer, name="stream timer", daemon=True).start()
            feed = self._feeds.get(game_id)
            if feed is None:
                feed = self._feeds[game_id] = Feed(game_id)
                self._wakeups.listen(keys.game_channel(game_id), functools.partial(self._read_ahead.wake, feed))
            follower = Follower(self, feed, permit, visit, is_gone)
            feed.waiters.append(follower)
            self._room -= 1
        metrics.STREAMS.inc()
        return follower

    def leave(self, feed: Feed, follower: Follower) -> bool:
        with self._lock:
            if follower not in feed.waiters:
                return False
            feed.waiters.remove(follower)
            self._room += 1
            if not feed.waiters:
                del self._feeds[feed.game_id]
                self._wakeups.stop_listening(keys.game_channel(feed.game_id))
        metrics.STREAMS.dec()
        return True

    def drain(self) -> None:
        """End every stream and long poll, so that their clients resume on another replica."""
        self.draining = True
        self._read_ahead.stop()
        for feed in list(self._feeds.values()):
            feed.wake_all()
        self.presence.drain()

    def _run_shared_timer(self) -> None:
        read_at = time.monotonic() + DEAF_READ_SECONDS
        while not self.draining:
            time.sleep(TICK_SECONDS)
            now = time.monotonic()
            must_read = not self._wakeups.hearing and now >= read_at
            if must_read or self._wakeups.hearing:
                read_at = now + DEAF_READ_SECONDS
            for feed in list(self._feeds.values()):
                if must_read:
                    self._read_ahead.wake(feed, None)
                for waiter in feed.waiters:
                    if waiter.wake_at <= now:
                        waiter.wake()
