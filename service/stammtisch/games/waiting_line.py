"""Lets the requests of one process take turns, where they would only spoil each other's commits."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from stammtisch.store.client.retries import StoreUnavailable


class WaitingLine:
    """Nobody gives up while it moves. If the store fails one, all who stand behind are told at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0

    @contextmanager
    def turn(self) -> Iterator[None]:
        failures = self._failures
        with self._lock:
            if failures != self._failures:
                raise StoreUnavailable("it failed the request before this one")
            try:
                yield
            except StoreUnavailable:
                self._failures += 1
                raise
