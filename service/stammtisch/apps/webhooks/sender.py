"""Delivers one app's webhooks, on threads of their own, so that its receiver can hold up nothing else."""

import logging
import threading
import time
from contextlib import suppress

from stammtisch import metrics
from stammtisch.app_settings import App
from stammtisch.apps.webhooks import backoff
from stammtisch.apps.webhooks.batches import Batch, Batches
from stammtisch.apps.webhooks.receiver import Failure, Receiver
from stammtisch.games.storage.repository import GameRepository
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.wakeups import Wakeups
from stammtisch.store.webhooks import AGAIN, FIRST, LOST, MORE, OwedWebhooks, Queue
from stammtisch.table.refusal import Refusal
from stammtisch.words import languages

log = logging.getLogger(__name__)

AT_ONCE = {FIRST: 8, AGAIN: 4}
MOST_HELD = 64  # those, and the games at their first retry
LEASE_MS = 4000  # how long a dead worker holds up a game. A live one renews it
TICK_SECONDS = 1
RETRY_UNREADABLE_MS = 60_000


class Sender:
    """Any number may run for one app. What it holds in memory only paces it: the cursors are in Redis."""

    def __init__(self, app: App, repository: GameRepository, owed: OwedWebhooks, wakeups: Wakeups) -> None:
        assert app.webhook_url
        self._app = app.name
        self._clock = repository.clock
        self._owed = owed
        self._wakeups = wakeups
        self._batches = Batches(repository, owed, app)
        self._receiver = Receiver(app.webhook_url, app.webhook_secrets, sum(AT_ONCE.values()))
        self._paces = {lane: backoff.Pace(at_once) for lane, at_once in AT_ONCE.items()}
        self._heads: dict[Queue, int] = {}
        self._held: dict[str, Queue] = {}
        self._threads: set[threading.Thread] = set()
        self._lock = threading.Lock()
        self._news = threading.Event()
        self._stopping = threading.Event()
        self._quiet_until = 0  # as the receiver has asked, of any worker
        self._tick_at = self._complained_at = self._woke_at = float("-inf")
        if app.webhook_lang and languages.find(app.webhook_lang) is None:
            message = "An app's webhook_lang is none of %s, so its events have no narration."
            log.warning(message, ", ".join(languages.tags()), extra={"facts": {"app": app.name}})
        for result in ("delivered", "failed"):
            metrics.WEBHOOKS.labels(self._app, result)
        metrics.WEBHOOKS_GIVEN_UP.labels(self._app)  # From 0, so that an alert sees the first.

    def run(self) -> None:
        for channel in self._owed.channels:
            self._wakeups.listen(channel, self._hear)
        while not self._stopping.is_set():
            self._news.clear()
            try:
                if time.monotonic() >= self._tick_at:
                    self._tick()
                if not self._start_some():
                    soonest = min(self._next(lane)[0] for lane in self._paces)
                    self._news.wait(min((soonest - self._clock()) / 1000, self._tick_at - time.monotonic()))
            except Exception as error:
                self._log_unless_outage(error)
                self._stopping.wait(TICK_SECONDS)

    def stop(self) -> None:
        self._stopping.set()
        self._news.set()

    def finish(self, give_up_at: float) -> None:
        """Wait for the deliveries under way. One that is left is made again once its lease has run out."""
        for thread in self._threads.copy():
            thread.join(max(give_up_at - time.monotonic(), 0))

    def catch_up(self) -> None:
        """Make every attempt that is due now, and return."""
        self._tick()
        while self._start_some() or self._threads or self._start_some():
            self.finish(time.monotonic() + TICK_SECONDS)
            self._receiver.cut_off_the_slow()

    def _tick(self) -> None:
        self._tick_at = time.monotonic() + TICK_SECONDS
        self._receiver.cut_off_the_slow()
        for game_id, queue in self._held.copy().items():
            with self._lock, suppress(StoreUnavailable):  # One node of a cluster must not stop the others' games.
                if game_id in self._held:  # Or its next batch would wait for this lease.
                    self._owed.renew(queue, game_id, self._clock() + LEASE_MS)
        with suppress(StoreUnavailable):
            self._slow_down(self._owed.held_until())
        for queue, at in self._owed.heads().items():
            self._note(queue, at)

    def _hear(self, message: bytes | None) -> None:
        if message:
            shard, at = map(int, message.split())
            self._note(Queue(FIRST, shard), at)
        else:  # The receiver wants less, or news was missed.
            self._tick_at = 0
        self._news.set()

    def _slow_down(self, until: int) -> None:
        since = min(self._clock(), until)
        with self._lock:
            if until > self._quiet_until:
                self._quiet_until = until
                for pace in self._paces.values():
                    pace.slow_down(since)

    def _note(self, queue: Queue, at: int) -> None:
        self._heads[queue] = min(at, self._heads.get(queue, at))

    def _next(self, lane: int) -> tuple[float, Queue | None]:
        """When a delivery may next begin in this lane, and from which queue."""
        heads = [(at, queue) for queue, at in self._heads.copy().items() if queue.lane == lane]
        if not heads or len(self._held) >= MOST_HELD:
            return float("inf"), None
        at, queue = min(heads)
        return max(at, self._quiet_until, self._paces[lane].next_start()), queue

    def _start_some(self) -> bool:
        """False if nothing could be tried."""
        now = self._clock()
        queues = [queue for at, queue in map(self._next, self._paces) if queue and at <= now]
        for queue in queues:
            del self._heads[queue]
            game_id, next_at = self._owed.claim(queue, now, now + LEASE_MS)
            if next_at is not None:
                self._note(queue, next_at)
            if game_id and game_id not in self._held:
                thread = threading.Thread(target=self._serve, args=(game_id, queue), name="webhook", daemon=True)
                with self._lock:
                    self._held[game_id] = queue
                    self._paces[queue.lane].running += 1
                self._threads.add(thread)
                thread.start()
        return bool(queues)

    def _serve(self, game_id: str, queue: Queue) -> None:
        try:
            try:
                batch, failure = self._try_twice(game_id, queue.lane)
            finally:
                with self._lock:
                    del self._held[game_id]
            self._settle(game_id, queue.shard, batch, failure)
        except Exception as error:  # One broken game must not stop the rest.
            with suppress(StoreUnavailable):  # Then its lease runs out.
                if not isinstance(error, StoreUnavailable):
                    self._owed.put_off(game_id, None, self._clock() + RETRY_UNREADABLE_MS)
            if not isinstance(error, Refusal):
                self._log_unless_outage(error)
        finally:
            self._threads.discard(threading.current_thread())
            self._news.set()

    def _try_twice(self, game_id: str, lane: int) -> tuple[Batch | None, Failure | None]:
        """The first retry is made here, so that it comes soon whatever else is waiting. It takes up no room."""
        pace, batch, failure = self._paces[lane], None, None
        try:
            if batch := self._batches.next(game_id):
                failure = self._post(batch)
        finally:
            with self._lock:
                pace.running -= 1
                if failure:
                    pace.failed(self._clock())
        if batch and failure and not failure.wait_ms and lane == FIRST:
            self._news.set()
            if not self._stopping.wait(backoff.FIRST_RETRY_SECONDS) and self._quiet_until <= self._clock():
                failure = self._post(batch)
        return batch, failure

    def _post(self, batch: Batch) -> Failure | None:
        if batch.body is None:
            return None
        failure, now = self._receiver.post(batch.id, batch.body, self._clock()), self._clock()
        metrics.WEBHOOKS.labels(self._app, "failed" if failure else "delivered").inc()
        if failure and time.monotonic() - self._complained_at > 60:
            self._complained_at = time.monotonic()
            log.warning("A webhook failed, and is tried again: %s.", failure.why, extra={"facts": {"app": self._app}})
        if failure and failure.wants_less:
            self._slow_down(now + failure.wait_ms)
            with suppress(StoreUnavailable):  # Then the other workers learn it from the receiver.
                self._owed.hold(now + failure.wait_ms, now)
        return failure

    def _settle(self, game_id: str, shard: int, batch: Batch | None, failure: Failure | None) -> None:
        now = self._clock()
        if batch is None:
            if self._owed.forget_if_done(game_id) == LOST:
                metrics.WEBHOOKS_GIVEN_UP.labels(self._app).inc()
                facts = {"app": self._app, "game": game_id}
                log.error("A game has left the store before its last events were delivered.", extra={"facts": facts})
        elif failure:
            retry_at = backoff.retry_at(batch.first_tried_at, now, failure.wait_ms)
            self._owed.put_off(game_id, batch.after_id, retry_at, wait=failure.wait_ms and now + failure.wait_ms)
        else:
            was_down = batch.body is not None and self._count_success(batch, now)
            if self._owed.finish(game_id, batch.record, batch.last_id, batch.rest_since, now) == MORE:
                self._note(Queue(FIRST, shard), now)
            if was_down:  # The games that were tried meanwhile have only had bad luck.
                self._owed.bring_forward(now + LEASE_MS)

    def _count_success(self, batch: Batch, now: int) -> bool:
        """Whether the receiver was down."""
        metrics.WEBHOOK_DELAY.labels(self._app).observe((now - batch.oldest_at) / 1000)
        with self._lock:
            was_down = self._paces[FIRST].is_down
            # With few games only retries fail. But so do those of a game that is always refused, hence the pause.
            if self._paces[AGAIN].is_down and now - self._woke_at >= backoff.RETRY_MS[1]:
                self._woke_at, was_down = now, True
            for pace in self._paces.values():
                pace.recover()
        return was_down

    def _log_unless_outage(self, error: Exception) -> None:
        if not isinstance(error, StoreUnavailable):  # The client has logged that.
            log.error("Sending webhooks failed.", exc_info=error, extra={"facts": {"app": self._app}})
