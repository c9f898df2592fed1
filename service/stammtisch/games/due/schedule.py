"""When each queue's first work falls due, as far as one worker knows."""

import itertools
import threading
import time

from stammtisch.games.storage.repository import Clock
from stammtisch.store import keys
from stammtisch.store.due import ALL_QUEUES, Claim, DueWork, Queue, read_news
from stammtisch.store.wakeups import Wakeups

SWEEP_SECONDS = 0.5
PATROL_SECONDS = 1


class Schedule:
    """Only a guide to where to look: a claim decides.

    Commits announce their work. Whenever news may have been missed, a *sweep* reads every queue. Otherwise a *patrol*
    of two commands looks for the rest, such as the work that follows a claim of a worker that has died.
    """

    def __init__(self, due: DueWork, wakeups: Wakeups, clock: Clock) -> None:
        self._due = due
        self._wakeups = wakeups
        self._clock = clock
        self._heads: dict[Queue, int] = {}
        self._news = threading.Event()
        self._missed_news = True
        self._look_at = 0.0
        self._beat = itertools.cycle(ALL_QUEUES)

    def listen(self) -> None:
        for shard in range(keys.SHARDS):
            self._wakeups.listen(keys.due_channel(shard), self._hear)

    def look(self) -> None:
        """Sweep or patrol, if it is time."""
        self._news.clear()
        if time.monotonic() < self._look_at:
            return
        self._look_at = time.monotonic() + SWEEP_SECONDS
        if self._missed_news or not self._wakeups.hearing:
            self.sweep()
        else:
            self._look_at = time.monotonic() + PATROL_SECONDS
            self._patrol()

    def sweep(self) -> None:
        self._missed_news = False
        self._learn(*self._due.heads())

    def after_trouble(self) -> None:
        self._missed_news, self._look_at = True, time.monotonic() + SWEEP_SECONDS

    def wait(self) -> None:
        next_due = min(self._heads.copy().values(), default=float("inf"))
        self._news.wait(min((next_due - self._clock()) / 1000, self._look_at - time.monotonic()))

    def most_urgent(self) -> Queue | None:
        """Tables with a person before bots alone, then the longest overdue."""
        if away := self._wakeups.away:  # Each claim there would hold up the other shards for seconds.
            for queue in self._heads.copy():
                if queue.shard in away:
                    self._heads.pop(queue, None)
        now = self._clock()
        ready = [(keys.QUEUES.index(queue.kind), at, queue) for queue, at in self._heads.copy().items() if at <= now]
        return min(ready)[2] if ready else None

    def claim(self, queue: Queue, lease_ms: int) -> Claim | None:
        self._heads.pop(queue, None)
        claim, next_due_at = self._due.claim(queue, self._clock(), lease_ms)
        if next_due_at is not None:
            self.note(queue, next_due_at)
        return claim

    def put_back(self, claim: Claim, at: int) -> None:
        self._due.put_back(claim, at)
        self.note(claim.queue, at)

    def note(self, queue: Queue, at: int) -> None:
        self._heads[queue] = min(at, self._heads.get(queue, at))

    def _patrol(self) -> None:
        known = self._heads.copy()
        found = self._due.count_in_use([queue for queue in ALL_QUEUES if queue not in known])
        if found:
            self.sweep()
        elif known or found is None:
            self._learn(*self._due.heads_of([next(queue for queue in self._beat if found is None or queue in known)]))

    def _learn(self, heads: dict[Queue, int], whole: bool) -> None:
        self._missed_news |= not whole
        for queue, at in heads.items():
            self.note(queue, at)

    def _hear(self, message: bytes | None) -> None:
        if message:
            self.note(*read_news(message))
        elif message is None:
            self._missed_news, self._look_at = True, 0.0
        self._news.set()
