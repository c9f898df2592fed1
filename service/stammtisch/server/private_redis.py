"""The private Redis that `stammtisch serve` runs when it is given no REDIS_URL."""

import ctypes
import fcntl
import hashlib
import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO
from urllib.parse import quote

from stammtisch.server import redis_faults
from stammtisch.server.find_redis import find_server
from stammtisch.server.folders import HeldFolder, NotOurs
from stammtisch.server.redis_output import RedisOutput
from stammtisch.settings import CannotStart
from stammtisch.store import health

log = logging.getLogger(__name__)

LONGEST_SOCKET_PATH = 100
PR_SET_PDEATHSIG = 1
SERVICE_PATIENCE_SECONDS = 60  # for the Redis of a service that is starting


class PrivateRedis:
    """No TCP port, a socket in a folder that only this user can enter, and every write synced to disk."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir.resolve()
        self._folder = self.data_dir / "redis"
        self.socket = self._folder / "redis.sock"
        if len(os.fsencode(self.socket)) > LONGEST_SOCKET_PATH:
            name = hashlib.sha256(os.fsencode(self._folder)).hexdigest()[:16]
            self.socket = Path(f"/tmp/stammtisch-{os.getuid()}-{name}/redis.sock")
        self.url = f"unix://{quote(str(self.socket))}"
        self._held = {folder: HeldFolder(folder) for folder in (self._folder, self.socket.parent)}
        self._claim: IO[bytes] | None = None
        self._program = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._output: RedisOutput | None = None

    def claim(self) -> None:
        """Take the data folder. The kernel frees the lock however this process ends."""
        with self._our_turn():
            if not self._take(patience=1):
                raise CannotStart(
                    f"Another Stammtisch is already using the data folder {self.data_dir}. "
                    "Stop it, or set STAMMTISCH_DATA_DIR to another folder."
                )

    @property
    def exists(self) -> bool:
        """Whether a Redis has run in the data folder, or a snapshot has been put there."""
        try:
            return any((self._folder / name).exists() for name in (redis_faults.LOG_FOLDER, "appendonly.aof"))
        except OSError as error:
            raise _unusable(error) from None

    @property
    def is_stopped_for_room(self) -> bool:
        """Whether it does not run, and could not start because it cannot write."""
        return not health.ask(self.url, "PING") and redis_faults.lack_of_room(self._folder) is not None

    def copied_to(self, data_dir: Path) -> "PrivateRedis":
        copy = PrivateRedis(data_dir)
        try:
            shutil.copytree(self._folder / redis_faults.LOG_FOLDER, copy._folder / redis_faults.LOG_FOLDER)
        except OSError:
            raise CannotStart(
                f"Redis cannot write to {self._folder}, and its files cannot be copied to {data_dir.parent} to be "
                "read there. Set TMPDIR to a folder with room for them."
            ) from None
        return copy

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """For a command: the Redis of the service that has the folder, or else one that runs for so long."""
        with ExitStack() as stack:
            stack.callback(self.stop)
            try:
                turn = stack.enter_context(self._our_turn())
            except NotOurs:
                if not health.ask(self.url, "PING"):  # root may use the Redis of another user's service
                    raise
            else:
                give_up_at = time.monotonic() + SERVICE_PATIENCE_SECONDS
                while not (is_ours := self._take(patience=0)) and not health.ask(self.url, "PING"):
                    if time.monotonic() > give_up_at:
                        raise CannotStart(f"The service on {self.data_dir} has no Redis running. Its log says why.")
                    time.sleep(0.05)
                if is_ours:
                    stack.callback(self.stop)  # before the turn passes on
                    self.start(find_server())
                else:
                    turn.close()
            yield

    def start(self, program: str) -> None:
        """Returns once Redis answers."""
        self._program = program
        if fault := self._lost_folder():
            raise CannotStart(fault)
        try:
            for held in self._held.values():
                held.hold()
            if self._launch(drop_cut_write=False):
                return
            if cut := redis_faults.file_cut_at_the_end(self._folder, self._complaints()):
                size = cut.stat().st_size
                if self._launch(drop_cut_write=True):
                    log.warning(
                        "%s was cut off in the middle of a write, at byte %d. That write is dropped, which repairs it. "
                        "After a crash no acknowledged move is lost; if the file is a copy, the copy is incomplete.",
                        *(cut, size),
                    )
                    return
        except OSError as error:
            raise CannotStart(f"Cannot start Redis in {self._folder}: {error}.") from None
        raise CannotStart(self._why_it_ended())

    def fault(self) -> str | None:
        """Call it often. None while Redis serves; otherwise Redis has ended, and this is why."""
        if fault := self._lost_folder():
            self._end()  # It would acknowledge moves that no start can find.
            return fault
        if not self._running():
            return self._why_it_ended()
        if not self.socket.exists():
            self._end()  # It takes no new connection, and only a start makes the socket.
            return f"The socket {self.socket} was removed."
        return None

    def stop(self) -> None:
        self._end()
        if self._output is not None:
            self._output.close()
            self._output = None
        for held in self._held.values():
            held.release()
        if self._claim is not None:
            self._claim.close()
            self._claim = None

    def _our_turn(self) -> IO[bytes]:
        """A lock that a command keeps while it runs the Redis. A service that starts meanwhile waits for it."""
        turn = self._open("turn.lock")
        if not _lock(turn, patience=0):
            # Nothing has been started yet, so a signal may simply end this process.
            handlers = {stop: signal.signal(stop, signal.SIG_DFL) for stop in (signal.SIGTERM, signal.SIGINT)}
            if not _lock(turn, patience=1.5):  # A service that is starting has it for up to a second.
                log.warning("Waiting for an export or import to finish with the data folder %s.", self.data_dir)
                fcntl.flock(turn, fcntl.LOCK_EX)
            for stop, handler in handlers.items():
                signal.signal(stop, handler)
        return turn

    def _take(self, patience: float) -> bool:
        self._claim = self._claim or self._open("serve.lock")
        if not _lock(self._claim, patience):
            return False
        if (snapshot := self._folder / "dump.rdb").exists():
            log.warning("%s is ignored: the games are read from %s beside it.", snapshot, redis_faults.LOG_FOLDER)
        return True

    def _open(self, name: str) -> IO[bytes]:
        try:
            for held in self._held.values():
                held.hold()
            return (self._folder / name).open("wb")
        except NotOurs as error:
            raise NotOurs(f"STAMMTISCH_DATA_DIR: {error}") from None
        except OSError as error:
            raise _unusable(error) from None

    def _launch(self, drop_cut_write: bool) -> bool:
        # Redis itself holds this lock, so that two never write to one file, even after their parents were killed.
        with (self._folder / "redis.lock").open("wb") as lock:
            if not _lock(lock, patience=0):
                health.ask(self.url, "SHUTDOWN")
                if not _lock(lock, patience=30):
                    raise CannotStart(f"A Redis from an earlier start is still using {self._folder}. Stop it.")
            redis_faults.check_folder(self._folder)
            self.socket.unlink(missing_ok=True)
            self._process = subprocess.Popen(
                [
                    *(self._program, "--port", "0", "--unixsocket", self.socket, "--unixsocketperm", "600"),
                    *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
                    *("--aof-load-truncated", "yes" if drop_cut_write else "no"),
                    *("--maxmemory-policy", "noeviction", "--lazyfree-lazy-expire", "yes"),
                ],
                cwd=self._folder,
                # Redis 8 refuses a locale that is not installed. This overrides LANG and every other LC_ variable.
                env=os.environ | {"LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                pass_fds=[lock.fileno()],
                # Out of Ctrl-C's reach, as it must outlast the requests in flight.
                process_group=0,
                preexec_fn=_end_with_parent,
            )
        if self._output is not None:
            self._output.close()
        assert self._process.stdout is not None
        self._output = RedisOutput(self._process.stdout, self._folder / "redis.log")
        listened = False
        while not health.ask(self.url, "PING"):
            if not self._running():
                return False
            if self.socket.exists():
                listened = True
            elif listened:
                self._end()  # Its socket was removed while it loaded, so it would never answer.
            time.sleep(0.02)
        return True

    def _running(self) -> bool:
        running = self._process is not None and self._process.poll() is None
        if self._output is not None:
            self._output.read()
        return running

    def _end(self) -> None:
        if self._process is not None:
            self._process.terminate()
            give_up_at = time.monotonic() + 10
            while self._running():
                if time.monotonic() > give_up_at:
                    self._process.kill()  # Every acknowledged write is on disk already.
                time.sleep(0.01)

    def _lost_folder(self) -> str | None:
        """A start in a new folder would pass for a recovery, with every game gone."""
        if not self._held[self._folder].lost:
            return None
        return f"The data folder {self._folder} was removed or replaced. Move it back, or start Stammtisch again."

    def _complaints(self) -> list[str]:
        return self._output.complaints() if self._output else []

    def _why_it_ended(self) -> str:
        assert self._process is not None
        return redis_faults.why_it_ended(self._folder, self._program, self._process.returncode, self._complaints())


def _unusable(error: OSError) -> CannotStart:
    return CannotStart(f"STAMMTISCH_DATA_DIR: cannot use {error.filename}: {error.strerror}.")


def _lock(file: IO[bytes], patience: float) -> bool:
    give_up_at = time.monotonic() + patience
    while True:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= give_up_at:
                return False
            time.sleep(0.05)
        else:
            return True


def _end_with_parent() -> None:
    """Elsewhere an orphaned Redis lasts until the next start shuts it down."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
