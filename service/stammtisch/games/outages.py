"""Keeps the service's own outages off the players' clocks."""

import functools
import logging
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

from stammtisch.store import keys
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.pulse import Outage, Pulses
from stammtisch.store.wakeups import Wakeups

log = logging.getLogger(__name__)

PULSE_SECONDS = 2
DEAF_PULSE_SECONDS = 0.5  # for a process that would not hear a roll call
# The longest gap between pulses, and the longest wait for an answer to a roll call, that are not an outage.
PATIENCE_MS = (4000, 1500)
# A process that has just started, or lost Redis, knows that it was away itself. Only others can have filled the gap.
PATIENCE_ON_RETURN_MS = (2500, 250)
TIME_TO_RETURN_MS = 60_000


def fair_deadline(deadline: int, clock_ms: int, outages: Iterable[Outage], since: int) -> int:
    """The clock stood during the outages after `since`. Then a player has a minute to come back, or a whole clock."""
    for start, end in sorted(outages):
        start = max(start, since)
        if start < end and start < deadline:
            deadline = max(deadline + end - start, end + min(clock_ms, TIME_TO_RETURN_MS))
    return deadline


class Pulser:
    """Tells the workers that this process can take moves: every few seconds, and when one calls the roll."""

    def __init__(self, pulses: Pulses, wakeups: Wakeups) -> None:
        self._pulses = pulses
        self._wakeups = wakeups
        self._called: set[int] = set()
        self._steady: set[int] = set()  # the shards that took the last pulse
        self._news = threading.Event()
        self._started = self._listening = self._stopping = False

    def start(self) -> None:
        if not self._started:
            self._started = True
            threading.Thread(target=self._run, name="pulse", daemon=True).start()

    def stop(self) -> None:
        self._stopping = True
        self._news.set()

    def _run(self) -> None:
        leaving, due_at = False, 0.0
        while not leaving:
            self._news.clear()
            leaving = self._stopping
            is_due, is_steady = leaving or time.monotonic() >= due_at, False
            with suppress(StoreUnavailable):
                shards = self._shards()
                called = {self._called.pop() for _ in range(len(self._called))}
                if is_due or called:
                    self._pulse(shards if is_due else called, leaving)
                is_steady = self._wakeups.hearing and self._steady.issuperset(shards)
            if is_due:
                due_at = time.monotonic() + (PULSE_SECONDS if is_steady else DEAF_PULSE_SECONDS)
            if not self._stopping:
                self._news.wait(due_at - time.monotonic())

    def _shards(self) -> range:
        shards = self._pulses.shards()
        for shard in () if self._listening else shards:
            self._wakeups.listen(keys.roll_call_channel(shard), functools.partial(self._hear, shard))
        self._listening = True
        return shards

    def _hear(self, shard: int, _message: bytes | None) -> None:
        self._called.add(shard)
        self._news.set()

    def _pulse(self, shards: Iterable[int], leaving: bool) -> None:
        patience = {shard: PATIENCE_MS if shard in self._steady else PATIENCE_ON_RETURN_MS for shard in shards}
        self._steady -= patience.keys()
        outages = self._pulses.pulse(patience, leaving)
        self._steady |= outages.keys()
        if ended := [outage_ms for outage_ms in outages.values() if outage_ms]:
            where = "" if len(ended) == len(self._pulses.shards()) else " at some tables"
            log.info(
                "No move could be made%s for up to %.1f s. Turn clocks get that time back.", where, max(ended) / 1000
            )
