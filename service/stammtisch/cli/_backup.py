"""What `export` and `import` share."""

import logging
import shutil
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from stammtisch.games.backup.transfer import Outcome, Transfer
from stammtisch.server.private_redis import PrivateRedis
from stammtisch.server.redis_faults import lack_of_room
from stammtisch.settings import CannotStart, Settings


@contextmanager
def transfer_with_store(settings: Settings, only_reads: bool) -> Iterator[Transfer]:
    """It finds the store as `serve` does."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING, force=True)  # for a person, not a collector
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up, as after Ctrl-C
    with ExitStack() as stack:
        if settings.redis_url is None:
            private = PrivateRedis(settings.data_dir)
            if only_reads:
                private = _readable(private, stack)
            stack.enter_context(private).borrow()
            settings = replace(settings, redis_url=private.url, wait_replicas=0)
        yield stack.enter_context(closing(Transfer(settings)))


def _readable(private: PrivateRedis, stack: ExitStack) -> PrivateRedis:
    """Redis cannot start on a full disk, so there it gets a copy of its files."""
    try:
        if not any((private.folder / name).exists() for name in ("appendonlydir", "appendonly.aof")):
            raise CannotStart(
                f"No service has kept games in {private.data_dir}. "
                "Set STAMMTISCH_DATA_DIR or REDIS_URL as for the service; `make run` uses .data."
            )
    except OSError as error:
        raise CannotStart(f"STAMMTISCH_DATA_DIR: cannot use {error.filename}: {error.strerror}.") from None
    if private.answers() or not (fault := lack_of_room(private.folder)):
        return private
    copy = PrivateRedis(Path(stack.enter_context(TemporaryDirectory(prefix="stammtisch-"))))
    try:
        shutil.copytree(private.folder / "appendonlydir", copy.folder / "appendonlydir")
    except OSError:
        raise CannotStart(f"{fault} Or set TMPDIR to a folder with room for a copy of Redis's files.") from None
    return copy


def games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def remarks(tally: Counter[Outcome], words: dict[Outcome, str]) -> str:
    return "".join(f" {text}: {tally[outcome]:,}." for outcome, text in words.items() if tally[outcome])
