"""Starts the private Redis again when it ends, ever more slowly, and logs each cause once."""

import logging
import re
import time
from collections.abc import Callable

from stammtisch.server.folders import NotOurs
from stammtisch.server.private_redis import PrivateRedis
from stammtisch.settings import CannotStart

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 15
STEADY_SECONDS = 60


class RedisWatch:
    def __init__(self, redis: PrivateRedis, clock: Callable[[], float] = time.monotonic) -> None:
        self._redis, self._clock = redis, clock
        self._is_down, self._start_at, self._pause = False, 0.0, 0
        self._said: set[str] = set()  # since Redis last ran steadily

    def look(self) -> None:
        """Call it often."""
        if self._clock() < self._start_at:
            return
        try:
            if self._is_down:
                self._redis.start()
                self._say(logging.INFO, "The private Redis is running again.")
            self._redis.check()
        except NotOurs:
            raise  # Our processes would take another's socket for Redis.
        except CannotStart as fault:
            if self._pause and not self._is_down:
                self._say(logging.WARNING, "The private Redis keeps ending. Until it is steady, no cause is repeated.")
            self._say(logging.ERROR, f"Requests get a 503 until the private Redis can be started again. {fault}")
            self._is_down, self._start_at = True, self._clock() + self._pause
            self._pause = min(2 * self._pause or 1, LONGEST_PAUSE_SECONDS)
        else:
            self._is_down = False
            if self._pause and self._clock() - self._start_at >= STEADY_SECONDS:
                log.info("The private Redis is steady again.")
                self._pause, self._said = 0, set()

    def _say(self, level: int, message: str) -> None:
        # Redis's words for one cause differ in their times and process ids.
        if (gist := re.sub(r"\d+", "", message)) not in self._said:
            self._said.add(gist)
            log.log(level, "%s", message)
