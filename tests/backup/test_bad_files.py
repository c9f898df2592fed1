"""A file that is cut, altered or foreign is refused, with the place of the fault."""

import gzip
import io
from pathlib import Path
from random import Random

import pytest

from stammtisch.games.backup import lines
from stammtisch.store.copies import Copy
from tests.backup.moving import copies_in

COPIES = [Copy(f"{n:032x}", {b"state": b'{"a":"\xc3\xa4"}'}, [b"[1]", b"\xff"], {}, (9, 9, -1), n) for n in range(3)]
LINES = list(lines.written(COPIES, 0))
WHOLE = b"".join(LINES)
# Files of this version are out there, so this one is never written anew.
VERSION_1 = Path(__file__).with_name("version-1.jsonl").read_bytes()


def fault(content):
    with pytest.raises(lines.BadFile) as caught:
        copies_in(content)
    return str(caught.value)


def test_a_whole_file_is_read_plain_or_packed():
    assert copies_in(WHOLE) == copies_in(gzip.compress(WHOLE)) == COPIES


def test_a_file_of_the_first_version_is_still_read():
    assert copies_in(VERSION_1) == COPIES[:1]


@pytest.mark.parametrize(("head", "mib"), [(LINES[0], 16), (VERSION_1.splitlines(True)[0], 128)])
def test_a_line_past_the_limit_is_refused_without_reading_on(head, mib):
    class Zeros(io.RawIOBase):
        given = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            piece = bytes(len(buffer)) if self.given else head
            buffer[: len(piece)] = piece
            self.given += len(piece)
            return len(piece)

    with pytest.raises(lines.BadFile, match=rf"is damaged at line 2 .*: that line is over {mib} MiB long"):
        list(lines.read(io.BufferedReader(zeros := Zeros())))
    assert zeros.given < (mib + 1) << 20


def test_no_such_line_is_written(monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 100)
    with pytest.raises(lines.BadFile, match=COPIES[0].id):
        list(lines.written(COPIES, 0))


@pytest.mark.parametrize(
    "pieces",
    [[(0, 1, True)], [(0, 0, False), (1, 1, True)], [(0, 0, False), (0, 2, True)], [(0, 0, True), (0, 1, True)]],
)
def test_a_piece_must_go_on_with_the_one_before(pieces):
    copies = [Copy(f"{id:032x}", {}, [], {}, (1, 1, 1), None, number, is_last) for id, number, is_last in pieces]
    assert "does not go on with the game before it" in fault(b"".join(lines.written(copies, 0)))


def test_a_cut_at_any_byte_is_placed():
    for length in range(1, len(WHOLE)):
        left = WHOLE[:length]
        line, start = left.count(b"\n") + 1, left.rfind(b"\n") + 1
        assert fault(left) == f"is cut off at line {line} (from byte {start})"


def test_a_change_to_any_byte_is_placed():
    dice = Random(1)
    for place in range(len(WHOLE)):
        changed = bytearray(WHOLE)
        changed[place] ^= 1 << dice.randrange(8)
        line, said = WHOLE.count(b"\n", 0, place) + 1, fault(bytes(changed))
        assert f"line {line} " in f"{said} " or (line == 1 and "or the head has changed" in said), said


def test_a_packed_file_that_is_cut_or_changed_is_refused():
    packed = gzip.compress(WHOLE)
    for place in range(10, len(packed) - 1):  # Past gzip's own head, most of which means nothing.
        assert "line" in fault(packed[:place])
        assert "line" in fault(packed[:place] + bytes([packed[place] ^ 0xFF]) + packed[place + 1 :])


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ((0, 1, 3, 4), "is damaged at line 3"),
        ((0, 2, 1, 3, 4), "is damaged at line 2"),
        ((0, 1, 1, 2, 3, 4), "is damaged at line 3"),
        ((0, 1, 2, 4), "is damaged at line 4"),
        ((1, 2, 3, 4), "is not an export"),
        ((0, 1, 2, 3, 4, 0, 1, 2, 3, 4), "goes on after its end at line 6"),
    ],
)
def test_lines_that_are_lost_moved_or_added(order, words):
    assert words in fault(b"".join(LINES[number] for number in order))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"REDIS0010\xfa\tredis-ver", "is a snapshot of Redis"),
        (b'{"games": []}\n', "is not an export"),
        (b"\0" * 100_000, "is not an export"),
        (gzip.compress(b"Hello\n", mtime=0), "is not an export"),
        (b'{"stammtisch_export":3}\n', "newer release"),
        (b'{"stammtisch_export":' + b"[" * 3000 + b"\n", "is damaged at line 1"),
        (b'{"stammtisch_export":null}\n', "is damaged at line 1"),
    ],
)
def test_foreign_files(content, words):
    assert words in fault(content)


@pytest.mark.parametrize("copy", [Copy("no id", {}, [], {}, (1, 1, 1)), Copy("0" * 32, {}, [], {}, (1, 10**30, 1))])
def test_a_right_checksum_does_not_excuse_what_is_no_game(copy):
    assert "line 2" in fault(b"".join(lines.written([copy], 0)))
