"""How long to wait after failures: for one batch, and for a receiver that takes none."""

FIRST_RETRY_SECONDS = 1
RETRY_MS = (5000, 600_000)  # the least and most between the later ones
GIVE_UP_MS = 86_400_000

FAILURES_TO_SLOW_DOWN = 3
PROBE_MS = (1000, 30_000)


def retry_at(first_tried_at: int, now: int) -> int | None:
    """None after a day."""
    return now + _doubling(now - first_tried_at, *RETRY_MS) if now - first_tried_at < GIVE_UP_MS else None


def _doubling(failing_ms: int, least: int, most: int) -> int:
    """To wait as long again as the trouble has lasted needs no count of attempts."""
    return min(max(failing_ms, least), most)


class Pace:
    """Lets several deliveries run at once. After some failures in a row it lets one try now and then, for all."""

    def __init__(self, at_once: int) -> None:
        self.running = 0
        self._at_once = at_once
        self._failures = self._failing_since = self._probe_at = 0

    @property
    def is_slowed(self) -> bool:
        return self._failures >= FAILURES_TO_SLOW_DOWN

    def next_start(self) -> float:
        """The time from which another may begin. While there is no room, that is never."""
        if self.running >= (1 if self.is_slowed else self._at_once):
            return float("inf")
        return self._probe_at if self.is_slowed else 0

    def failed(self, now: int) -> None:
        self._failing_since = self._failing_since if self._failures else now
        self._failures += 1
        self._probe_at = now + _doubling(now - self._failing_since, *PROBE_MS)

    def recover(self) -> None:
        self._failures = 0
