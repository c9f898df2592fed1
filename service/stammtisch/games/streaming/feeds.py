"""Lets the waiting clients of one process follow games, with no Redis connection of their own."""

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
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal

TICK_SECONDS = 0.25
DEAF_READ_SECONDS = 0.5  # without wake-ups, every followed game is read so often

IsGone = Callable[[], bool]  # whether a client has hung up


def never_gone() -> bool:
    return False


class Place:
    """How far a follower has come in one game, and from which seat."""

    __slots__ = ("after_id", "expires_at", "feed", "seat", "stamp", "visit")

    def __init__(self, feed: Feed, game: Game, stamp: bytes, seat: int | None, visit: Visit | None) -> None:
        self.feed, self.stamp, self.seat, self.visit = feed, stamp, seat, visit
        self.after_id, self.expires_at = game.last_event_id, game.expires_at

    def has_seen(self, page: Page) -> bool:
        """After a failover, another move can have the id of one that was lost. But it gives another expiry."""
        return self.after_id == page.game.last_event_id and self.expires_at == page.game.expires_at


class Follower(Waiter):
    """One stream or long poll. It must be closed."""

    __slots__ = ("_permits", "caller", "client_is_gone", "feeds", "places")

    def __init__(self, feeds: "Feeds", caller: Caller, permits: list[StreamPermit], is_gone: IsGone) -> None:
        super().__init__()
        self.feeds, self.caller, self.client_is_gone = feeds, caller, is_gone
        self.places: list[Place] = []
        self._permits = permits

    def add(self, game: Game, stamp: bytes, role: Role, is_present: bool = True) -> Place:
        """From this read of the game on."""
        visit = self.feeds.presence.arrive(game.id, self.caller, role) if is_present else None
        self.places.append(place := Place(self.feeds.join(game, stamp, self), game, stamp, role.seat, visit))
        return place

    def drop(self, place: Place, has_sat_down: bool = False) -> None:
        self.places.remove(place)
        self.feeds.leave(place.feed, self)
        if place.visit:
            self.feeds.presence.leave(place.visit, has_sat_down)

    def change_seats(self, place: Place, role: Role) -> None:
        place.seat = role.seat
        if old := place.visit:
            place.visit = self.feeds.presence.arrive(place.feed.game_id, self.caller, role)
            self.feeds.presence.leave(old, has_sat_down=True)

    def renew_permits(self) -> None:
        for permit in self._permits:
            permit.renew()

    def close(self, has_sat_down: bool = False) -> None:
        if self in self.feeds.followers:
            self.feeds.followers.remove(self)
            metrics.STREAMS.dec()
            for place in tuple(self.places):
                self.drop(place, has_sat_down)
            for permit in self._permits:
                permit.release()


class Feeds:
    def __init__(
        self, repository: GameRepository, wakeups: Wakeups, limits: Limits, presence: Presence, most_followers: int
    ) -> None:
        self.repository = repository
        self.presence = presence
        self.draining = False
        self.followers: set[Follower] = set()
        self._wakeups = wakeups
        self._limits = limits
        self._most_followers = most_followers
        self._feeds: dict[str, Feed] = {}
        self._lock = threading.Lock()
        self._read_ahead = ReadAhead(repository.store)
        self._on_wakeup = self._read_ahead.wake  # bound once, for all feeds
        self._started = False

    def follow(self, caller: Caller, is_gone: IsGone = never_gone, is_known: bool = True) -> Follower:
        """A token `is_known` once it has opened a game."""
        if len(self.followers) >= self._most_followers:
            raise Refusal(
                "rate_limited",
                "This server has too many people watching. Try again in {seconds:time}.",
                retry_after=5,
                seconds=5,
            )
        follower = Follower(self, caller, self._limits.permit_stream(caller, is_known), is_gone)
        with self._lock:
            if not self._started:
                self._started = True
                threading.Thread(target=self._read_ahead.run, name="read-ahead", daemon=True).start()
                threading.Thread(target=self._run_shared_timer, name="stream timer", daemon=True).start()
            self.followers.add(follower)
        metrics.STREAMS.inc()
        return follower

    def join(self, game: Game, stamp: bytes, follower: Follower) -> Feed:
        with self._lock:
            if (feed := self._feeds.get(game.id)) is None:
                feed = self._feeds[game.id] = Feed(game, stamp, self._on_wakeup)
                self._wakeups.listen(keys.game_channel(game.id), feed)
            feed.waiters += (follower,)
        follower.wake()  # The game may have changed since it was read.
        return feed

    def leave(self, feed: Feed, follower: Follower) -> None:
        with self._lock:
            at = feed.waiters.index(follower)
            feed.waiters = feed.waiters[:at] + feed.waiters[at + 1 :]
            if not feed.waiters:
                del self._feeds[feed.game_id]
                self._wakeups.stop_listening(keys.game_channel(feed.game_id))

    def drain(self) -> None:
        """End every stream and long poll, so that their clients resume on another replica."""
        self.draining = True
        self._read_ahead.stop()
        for follower in tuple(self.followers):
            follower.wake()
        self.presence.drain()

    def _run_shared_timer(self) -> None:
        read_at = time.monotonic() + DEAF_READ_SECONDS
        while not self.draining:
            time.sleep(TICK_SECONDS)
            now = time.monotonic()
            deaf = self._wakeups.deaf
            must_read = bool(deaf) and now >= read_at
            if must_read or not deaf:
                read_at = now + DEAF_READ_SECONDS
            for feed in tuple(self._feeds.values()):
                if must_read and keys.shard_of(feed.game_id) in deaf:
                    feed()
                if feed.page:
                    feed.drop_old_page(now)
            for follower in tuple(self.followers):
                if follower.wake_at <= now:
                    follower.wake()
