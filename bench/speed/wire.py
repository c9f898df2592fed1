"""A bare HTTP client. It shares the cores with the servers, so it does as little as it can."""

import asyncio
import json
import re
import socket
from typing import Any

_LENGTH = re.compile(rb"Content-Length: (\d+)")
_EVENT_ID = re.compile(rb"id: (\d+)\n")


def request(method: str, path: str, body: object = None, token: str | None = None, key: str | None = None) -> bytes:
    data = b"" if body is None else json.dumps(body).encode()
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1"]
    lines += [f"Authorization: Bearer {token}"] * bool(token) + [f"Idempotency-Key: {key}"] * bool(key)
    lines += ["Content-Type: application/json", f"Content-Length: {len(data)}"] * bool(data)
    return "\r\n".join([*lines, "", ""]).encode() + data


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, message: bytes) -> bytes:
        """The reply's body. A refusal is an error: it would be cheaper than a move."""
        self._writer.write(message)
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self._reader.readexactly(int(length[1])) if length else b""
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{head[:40]!r} {body!r}")
        return body

    async def call(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        return json.loads(await self.send(request(method, path, body, token)) or "null")

    def close(self) -> None:
        self._writer.close()


class Listener(asyncio.Protocol):
    """One stream, of which only the last id is kept."""

    def __init__(self, message: bytes) -> None:
        self._message = message
        self._last_id = -1
        self._news = asyncio.Event()
        self._lost = False

    @classmethod
    async def open(cls, port: int, path: str, token: str) -> "Listener":
        message = request("GET", path, token=token)
        _, listener = await asyncio.get_running_loop().create_connection(lambda: cls(message), "127.0.0.1", port)
        return listener

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        transport.write(self._message)

    def data_received(self, data: bytes) -> None:
        if ids := _EVENT_ID.findall(data):
            self._last_id = int(ids[-1])
            self._news.set()

    def connection_lost(self, error: Exception | None) -> None:
        self._lost = True
        self._news.set()

    async def hears(self, event_id: int) -> None:
        while self._last_id < event_id:
            if self._lost:
                raise RuntimeError("a stream closed early")
            self._news.clear()
            await self._news.wait()

    def close(self) -> None:
        self._transport.close()


def idle_stream(port: int, path: str, token: str, awaited: bytes, times: int = 1) -> socket.socket:
    """A stream that has sent these bytes so many times, and is then left to its heartbeats."""
    stream = socket.create_connection(("127.0.0.1", port), timeout=30)
    stream.sendall(request("GET", path, token=token))
    received = b""
    while received.count(awaited) < times:
        if not (more := stream.recv(65536)) or (not received and b" 200 " not in more):
            raise RuntimeError(f"a stream was refused: {more!r}")
        received += more
    return stream
