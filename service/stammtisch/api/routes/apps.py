from typing import Any

from flask import Response

from stammtisch.api.blueprint import Blueprint, apps
from stammtisch.api.callers import app_caller
from stammtisch.api.compression import compressed_privately
from stammtisch.api.cursors import cursor_of, place_of
from stammtisch.api.replies import reply
from stammtisch.api.schemas.requests import AppGamesQuery
from stammtisch.apps.listing import Filters
from stammtisch.table.replies.types import AppGames

blueprint = Blueprint("apps", "For a backend that runs many tables, with a key from the operator.")


@blueprint.operation(
    "GET",
    "/app/games",
    "listAppGames",
    access="app",
    query=AppGamesQuery,
    is_listing=True,
    schema=AppGames,
    replies="A page of games.",
    refusals=("forbidden", "rate_limited", "store_unavailable"),
)
def list_app_games(query: dict[str, Any]) -> Response:
    """List an app's games

    Newest first, with their refs. A game must pass all the filters that are given. An admin sees no other app's refs,
    and cannot filter by them. A page can be short and still have a `next_cursor`.
    """
    before, limit = place_of(query.pop("cursor", None)), query.pop("limit")
    games, last = apps().listing.page(app_caller(), Filters(**query), before, limit)
    return compressed_privately(reply(AppGames(games=games, next_cursor=cursor_of(last))))
