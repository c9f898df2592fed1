"""The folder in which the processes of one `serve` keep their metrics, each in files named for its id."""

import fcntl
import logging
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from prometheus_client import multiprocess

from stammtisch.server.folders import check_room, hold, is_at
from stammtisch.settings import CannotStart

log = logging.getLogger(__name__)

PREFIX = "stammtisch-metrics-"


class MetricsFolder:
    """A process goes on counting in a file that was removed. So each is held open here, and copied back if need be."""

    def __init__(self) -> None:
        self.path = _make()
        self._held = hold(self.path)
        self._open: dict[Path, int] = {}
        self._copied: dict[Path, bytes] = {}
        self._failing = False
        _remove_abandoned(self.path)

    def keep(self) -> None:
        """Call it often."""
        try:
            if not is_at(self.path, self._held):
                lost, self._held = self._held, hold(self.path)
                os.close(lost)
                log.warning("The metrics folder %s was removed, and is made again.", self.path)
            self._keep_files()
        except OSError as error:
            if not self._failing:
                log.warning("Cannot keep the metrics folder %s: %s.", self.path, error.strerror)
            self._failing = True
        else:
            self._failing = False

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        for fd in (self._held, *self._open.values()):
            os.close(fd)

    def _keep_files(self) -> None:
        for file in self.path.glob("*_*.db"):
            if file not in self._open and _is_alive(_writer(file)):
                with suppress(FileNotFoundError):
                    self._open[file] = os.open(file, os.O_RDONLY)
        for file, fd in list(self._open.items()):
            if not is_at(file, fd):
                self._copy_back(file, os.pread(fd, os.fstat(fd).st_size, 0))
            if not _is_alive(_writer(file)):
                # This takes its gauges out of the sums.
                multiprocess.mark_process_dead(_writer(file), str(self.path))  # type: ignore[no-untyped-call]
                os.close(self._open.pop(file))
                self._copied.pop(file, None)

    def _copy_back(self, file: Path, content: bytes) -> None:
        if content != self._copied.get(file) or not file.exists():
            draft = self.path / "draft"
            draft.write_bytes(content)
            draft.replace(file)
            self._copied[file] = content


def _make() -> Path:
    """In memory unless TMPDIR is set: the files are mapped, and on a full disk a write to one kills the process."""
    faults = []
    for place in filter(None, (os.environ.get("TMPDIR"), "/dev/shm", "/tmp", "/var/tmp", ".")):
        try:
            check_room(Path(place))
            return Path(tempfile.mkdtemp(prefix=PREFIX, dir=place)).absolute()
        except OSError as error:
            faults.append(f"{place}: {error.strerror}")
    raise CannotStart(f"No folder can take the metrics ({'; '.join(faults)}). Set TMPDIR to one that can.")


def _remove_abandoned(ours: Path) -> None:
    """Those of killed supervisors, which nobody holds. Nothing else cleans /dev/shm."""
    for folder in set(ours.parent.glob(f"{PREFIX}*")) - {ours}:
        with suppress(OSError):
            fd = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # An empty one may be too new to be held.
                if os.fstat(fd).st_uid == os.getuid() and any(folder.iterdir()):
                    shutil.rmtree(folder)
            finally:
                os.close(fd)


def _writer(file: Path) -> str:
    return file.stem.rpartition("_")[2]


def _is_alive(pid: str) -> bool:
    with suppress(OSError, ValueError):
        os.kill(int(pid), 0)  # only asks
        return True
    return False
