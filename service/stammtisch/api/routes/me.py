from typing import Any

from flask import Response

from stammtisch.api.blueprint import Blueprint, header_parameter, service
from stammtisch.api.callers import key_holder
from stammtisch.api.compression import compressed_privately
from stammtisch.api.cursors import cursor_of, place_of
from stammtisch.api.replies import reply
from stammtisch.api.schemas.requests import KeyRequest, MyGamesQuery
from stammtisch.table.replies.types import KeyReplaced, MyGames

blueprint = Blueprint("me", "For a player who brings one key of their own to every table.")

_REFUSALS = ("rate_limited", "store_unavailable")


@blueprint.operation(
    "GET",
    "/me/games",
    "listMyGames",
    access="key",
    query=MyGamesQuery,
    is_listing=True,
    schema=MyGames,
    replies="A page of games.",
    refusals=_REFUSALS,
)
def list_my_games(query: dict[str, Any]) -> Response:
    """List a player's games

    With a player's key as the token: the games in which it holds a seat or is the host, newest first. A key is
    registered nowhere, so one that holds nothing gets an empty list. A page can be short and still have a
    `next_cursor`.
    """
    before = place_of(query.get("cursor"))
    games, last = service().player_keys.games(
        key_holder(), query.get("status"), query.get("host"), before, query["limit"]
    )
    return compressed_privately(reply(MyGames(games=games, next_cursor=cursor_of(last))))


@blueprint.operation(
    "POST",
    "/me/key",
    "replaceMyKey",
    access="key",
    body=KeyRequest,
    parameters=[header_parameter("Idempotency-Key", "Any text. With or without it, a repeat does only what is left.")],
    schema=KeyReplaced,
    replies="The old key opens nothing any more.",
    refusals=("already_seated", "ruleset_missing", *_REFUSALS),
)
def replace_my_key(body: dict[str, Any]) -> Response:
    """Replace a player's key

    For a lost phone. With the old key as the token, this puts the new one in its place in every game, and at the
    tables that it has left. A seat sees neither more nor less than before, and the old key's streams close.

    It goes game by game, so after a 503 repeat it, with the old key, to finish the job. A damaged game is passed over.
    Where the new key has another seat at the same table, the old one keeps its seat: all the rest is done, and the
    answer is `already_seated` with that `game_id` in its `params`. Give one of the two seats another token, and repeat.
    """
    return reply(KeyReplaced(games=service().player_keys.replace(key_holder(), body["key"])))
