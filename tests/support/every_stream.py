"""Follows one table on every kind of stream at once, for the faults that all must meet alike."""

import secrets
from contextlib import ExitStack, contextmanager

from tests.support.client import NAMES


def seats_with_a_key(*others):
    """Seat 0 has a new player's key. Without others, the table is one of four people."""
    first, *rest = ({"name": name} for name in NAMES[:4])
    return [first | {"token": f"player_{secrets.token_urlsafe(32)}"}, *(others or rest)]


@contextmanager
def every_stream(table):
    """The events, the views, the game by name, and the key's games. Each has been read up to now."""
    key, last_id = table.tokens[0], table.summary()["last_event_id"]
    with ExitStack() as stack:
        many = [table.api.views(f"/v1/stream{query}", key) for query in (f"?games={table.id}", "")]
        streams = [stack.enter_context(stream) for stream in (table.stream(0), table.views(0), *many)]
        for stream in streams:
            stream.through(last_id)
        yield streams


def ids_through(stream, last_id):
    """Of the events that any kind of stream brings next."""
    found = stream.through(last_id)
    return [event["id"] for message in found for event in message.get("events", [message])]
