"""One connection to one Redis server, shared by all of a process's requests."""

import threading
import time
from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError

Command = tuple[str | bytes | int, ...]


class _Call:
    __slots__ = ("count", "error", "leads", "packed", "replies", "turn")

    def __init__(self, commands: Sequence[Command]) -> None:
        self.packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
        self.count = len(commands)
        self.replies: list[Any] | None = None
        self.error: Exception | None = None
        self.leads = False  # it must make the next round trip itself
        self.turn = threading.Event()  # set when the call is settled, or leads


class SharedConnection:
    """Callers who come while a round trip is under way all share the next one.

    So the busier the process, the less a command costs, and Redis syncs many commits to disk at once.
    """

    # Whether all who are ready to run may first join a round trip. Among real threads a pause costs more than it saves.
    gathers = False

    def __init__(self, connection: AbstractConnection, closing: Sequence[Command] = ()) -> None:
        """`closing` ends every round trip, and its replies go to each caller."""
        self._connection: Any = connection
        self._closing = _Call(closing)
        self._lock = threading.Lock()
        self._waiting: list[_Call] = []
        self._busy = self._stale = False

    def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """The replies, in order. One that is an error is returned, not raised."""
        call = _Call(commands)
        with self._lock:
            self._waiting.append(call)
            busy, self._busy = self._busy, True
            call.leads = not busy
        try:
            if busy:
                call.turn.wait()
            if call.leads and self.gathers:
                time.sleep(0)
        except BaseException:  # such as a greenlet's death
            self._withdraw(call)
            raise
        if call.replies is None and call.error is None:
            self._round_trip()
        if call.replies is None:
            assert call.error is not None
            raise call.error
        return call.replies

    def hang_up(self) -> None:
        """The next round trip connects anew. One that is under way is left to finish."""
        with self._lock:
            self._stale = self._busy
            if not self._busy:
                self._connection.disconnect()

    def _round_trip(self) -> None:
        with self._lock:
            calls, self._waiting = self._waiting, []
            stale, self._stale = self._stale, False
        try:
            if stale:
                self._connection.disconnect()
            packed = b"".join([call.packed for call in calls]) + self._closing.packed
            self._connection.send_packed_command([packed], check_health=False)
            replies = [self._read(call.count) for call in calls]
            closing = self._read(self._closing.count)
            for call, own in zip(calls, replies, strict=True):
                call.replies = own + closing
        except BaseException as error:
            self._connection.disconnect()
            # Those still waiting fail too, or a server that hangs would cost them two time-outs for one try.
            with self._lock:
                calls, self._waiting = calls + self._waiting, []
            for call in calls:
                call.error = error if isinstance(error, Exception) else RedisConnectionError("interrupted")
            raise
        finally:
            for call in calls[1:]:
                call.turn.set()
            self._pass_the_lead()

    def _withdraw(self, call: _Call) -> None:
        with self._lock:
            if call in self._waiting:
                self._waiting.remove(call)
        if call.leads:
            self._pass_the_lead()

    def _pass_the_lead(self) -> None:
        with self._lock:
            self._busy = bool(self._waiting)
            if self._busy:
                self._waiting[0].leads = True
                self._waiting[0].turn.set()

    def _read(self, count: int) -> list[Any]:
        replies = []
        for _ in range(count):
            try:
                replies.append(self._connection.read_response())
            except ResponseError as error:
                replies.append(error.with_traceback(None))
        return replies
