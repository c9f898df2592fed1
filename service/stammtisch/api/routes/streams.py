from operator import itemgetter
from typing import Any

from flask import Response, request

from stammtisch.api import server_sent
from stammtisch.api.blueprint import header_parameter, service
from stammtisch.api.callers import caller, key_holder
from stammtisch.api.connection import client_is_gone
from stammtisch.api.headers import token_in
from stammtisch.api.parsing import lang
from stammtisch.api.routes.events import LANG, blueprint
from stammtisch.api.schemas.requests import GamesStreamQuery, StreamQuery, ViewStreamQuery, ids_in
from stammtisch.table.access import is_player_key

_RESUME = header_parameter(
    "Last-Event-ID", "Resume after this event. It beats `after_id`.", pattern=server_sent.EVENT_ID
)


@blueprint.operation(
    "GET",
    "/games/<game_id>/view/stream",
    "streamViews",
    access="optional",
    query=ViewStreamQuery,
    parameters=[_RESUME, LANG],
    schema={"type": "string"},
    content_type="text/event-stream",
    replies="Server-Sent Events. Each has an `Update` on its `data:` line, and its view's `last_event_id` as `id:`.",
)
def stream_views(query: dict[str, Any], game_id: str) -> Response:
    """Stream the caller's view

    All that a screen needs. The first message comes at once, and another after every change or table talk. Each has
    the view and the events that led to it. Changes that pile up share a message.

    It stays open after the game's end, for talk and the rematch. It closes when its token is withdrawn, its game has
    gone, or the server shuts down: reconnect with the last id that you saw. `EventSource` cannot send a token, so a
    browser follows a seat with `/client.js`, or with `fetch`.
    """
    after_id = server_sent.cursor(query)
    return server_sent.send(
        lambda: service().streams.of_views(game_id, caller(), after_id, client_is_gone(), lang()),
        lambda update: update["view"]["last_event_id"],
    )


@blueprint.operation(
    "GET",
    "/stream",
    "streamGames",
    access="optional_app",
    query=GamesStreamQuery,
    is_listing=True,
    parameters=[LANG],
    schema={"type": "string"},
    content_type="text/event-stream",
    replies="Server-Sent Events. Each has a `GameUpdate` on its `data:` line, and no `id:`.",
    refusals=("rate_limited", "store_unavailable"),
)
def stream_games(query: dict[str, Any]) -> Response:
    """Stream the views of many games

    As `…/view/stream`, for up to 50 `games` on one connection. Every connection starts with each view afresh. A game
    that is gone or damaged has one last message, whose `view` is null. A view is that of the token's seat, or else a
    spectator's. Any token but a player's key or an app's must open one of the games.

    With a player's key and no `games`, it follows the key's newest 50 unfinished games, and within 15 seconds any that
    the key gains. A game that ends, or that the key loses, has one last view. The key then counts as online in none.
    """
    streams = service().streams
    if "games" not in query:
        return server_sent.send(lambda: streams.of_key(key_holder(), client_is_gone(), lang()))
    ids, has_key = ids_in(query["games"]), is_player_key(token_in(request.environ))
    return server_sent.send(lambda: streams.of_games(ids, caller(), has_key, client_is_gone(), lang()))


@blueprint.operation(
    "GET",
    "/games/<game_id>/events/stream",
    "streamEvents",
    access="optional",
    query=StreamQuery,
    parameters=[_RESUME, LANG],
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
    after_id = server_sent.cursor(query) or 0
    return server_sent.send(
        lambda: service().streams.of_events(game_id, caller(), after_id, client_is_gone(), lang()), itemgetter("id")
    )
