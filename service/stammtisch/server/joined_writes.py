"""Sends a reply in as few writes as it can."""

import socket
from typing import Any


class JoinedWrites:
    """Stands in for the client's socket during one request.

    gunicorn writes a reply's head and body apart, and gevent's `sendall` asks the kernel for its buffer size each
    time. Joining them saves about 5% of a move.
    """

    __slots__ = ("_client", "_head")

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
            return
        if self._head:
            data, self._head = self._head + data, b""
        sent = self._client.send(data)
        if sent < len(data):
            self._client.sendall(data[sent:])

    def flush(self) -> None:
        """For a reply with no body."""
        if self._head:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)
