from typing import Any

from flask import Response, request

from stammtisch.api import wording
from stammtisch.api.blueprint import IDEMPOTENCY_KEY, Blueprint, service
from stammtisch.api.callers import caller
from stammtisch.api.compression import compressed
from stammtisch.api.connection import client_is_gone
from stammtisch.api.parsing import idempotency_key, lang
from stammtisch.api.replies import reply
from stammtisch.api.routes.play import move_of
from stammtisch.api.schemas.requests import EventsQuery, Message, RecordQuery
from stammtisch.table.replies.types import EventPage, GameRecord, MessageReceipt, listed
from stammtisch.words import languages

blueprint = Blueprint("events", "Follow a game, talk at the table, and read its record.")

# Every route takes it, but only those that narrate declare it, and last: generated clients take parameters by position.
LANG = {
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
    parameters=[LANG],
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
