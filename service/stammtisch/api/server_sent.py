"""Sends a stream as Server-Sent Events."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Response, request

from stammtisch.api import wording
from stammtisch.api.parsing import lang
from stammtisch.api.replies import encode, no_content
from stammtisch.games.service import StoreUnavailable
from stammtisch.games.streaming.stream import Stream
from stammtisch.table.refusal import Refusal, invalid

EVENT_ID = "^[0-9]{0,9}$"
_RETRY = b"retry: 1000\n\n"
# nginx would otherwise hold events back in its buffer, and so would a proxy that compresses.
_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
_LARGEST_KEPT = 8192

IdOf = Callable[[Any], int] | None


def cursor(query: dict[str, Any]) -> int | None:
    resume = request.headers.get("Last-Event-ID", "").strip()
    if not re.match(EVENT_ID, resume):
        raise invalid({"Last-Event-ID": "Must be the id of an event."})
    return int(resume) if resume else query.get("after_id")


def send(open_stream: Callable[[], Stream[Any] | None], id_of: IdOf = None) -> Response:
    try:
        stream = open_stream()
    except (StoreUnavailable, Refusal) as error:
        if getattr(error, "code", "store_unavailable") != "store_unavailable" or not _is_event_source():
            raise
        # It would give up for good on a 503, and comes back after an empty stream.
        return Response(_RETRY, 200, _HEADERS, "text/event-stream")
    if stream is None:
        return no_content()
    body, headers = _Body(stream, id_of, request.environ), _HEADERS | wording.headers(lang())
    return Response(body, 200, headers, "text/event-stream", direct_passthrough=True)


def _is_event_source() -> bool:
    """By the headers that a browser's `EventSource` always sends, and the one that it cannot."""
    sent = request.headers.get
    return (sent("Accept"), sent("Cache-Control"), sent("Authorization")) == ("text/event-stream", "no-cache", None)


class _Body:
    """Not a bare generator, whose `finally` would never run if the client left before the first byte."""

    __slots__ = ("_environ", "_id_of", "_stream")

    def __init__(self, stream: Stream[Any], id_of: IdOf, environ: WSGIEnvironment) -> None:
        self._environ = environ
        self._id_of = id_of
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        self._environ.clear()  # It is a tenth of the memory of an idle stream.
        yield _RETRY
        for text in map(self._text, self._stream):
            yield text
            if len(text) > _LARGEST_KEPT:
                yield (text := b"")  # While a stream sleeps, the server holds on to its last piece.

    def _text(self, messages: list[Any]) -> bytes:
        if id_of := self._id_of:
            pieces = [b"id: %d\ndata: %b\n\n" % (id_of(message), encode(message)) for message in messages]
        else:
            pieces = [b"data: %b\n\n" % encode(message) for message in messages]
        return b"".join(pieces) or b": heartbeat\n\n"

    def close(self) -> None:
        self._stream.close()
