"""One client's stream of a game's events."""

import time
from collections.abc import Iterator

from stammtisch.games.narrating import all_as_seen_by
from stammtisch.games.streaming.feed import Page
from stammtisch.games.streaming.feeds import Follower
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table.access import Caller
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies.types import SeenEvent
from stammtisch.words.narrator import Narrator


class EventStream:
    """Yields batches of events, and an empty one when a heartbeat is due. It must be closed.

    It reads only when its client has taken the last batch, so nothing piles up for a slow one.
    """

    __slots__ = ("_after_id", "_caller", "_follower", "_heartbeat_seconds", "_known_id", "_narrator")

    def __init__(
        self,
        follower: Follower,
        caller: Caller,
        after_id: int,
        known_id: int,
        heartbeat_seconds: float,
        narrator: Narrator | None,
    ) -> None:
        self._follower = follower
        self._caller = caller
        self._after_id = after_id
        self._known_id = known_id
        self._narrator = narrator
        self._heartbeat_seconds = heartbeat_seconds

    def __iter__(self) -> Iterator[list[SeenEvent]]:
        follower = self._follower
        beat_at = time.monotonic() + self._heartbeat_seconds
        patience = self._heartbeat_seconds
        while not follower.draining:
            follower.renew_permit()
            follower.wait_on_shared_timer(min(patience, beat_at - time.monotonic()))
            if follower.draining:
                return
            try:
                batch, last = self._take(follower.read(self._after_id, max(self._known_id, self._after_id)))
                patience = self._heartbeat_seconds
            except StoreUnavailable:
                batch, last, patience = [], False, 1
            except Refusal:
                return  # The game is gone or damaged. The client learns why when it reconnects.
            if batch or time.monotonic() >= beat_at:
                if not batch and follower.client_is_gone():
                    return
                yield batch
                beat_at = time.monotonic() + self._heartbeat_seconds
            if last:
                return
            del batch

    def _take(self, page: Page) -> tuple[list[SeenEvent], bool]:
        """The page's new events, and whether the stream ends with them."""
        # Looked up for every page: tokens are withdrawn, and seats are renumbered by an early start.
        role = page.holders.role(self._caller)
        # A log that ends before the cursor has lost events. The client learns either when it reconnects.
        if role is None or page.last_event_id < self._after_id:
            return [], True
        unseen = page.entries[self._after_id - page.after_id :]
        batch = all_as_seen_by(role, unseen, self._after_id, page.game_id, page.created_at, self._narrator)
        self._after_id += len(batch)
        if self._after_id < page.last_event_id:
            self._follower.wake()
            return batch, False
        return batch, page.finished

    def close(self) -> None:
        self._follower.close()
