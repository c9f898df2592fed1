"""Why the private Redis cannot run, or must not."""

import errno
import re
import signal
from contextlib import suppress
from pathlib import Path

from stammtisch.server.folders import check_room

WRITES = "appendonlydir/*.incr.aof"
ADVICE = "If a file is damaged or missing, keep a copy of the folder, and follow docs/repair.md."


def lack_of_room(folder: Path) -> str | None:
    try:
        check_room(folder, max((file.stat().st_size for file in folder.glob(WRITES)), default=0))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return f"The disk that holds {folder} is full ({error.strerror}). Free at least 1 MiB on it."
        cure = " Raise the limit on a file's size (ulimit -f)." if error.errno == errno.EFBIG else ""
        return f"Cannot write to {folder}: {error.strerror}.{cure}"
    return None


def lost_manifest(folder: Path) -> str | None:
    """Redis would start without the games. A first start that was broken off leaves only an empty first snapshot."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    files = (file for file in manifest.parent.glob("appendonly.aof.*") if ".1.base." not in file.name)
    if not manifest.exists() and any(file.stat().st_size for file in files):
        return f"{manifest} is missing. {ADVICE}"
    return None


def file_cut_at_the_end(folder: Path) -> Path | None:
    """The newest file of writes, if Redis has just refused it because its last write is unfinished."""
    file = max(folder.glob(WRITES), key=lambda each: (len(each.name), each.name), default=None)
    if not file or file.name not in _log(folder).partition("Unexpected end of file")[2]:
        return None
    # A damaged length in the middle looks the same to Redis, which would drop all the whole commits behind it.
    content = file.read_bytes()
    lengths = re.compile(rb"\r\n\$(\d{1,18})(?=\r\n)").finditer(content, 0, content.rfind(b"\r\nEXEC\r\n"))
    return None if any(length.end() + int(length[1]) > len(content) for length in lengths) else file


def why_it_ended(folder: Path, status: int) -> str:
    if fault := lack_of_room(folder):  # A full disk swallows the lines that would say so.
        return fault
    if status <= 0:
        how = f"signal {-status}, {signal.strsignal(-status)}" if status else "it was told to"
        return f"The private Redis in {folder} has ended ({how})."
    lines = _log(folder).strip().splitlines()[-4:]
    # Some lines go on to quote a command, and with it the cards.
    words = "\n".join(line.partition("with args")[0].partition("{")[0].partition("[")[0] for line in lines)
    return f"The private Redis in {folder} has ended (status {status}). Its last words:\n{words}\n{ADVICE}"


def _log(folder: Path) -> str:
    with suppress(OSError):  # Somebody may have cleaned it away.
        return (folder / "redis.log").read_text(errors="replace")
    return ""
