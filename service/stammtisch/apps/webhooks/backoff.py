"""How long to wait after failures: for one batch, and for a receiver that takes none."""

FIRST_RETRY_SECONDS = 1
RETRY_MS = (5000, 600_000)  # the least and most between the later ones

FAILURES_TO_SLOW_DOWN = 3
PROBE_MS = (1000, 30_000)


def retry_at(first_tried_at: int, now: int, asked_ms: int = 0) -> int:
    least, most = RETRY_MS
    return now + _doubling(now - first_tried_at, asked_ms or least, max(asked_ms, most))


def _doubling(failing_ms: int, least: int, most: int) -> int:
    """To wait as long again as the trouble has lasted needs no count of attempts."""
    return min(max(failing_ms, least), most)


class Pace:
    """Lets several deliveries run at once. While the receiver is down or wants less, one tries now and then."""

    def __init__(self, at_once: int) -> None:
        self.running = 0
        self._at_once = at_once
        self._failures = self._failing_since = self._probe_at = 0
        self._wants_less = False

    @property
    def is_down(self) -> bool:
        return self._failures >= FAILURES_TO_SLOW_DOWN

    def next_start(self) -> float:
        """The time from which another may begin. While there is no room, that is never."""
        is_slowed = self.is_down or self._wants_less
        if self.running >= (1 if is_slowed else self._at_once):
            return float("inf")
        return self._probe_at if is_slowed else 0

    def failed(self, now: int) -> None:
        self._failing_since = self._failing_since if self._failures else now
        self._failures += 1
        self._probe_at = now + _doubling(now - self._failing_since, *PROBE_MS)

    def slow_down(self, since: int) -> None:
        self._wants_less, self._probe_at = True, max(self._probe_at, since + PROBE_MS[0])

    def recover(self) -> None:
        self._failures = self._probe_at = 0
        self._wants_less = False
