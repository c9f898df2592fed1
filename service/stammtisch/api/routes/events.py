import re
from collections.abc import Iterator
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Response, request

from stammtisch.api import wording
from stammtisch.api.blueprint import IDEMPOTENCY_KEY, Blueprint, header_parameter, service
from stammtisch.api.callers import caller
from stammtisch.api.compression import compressed
from stammtisch.api.connection import client_is_gone
from stammtisch.api.parsing import idempotency_key, lang
from stammtisch.api.replies import encode, no_content, reply
from stammtisch.api.routes.play import move_of
from stammtisch.api.schemas.requests import EventsQuery, Message, RecordQuery, StreamQuery
from stammtisch.games.service import StoreUnavailable
from stammtisch.games.streaming.stream import EventStream
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.replies.types import EventPage, GameRecord, MessageReceipt, SeenEvent, listed
from stammtisch.words import languages

blueprint = Blueprint("events", "Follow a game, talk at the table, and read its record.")

_EVENT_ID = "^[0-9]{0,9}$"
_RETRY = b"retry: 1000\n\n"
# nginx would otherwise hold events back in its buffer, and so would a proxy that compresses.
_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
# Every route takes it, but only these two declare it, and last: generated clients take parameters by position.
_LANG = {
    "name": "lang",
    "in": "query",
    "description": "The language of each event's `narration`, and of a problem's `detail`: "
    f"{listed(languages.tags())}. Case and region make no difference. With any other, `narration` is null.",
    "schema": {"type": "string"},
}


@blueprint.operation(
    "GET",
    "/games/<game_id>/events",
    "listEvents",
    access="optional",
    query=EventsQuery,
    parameters=[_LANG],
    schema=EventPage,
    replies="The events after `after_id`, as the caller may see them.",
    refusals=("cursor_ahead",),
)
def list_events(query: dict[str, Any], game_id: str) -> Response:
    """Read the event log

    The events say enough to animate the whole game. With `wait`, an empty page means that there was no news.
    """
    page = service().reader.events(game_id, caller(), is_gone=client_is_gone(), lang=lang(), **{"after_id": 0} | query)
    response = reply(page)
    response.headers.update(wording.headers(lang()))
    return response if "Authorization" in request.headers else compressed(response)


@blueprint.operation(
    "GET",
    "/games/<game_id>/events/stream",
    "streamEvents",
    access="optional",
    query=StreamQuery,
    parameters=[
        header_parameter("Last-Event-ID", "Resume after this event. It beats `after_id`.", pattern=_EVENT_ID),
        _LANG,
    ],
    schema={"type": "string"},
    content_type="text/event-stream",
    replies="Server-Sent Events. Each has an `id:` line, and an `Event` as JSON on its `data:` line.",
    refusals=("cursor_ahead",),
    other_replies={204: "The game is over and you have had every event. This stops an `EventSource` reconnecting."},
)
def stream_events(query: dict[str, Any], game_id: str) -> Response:
    """Stream the events

    A comment line is sent as a heartbeat while nothing happens. The stream closes after the game's result, when its
    token is withdrawn, and when the server shuts down: reconnect with the last id that you saw, and nothing is lost
    or repeated. `EventSource` cannot send a token, so a browser follows a seat by reading this with `fetch`.
    """
    resume = request.headers.get("Last-Event-ID", "").strip()
    if not re.match(_EVENT_ID, resume):
        raise invalid({"Last-Event-ID": "Must be the id of an event."})
    after_id = int(resume) if resume else query.get("after_id", 0)
    try:
        stream = service().reader.stream(game_id, caller(), after_id, client_is_gone(), lang())
    except (StoreUnavailable, Refusal) as error:
        if getattr(error, "code", "store_unavailable") != "store_unavailable" or not _is_event_source():
            raise
        # It would give up for good on a 503, and comes back after an empty stream.
        return Response(_RETRY, 200, _STREAM_HEADERS, "text/event-stream")
    if stream is None:
        return no_content()
    headers = _STREAM_HEADERS | wording.headers(lang())
    return Response(_EventSource(stream, request.environ), 200, headers, "text/event-stream")


def _is_event_source() -> bool:
    """By the headers that a browser's `EventSource` always sends, and the one that it cannot."""
    sent = request.headers.get
    return (sent("Accept"), sent("Cache-Control"), sent("Authorization")) == ("text/event-stream", "no-cache", None)


class _EventSource:
    """Not a bare generator, whose `finally` would never run if the client left before the first byte."""

    __slots__ = ("_environ", "_stream")

    def __init__(self, stream: EventStream, environ: WSGIEnvironment) -> None:
        self._environ = environ
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        self._environ.clear()  # It is a tenth of the memory of an idle stream.
        yield _RETRY
        yield from map(_frames, self._stream)

    def close(self) -> None:
        self._stream.close()


def _frames(events: list[SeenEvent]) -> bytes:
    return b"".join([b"id: %d\ndata: %b\n\n" % (event["id"], encode(event)) for event in events]) or b": heartbeat\n\n"


@blueprint.operation(
    "POST",
    "/games/<game_id>/messages",
    "sendMessage",
    access="token",
    body=Message,
    key=IDEMPOTENCY_KEY,
    status=201,
    schema=MessageReceipt,
    replies="The message is in the event log.",
    refusals=("too_many_messages",),
)
def send_message(body: dict[str, Any], game_id: str) -> Response:
    """Talk at the table

    For players and the host. Everybody hears it as a `message` event, spectators too. Each speaker has 500 messages
    a game.
    """
    suggestion = move_of(body["move"]) if body.get("move") else None
    receipt, replayed = service().referee.say(game_id, caller(), body["text"], suggestion, idempotency_key())
    return reply(receipt, 201, replayed)


@blueprint.operation(
    "GET",
    "/games/<game_id>/record",
    "getRecord",
    access="optional",
    query=RecordQuery,
    schema=GameRecord,
    replies="A page of finished rounds.",
)
def get_record(query: dict[str, Any], game_id: str) -> Response:
    """Get the record of finished rounds

    The hands as dealt and every move, from which the rules replay to the same result. It is the same for every
    caller, and holds nothing that is live or was cut short.
    """
    return compressed(reply(service().reader.record(game_id, caller(), int(query.get("cursor", 0)), query["limit"])))
