"""Folders of our own, on hosts that clean them out or run short of room."""

import fcntl
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from stammtisch.settings import CannotStart


class NotOurs(CannotStart):
    """Whoever owns the folder could swap what is in it."""


def hold(folder: Path) -> int:
    """Make a private folder and open it. Its lock makes systemd-tmpfiles pass over all that is in it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode):
        raise NotOurs(f"{folder} must be a folder that belongs to you.")
    folder.chmod(0o700)
    fd = os.open(folder, os.O_RDONLY)
    with suppress(OSError):  # Another process of ours may have the lock, and NFS locks no folders.
        fcntl.flock(fd, fcntl.LOCK_SH | fcntl.LOCK_NB)
    return fd


def is_at(path: Path, fd: int) -> bool:
    """Whether the path still leads to this open file."""
    with suppress(OSError):
        return os.path.samestat(path.lstat(), os.fstat(fd))
    return False


def check_room(folder: Path, file_size: int = 0) -> None:
    """Raises OSError unless a file of this size could grow by 1 MiB. A real write also meets quotas and ulimit."""
    with tempfile.TemporaryFile(dir=folder) as file:
        file.seek(file_size)
        file.write(os.urandom(1 << 20))  # Zeros might be compressed away.
        file.flush()
        os.fsync(file.fileno())
