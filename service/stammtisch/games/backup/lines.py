"""The file of an export. Every later release must read it, and docs/repair.md describes it.

It is JSON, one value a line: a head, the games, and their count. A long game takes several lines. Each line after the
head carries a checksum of all the file up to there, so the first line that was changed, moved or lost is the one that
fails.
"""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BufferedIOBase, BufferedReader
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from stammtisch import __version__
from stammtisch.store.copies import NEVER, Copy

VERSION = 2
LONGEST_LINE = 16 << 20
LONGEST_OLD_LINE = 128 << 20  # Version 1 has a whole game in each. The longest that can be played takes about half.
_HEAD = b'{"stammtisch_export":'
_LONGEST_HEAD = 4096
_GZIP = b"\x1f"  # Its first byte, since a pipe may have no more ready.
_END = b"]\n"
_BODY = slice(len(b'["0123456789abcdef",'), -len(_END))

_Moment = Annotated[int, Meta(ge=NEVER, lt=10**15)]


class BadFile(Exception):
    """Its message follows the file's name."""


class _Game(Struct):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    fields: dict[str, str]
    log: list[str]
    keys: dict[str, str]
    expiry: tuple[_Moment, _Moment, _Moment]
    owed_since: _Moment | None
    piece: int = 0
    last: bool = True


def written(copies: Iterable[Copy], now: int) -> Iterator[bytes]:
    at = datetime.fromtimestamp(now // 1000, UTC).isoformat()
    head = _json({"stammtisch_export": VERSION, "release": __version__, "at": at}) + b"\n"
    checksum, count = hashlib.sha256(head), 0
    yield head
    for copy in copies:
        count += copy.is_last
        if len(line := _line(checksum, _json(msgspec.structs.asdict(_game_of(copy))))) > LONGEST_LINE:
            raise BadFile(f"could not be read again: the game {copy.id} has a line of over {LONGEST_LINE >> 20} MiB")
        yield line
    yield _line(checksum, _json({"games": count}))


def read(file: BufferedReader) -> Iterator[Copy]:
    """The head is checked at once, and each piece before it is given out. Only the end shows that all are there."""
    lines = _Lines(gzip.GzipFile(fileobj=file) if file.peek(1).startswith(_GZIP) else file)
    head = lines.next(_LONGEST_HEAD)
    if not head:
        raise BadFile("is empty: line 1 is missing")
    if head.startswith(b"REDIS"):
        raise BadFile("is a snapshot of Redis, and not an export: see line 1. docs/repair.md restores those too")
    if not (head.startswith(_HEAD) or _HEAD.startswith(head)):
        raise BadFile("is not an export of Stammtisch: line 1 does not begin as one")
    if not head.endswith(b"\n"):
        raise lines.fault("is cut off")
    try:
        version = json.loads(head)["stammtisch_export"]
        is_newer = version > VERSION
    except (ValueError, TypeError, RecursionError):
        raise lines.fault("is damaged") from None
    if is_newer:
        raise BadFile("says in line 1 that a newer release of Stammtisch wrote it. Import it with that")
    return _games(lines, hashlib.sha256(head), LONGEST_OLD_LINE if version == 1 else LONGEST_LINE)


class _Lines:
    def __init__(self, file: BufferedIOBase) -> None:
        self._file = file
        self._number = self._start = self._end = 0

    def next(self, longest: int) -> bytearray:
        self._number, self._start, line = self._number + 1, self._end, bytearray()
        try:  # Bit by bit, since one `readline` takes twice the line's memory.
            while not line.endswith(b"\n") and (more := self._file.readline(min(longest - len(line), 1 << 20))):
                line += more
        except EOFError:
            raise self.fault("is cut off") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self.fault("cannot be unpacked") from None
        self._end += len(line)
        return line

    def fault(self, what: str, why: str = "") -> BadFile:
        unpacked = " when unpacked" if isinstance(self._file, gzip.GzipFile) else ""
        return BadFile(f"{what} at line {self._number} (from byte {self._start}{unpacked}){why and f': {why}'}")


def _games(lines: _Lines, checksum: Any, longest: int) -> Iterator[Copy]:
    count, follows = 0, None
    while (body := _checked(lines, checksum, longest, is_first=follows is None)) != {"games": count}:
        try:
            copy = _copy_of(msgspec.convert(body, _Game))
        except ValueError:
            raise lines.fault("is damaged", "that line is not a game") from None
        if copy.number and (copy.id, copy.number, False) != follows:
            raise lines.fault("is damaged", "that line does not go on with the game before it")
        count, follows = count + copy.is_last, (copy.id, copy.number + 1, copy.is_last)
        del body  # In version 1 it can be a whole game.
        yield copy
    if lines.next(1):
        raise lines.fault("goes on after its end")


def _checked(lines: _Lines, checksum: Any, longest: int, is_first: bool) -> object:
    if len(line := lines.next(longest + 1)) > longest:
        raise lines.fault("is damaged", f"that line is over {longest >> 20} MiB long")
    if not line.endswith(b"\n"):
        raise lines.fault("is cut off")
    if not (line.startswith(_start(checksum, memoryview(line)[_BODY])) and line.endswith(_END)):
        which = "that line or the head" if is_first else "that line"
        raise lines.fault("is damaged", f"{which} has changed, or a line before it is missing")
    try:
        return json.loads(line)[1]
    except (ValueError, RecursionError):
        return None


def _start(checksum: Any, body: bytes | memoryview) -> bytes:
    checksum.update(body)
    return b'["%b",' % checksum.hexdigest()[:16].encode()


def _line(checksum: Any, body: bytes) -> bytes:
    return _start(checksum, body) + body + _END


def _json(value: object) -> bytes:
    """By the standard library, which unlike msgspec can write what `_text` makes of a damaged game's bytes."""
    return json.dumps(value, separators=(",", ":")).encode()


def _text(stored: bytes) -> str:
    return stored.decode(errors="surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _game_of(copy: Copy) -> _Game:
    fields, keys = (
        {_text(name): _text(value) for name, value in each.items()} for each in (copy.fields, copy.used_keys)
    )
    log = list(map(_text, copy.log))
    return _Game(copy.id, fields, log, keys, copy.expiry, copy.owed_since, copy.number, copy.is_last)


def _copy_of(game: _Game) -> Copy:
    fields, keys = ({_bytes(name): _bytes(value) for name, value in each.items()} for each in (game.fields, game.keys))
    log = list(map(_bytes, game.log))
    return Copy(game.id, fields, log, keys, game.expiry, game.owed_since, game.piece, game.last)
