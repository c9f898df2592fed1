"""Why the private Redis cannot run, in words that name the cause and the cure."""

import errno
import mmap
import os
import re
import resource
import shlex
import signal
from pathlib import Path

from stammtisch.server.find_redis import checker_beside
from stammtisch.server.folders import ROOM_BYTES, check_room
from stammtisch.settings import CannotStart

LOG_FOLDER = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"

_CUT = re.compile(r"Unexpected end of file reading the append only file (\S+\.aof)")
_MENDABLE = re.compile(r"(?:Bad file format|Unexpected end of file) reading the append only file (\S+\.aof)")
_BEYOND_MENDING = re.compile(
    r"Unknown command .* reading the append only file|AOF MANIFEST FILE ERROR|Unable to obtain the AOF file"
    r"|Short read or OOM loading DB|Wrong RDB checksum|Error reading the RDB base file|Internal error in RDB reading"
    r"|Error reading the append only file .* unknown command"
)
_FULL = re.compile(r"No space left on device|Short write while writing to the AOF")
_WRITES = re.compile(r"\.(\d+)\.incr\.aof$")
_LENGTH = re.compile(rb"\r\n\$(\d{1,18})(?=\r\n)")


class NoRoom(CannotStart):
    """Found out without starting Redis, so it is cheap to look again."""


def check_folder(folder: Path) -> None:
    """Refuse a folder in which Redis would start, and then fail at the first move or play on without the games."""
    if words := lack_of_room(folder):
        raise NoRoom(words)
    logs = folder / LOG_FOLDER
    # A first start that was broken off leaves only the empty first snapshot.
    saved = [file for file in logs.glob("appendonly.aof.*") if file.stat().st_size and ".1.base." not in file.name]
    if saved and not (logs / MANIFEST).exists():
        raise CannotStart(_beyond_mending(folder, f"{MANIFEST} is missing"))


def file_cut_at_the_end(folder: Path, complaints: list[str]) -> Path | None:
    """The file whose last write is unfinished, if that is why Redis has refused it."""
    if not (found := _CUT.search("\n".join(complaints))):
        return None
    file = folder / LOG_FOLDER / Path(found[1]).name
    # A damaged length in the middle looks the same to Redis, which would drop all the whole commits behind it.
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
        last_commit = content.rfind(b"\r\nEXEC\r\n")
        overruns = [
            each.start()
            for each in _LENGTH.finditer(content, 0, last_commit)
            if each.end() + int(each[1]) > len(content)
        ]
    return None if overruns else file


def why_it_ended(folder: Path, program: str, status: int, complaints: list[str]) -> str:
    said = "\n".join(complaints)
    if found := _MENDABLE.search(said):
        file = folder / LOG_FOLDER / Path(found[1]).name
        if not _is_last(file):
            return _beyond_mending(folder, f"{file.name} cannot be read, and later writes build on it")
        # By the file and not by the manifest, with which Valkey 9's tool stumbles over its own snapshot.
        return (
            f"The games' file {file} is damaged. The repair drops every move from the damage on, so copy "
            f"{file.parent} first. Then run: {shlex.join([checker_beside(program), '--fix', str(file)])}"
        )
    if line := next(filter(_BEYOND_MENDING.search, complaints), None):
        return _beyond_mending(folder, line.strip("*., "))
    if words := lack_of_room(folder):
        return words
    if _FULL.search(said):
        return _full(folder)
    how = f"status {status}" if status >= 0 else f"signal {-status}, {signal.strsignal(-status)}"
    last_words = f" Its last words: {' | '.join(complaints[-3:])}" if complaints else ""
    return f"The private Redis in {folder} has ended ({how}).{last_words}"


def _is_last(file: Path) -> bool:
    numbers = [int(found[1]) for each in file.parent.glob("*") if (found := _WRITES.search(each.name))]
    return file.name == f"appendonly.aof.{max(numbers, default=0)}.incr.aof"


def lack_of_room(folder: Path) -> str | None:
    try:
        limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        longest = max((file.stat().st_size for file in folder.glob(f"{LOG_FOLDER}/*.incr.aof")), default=0)
        if limit != resource.RLIM_INFINITY and longest + ROOM_BYTES > limit:
            return f"The games in {folder} have no room under the limit on a file's size. Raise it (ulimit -f)."
        check_room(folder)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return _full(folder, error.errno)
        return f"Cannot write to {folder}: {error.strerror}."
    return None


def _full(folder: Path, code: int = errno.ENOSPC) -> str:
    return f"The disk that holds {folder} is full ({os.strerror(code)}). Free at least {ROOM_BYTES >> 20} MiB on it."


def _beyond_mending(folder: Path, cause: str) -> str:
    return (
        f"The games' files in {folder / LOG_FOLDER} are damaged ({cause}). redis-check-aof cannot repair this: "
        "restore a backup, or move that folder away to start with no games."
    )
