"""What `export` and `import` share."""

import logging
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from stammtisch.games.backup.transfer import Outcome, Transfer
from stammtisch.server.private_redis import PrivateRedis
from stammtisch.settings import CannotStart, Settings


@contextmanager
def transfer_with_store(settings: Settings, only_reads: bool) -> Iterator[Transfer]:
    """It finds the store as `serve` does."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING, force=True)  # for a person, not a collector
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up, as after Ctrl-C
    with ExitStack() as stack:
        if settings.redis_url is None:
            private = PrivateRedis(settings.data_dir)
            if only_reads and not private.exists:
                raise CannotStart(
                    f"No service has kept games in {private.data_dir}. "
                    "Set STAMMTISCH_DATA_DIR or REDIS_URL as for the service; `make run` uses .data."
                )
            if only_reads and private.is_stopped_for_room:
                private = private.copied_to(Path(stack.enter_context(TemporaryDirectory(prefix="stammtisch-"))))
            stack.enter_context(private.borrowed())
            settings = replace(settings, redis_url=private.url, wait_replicas=0)
        yield stack.enter_context(closing(Transfer(settings)))


def games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def remarks(tally: Counter[Outcome], words: dict[Outcome, str]) -> str:
    return "".join(f" {text}: {tally[outcome]:,}." for outcome, text in words.items() if tally[outcome])
