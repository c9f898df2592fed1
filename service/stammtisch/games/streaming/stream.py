"""What every stream does: sleep, take the news of its games, send heartbeats, and end."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from stammtisch.games.streaming.feed import Page
from stammtisch.games.streaming.feeds import Follower, Place
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table.access import Holders, Role
from stammtisch.table.events import SeatTaken, TokenReplaced
from stammtisch.table.refusal import Refusal

Message = TypeVar("Message")

RETRY_SECONDS = 1
# A watcher who sits down hangs up within this time, and comes back with a token. Meanwhile it is looked for often.
SITTING_DOWN_SECONDS, HANG_UP_SECONDS = 7, 0.5
_SEATINGS = (SeatTaken.type, TokenReplaced.type)
SORT_SECONDS = 10  # While Redis fails, a stream asks at most so often which of its games can be read.


class Stream(ABC, Generic[Message]):
    """Yields batches of messages, and an empty one when a heartbeat is due. It must be closed.

    It reads only when its client has taken the last batch, so nothing piles up for a slow one. When it ends, the client
    learns why by reconnecting.
    """

    __slots__ = ("_heartbeat_seconds", "_sat_until", "_sort_at", "first", "follower", "is_over", "known_id", "lang")

    def __init__(self, follower: Follower, heartbeat_seconds: float, lang: str | None) -> None:
        self.follower, self.lang = follower, lang
        self.first: list[Message] = []
        self.known_id = 0  # An older read than this might not know the caller's token.
        self.is_over = False
        self._heartbeat_seconds = heartbeat_seconds
        self._sort_at = 0.0
        self._sat_until = 0.0

    @property
    def _may_have_sat(self) -> bool:
        """Whether somebody has just taken a seat, and this may be the stream on which they watched."""
        return time.monotonic() < self._sat_until

    @abstractmethod
    def tell(self, place: Place, page: Page, role: Role) -> list[Message]:
        """What is new in this page. It moves the place on."""

    def without_a_role(self, place: Place, page: Page) -> list[Message]:
        self.is_over = True
        return []

    def without_a_game(self, place: Place, refusal: Refusal) -> list[Message]:
        self.is_over = True
        return []

    def patience(self) -> float:
        return self._heartbeat_seconds

    def __iter__(self) -> Iterator[list[Message]]:
        follower, patience = self.follower, self.patience()
        if self.first:
            yield self.first
            self.first = []
        beat_at = time.monotonic() + self._heartbeat_seconds
        while not (self.is_over or follower.feeds.draining):
            follower.renew_permits()
            if self._may_have_sat:
                patience = min(patience, HANG_UP_SECONDS)
            follower.wait_on_shared_timer(min(patience, beat_at - time.monotonic()))
            try:
                for batch in self.news():
                    yield batch
                    del batch
                    beat_at = time.monotonic() + self._heartbeat_seconds
                patience = self.patience()
            except StoreUnavailable:
                patience = RETRY_SECONDS
            is_due = time.monotonic() >= beat_at
            if (is_due or self._may_have_sat) and follower.client_is_gone():
                return
            if is_due and not self.is_over:
                yield []
                beat_at = time.monotonic() + self._heartbeat_seconds

    def news(self) -> Iterator[list[Message]]:
        for place in tuple(self.follower.places):
            if self.is_over or self.follower.feeds.draining:
                return
            try:
                batch = self._news_at(place)
            except Refusal as refusal:
                batch = self.without_a_game(place, refusal)
            except StoreUnavailable:
                self._put_last(place)
                raise
            if batch:
                yield batch

    def _put_last(self, failed: Place) -> None:
        """With all else that cannot be read, or each game of a dead cluster node would hold up the rest in turn."""
        places, away = self.follower.places, {failed}
        if len(places) > 1 and time.monotonic() >= self._sort_at:
            found = self.follower.feeds.repository.store.try_to_read([(place.feed.game_id, 0) for place in places], 0)
            away.update(place for place, stored in zip(places, found, strict=True) if stored is None)
            self._sort_at = time.monotonic() + SORT_SECONDS
        places.sort(key=away.__contains__)

    def _news_at(self, place: Place) -> list[Message]:
        page = place.feed.news(self.follower.feeds.repository, place.stamp, place.after_id, self.known_id)
        if page is None:
            return []
        if page.game.last_event_id < place.after_id:  # The store has lost events.
            self.is_over = True
            return []
        if place.seat is None:
            fresh = page.entries[max(place.after_id, self.known_id) - page.after_id :]
            if any(entry.type in _SEATINGS for entry in fresh):
                self._sat_until = time.monotonic() + SITTING_DOWN_SECONDS
        # Looked up for every page: tokens are withdrawn, and seats are renumbered.
        role = Holders.of(page.game).role(self.follower.caller)
        batch = self.without_a_role(place, page) if role is None else self.tell(place, page, role)
        place.stamp, place.expires_at = page.stamp, page.game.expires_at
        return batch

    def close(self) -> None:
        self.follower.close(self._may_have_sat)
