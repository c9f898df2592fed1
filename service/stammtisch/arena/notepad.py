"""Memory that a player process shares with the arena, to say what it is at. It can be read after a hang or a crash."""

import mmap
import struct
from time import monotonic

from msgspec import json

from stammtisch.arena.playing import Turn

SIZE = 1 << 20
_HEAD = struct.Struct("dq")  # when the turn began, or 0 between turns; and the length of its JSON


class Notepad:
    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, SIZE)

    def write(self, turn: Turn | None) -> None:
        text = json.encode(turn) if turn else b""
        self._memory[_HEAD.size : _HEAD.size + len(text)] = text
        self._memory[: _HEAD.size] = _HEAD.pack(monotonic() if turn else 0, len(text))

    def seconds_on_turn(self) -> float:
        began: float = _HEAD.unpack_from(self._memory)[0]
        return began and monotonic() - began

    def turn(self) -> Turn | None:
        """Only once the writer has stopped."""
        _, length = _HEAD.unpack_from(self._memory)
        return json.decode(self._memory[_HEAD.size : _HEAD.size + length], type=Turn) if length else None

    def close(self) -> None:
        self._memory.close()
