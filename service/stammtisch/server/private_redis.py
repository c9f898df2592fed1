"""The private Redis that `stammtisch serve` runs when it is given no REDIS_URL."""

import ctypes
import fcntl
import hashlib
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from stammtisch.server import folders, redis_faults
from stammtisch.server.find_redis import find_server
from stammtisch.settings import CannotStart
from stammtisch.store import health

log = logging.getLogger(__name__)

LONGEST_SOCKET_PATH = 100
PR_SET_PDEATHSIG = 1
OPTIONS = (
    *("--port", "0", "--unixsocketperm", "600", "--appendonly", "yes", "--appendfsync", "always", "--save", ""),
    *("--maxmemory-policy", "noeviction", "--lazyfree-lazy-expire", "yes"),
)


class PrivateRedis(ExitStack):
    """No TCP port, a socket in a folder that only this user can enter, and every write synced to disk.

    Whoever runs it holds serve.lock. A command also keeps turn.lock meanwhile, so that others wait for it.
    Closing it ends Redis and frees both, as the kernel does however this process ends.
    """

    def __init__(self, data_dir: Path) -> None:
        super().__init__()
        self.data_dir = data_dir.resolve()
        self.folder = self.data_dir / "redis"
        self.socket = self.folder / "redis.sock"
        if len(os.fsencode(self.socket)) > LONGEST_SOCKET_PATH:
            name = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
            self.socket = Path(f"/tmp/stammtisch-{os.getuid()}-{name}/redis.sock")
        self.url = f"unix://{quote(str(self.socket))}"
        self._process: subprocess.Popen[bytes] | None = None

    def claim(self) -> None:
        """Take the data folder for a service."""
        with self._our_turn():
            if not self._take(patience=1):
                raise CannotStart(
                    f"Another Stammtisch is already using the data folder {self.data_dir}. "
                    "Stop it, or set STAMMTISCH_DATA_DIR to another folder."
                )

    def borrow(self) -> None:
        """For a command: wait for the Redis of the service that has the folder, or else run one."""
        if self.answers() and self.folder.stat().st_uid != os.getuid():
            return  # root may use the Redis of another user's service
        turn, give_up_at = self._our_turn(), time.monotonic() + 60
        while not self._take(patience=0.05):
            if self.answers():
                turn.close()
                return
            if time.monotonic() > give_up_at:
                raise CannotStart(f"The service on {self.data_dir} has no Redis running. Its log says why.")
        self.start()

    def answers(self) -> bool:
        return health.ask(self.url, "PING")

    def start(self) -> None:
        """Returns once Redis answers."""
        self._check_folder()
        try:
            if fault := redis_faults.lack_of_room(self.folder) or redis_faults.lost_manifest(self.folder):
                raise CannotStart(fault)
            if not self._launch() and (cut := redis_faults.file_cut_at_the_end(self.folder)):
                log.warning(
                    "%s was cut off in the middle of a write, which is dropped. After a crash no acknowledged move is "
                    "lost; if the file is a copy, the copy is incomplete.",
                    cut,
                )
                self._launch(drop_cut_write="yes")
        except OSError as error:
            raise CannotStart(f"Cannot start Redis in {self.folder}: {error}.") from None
        self.check()

    def check(self) -> None:
        """If Redis does not serve, CannotStart says why, and it has ended."""
        assert self._process is not None
        self._check_folder()
        if (status := self._process.poll()) is not None:
            raise CannotStart(redis_faults.why_it_ended(self.folder, status))
        if not self.socket.exists():
            self._end()  # It takes no new connection, and only a start makes the socket.
            raise CannotStart(f"The socket {self.socket} was removed.")

    def _check_folder(self) -> None:
        """A running Redis would acknowledge moves that no start can find, and a new one would have no games."""
        if not folders.is_at(self.folder, self._held):
            self._end()
            raise CannotStart(f"The data folder {self.folder} was removed or replaced. Move it back, or start again.")

    def _our_turn(self) -> IO[bytes]:
        try:
            self._held = folders.hold(self.folder)
            self.callback(os.close, self._held)
            os.close(folders.hold(self.socket.parent))
            turn = self.enter_context((self.folder / "turn.lock").open("wb"))
            self._claim = self.enter_context((self.folder / "serve.lock").open("wb"))
        except OSError as error:
            raise CannotStart(f"STAMMTISCH_DATA_DIR: cannot use {error.filename}: {error.strerror}.") from None
        if not _lock(turn, patience=1.5):  # A service that is starting has it for up to a second.
            log.warning("Waiting for an export or import to finish with the data folder %s.", self.data_dir)
            fcntl.flock(turn, fcntl.LOCK_EX)
        return turn

    def _take(self, patience: float) -> bool:
        if not _lock(self._claim, patience):
            return False
        self._program = find_server()
        self.callback(self._end)
        if (snapshot := self.folder / "dump.rdb").exists():
            log.warning("%s is ignored: the games are read from appendonlydir beside it.", snapshot)
        return True

    def _launch(self, drop_cut_write: str = "no") -> bool:
        # Redis itself holds this lock, so that two never write to one file, even after their parents were killed.
        with (self.folder / "redis.lock").open("wb") as lock, ExitStack() as stack:
            stack.callback(os.close, socket_folder := folders.hold(self.socket.parent))
            if not _lock(lock, patience=0):
                health.ask(self.url, "SHUTDOWN")
                if not _lock(lock, patience=30):
                    raise CannotStart(f"A Redis from an earlier start is still using {self.folder}. Stop it.")
            self.socket.unlink(missing_ok=True)
            self._process = subprocess.Popen(
                [self._program, *OPTIONS, "--unixsocket", self.socket, "--aof-load-truncated", drop_cut_write],
                cwd=self.folder,
                env=os.environ | {"LC_ALL": "C"},  # Redis 8 refuses a locale that is not installed.
                stdin=subprocess.DEVNULL,
                stdout=stack.enter_context((self.folder / "redis.log").open("wb")),
                stderr=subprocess.STDOUT,
                pass_fds=[lock.fileno(), socket_folder],
                process_group=0,  # out of Ctrl-C's reach, as it must outlast the requests in flight
                preexec_fn=_end_with_parent,
            )
        listened = False
        while self._process.poll() is None and not self.answers():
            if listened and not self.socket.exists():
                self._end()  # Its socket was removed while it loaded, so it would never answer.
            listened = listened or self.socket.exists()
            time.sleep(0.02)
        return self._process.poll() is None

    def _end(self) -> None:
        if self._process is not None:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(10)
            self._process.kill()  # Every acknowledged write is on disk already.
            self._process.wait()


def _lock(file: IO[bytes], patience: float) -> bool:
    for _ in range(1 + int(patience / 0.05)):
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        time.sleep(0.05)
    return False


def _end_with_parent() -> None:
    """Elsewhere an orphaned Redis lasts until the next start shuts it down."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
