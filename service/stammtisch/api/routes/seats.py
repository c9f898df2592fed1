from typing import Any

from flask import Response

from stammtisch.api.blueprint import SECRET_KEY, Blueprint, apps, service
from stammtisch.api.callers import caller
from stammtisch.api.parsing import request_key, secret_key
from stammtisch.api.replies import keyed_reply, reply
from stammtisch.api.schemas.requests import Join, SeatChange, TokenRequest, VersionQuery
from stammtisch.table.replies.types import Presence, SeatToken
from stammtisch.table.setting_up import Guest

blueprint = Blueprint("seats", "Sit down, step away, get up, and replace a lost token.")

_PLAYER_CODES = ("already_seated", "too_many_players")


@blueprint.operation(
    "POST",
    "/games/<game_id>/seats",
    "joinGame",
    access="optional",
    body=Join,
    key=SECRET_KEY,
    status=201,
    schema=SeatToken,
    replies="The seat and its token.",
    refusals=(
        "token_required",
        "forbidden",
        "invite_required",
        "game_full",
        "seat_taken",
        "game_not_in_play",
        *_PLAYER_CODES,
    ),
)
def join_game(body: dict[str, Any], game_id: str) -> Response:
    """Take a seat

    A private table needs its `invite`, or the host's token. Only the host may seat a `bot`. Filling the last seat
    deals the cards. At a `drop_in` table one can join during the game, and sits out until the next deal.

    One who brings the `token` that they had when they went, or for whom the app gives their `ref`, is that player
    again. If they left of their own accord, they take their seat back from the bot that holds it.
    """
    guest, key = Guest(body.get("name"), body.get("bot"), body.get("ref"), body.get("entropy")), secret_key()
    apps().keys.refuse_as_tokens({"token": body.get("token")})
    seated = service().referee.join(
        game_id, caller(), guest, body.get("token"), body.get("invite"), body.get("seat"), key
    )
    return keyed_reply(seated, key, 201)


@blueprint.host_operation(
    "PATCH",
    "/games/<game_id>/seats/<int:seat>",
    "changeSeat",
    body=SeatChange,
    replies="The game as it now stands.",
    refusals=("seat_not_found", "seat_empty"),
)
def change_seat(body: dict[str, Any], query: dict[str, Any], game_id: str, seat: int) -> Response:
    """Step away, come back, or change a name

    For the seat itself, or the host. A seat that is away keeps its token, and the `steady` bot moves for it. A move
    of its own brings it back too. A waiting game is dealt once no seat is open or away.
    """
    key, version = request_key(), query.get("version")
    return keyed_reply(service().referee.change_seat(game_id, caller(), seat, version=version, key=key, **body), key)


@blueprint.host_operation(
    "DELETE",
    "/games/<game_id>/seats/<int:seat>",
    "vacateSeat",
    replies="The game without that player.",
    refusals=("seat_not_found", "seat_empty"),
)
def vacate_seat(query: dict[str, Any], game_id: str, seat: int) -> Response:
    """Leave, or remove a player

    A player may vacate their own seat, and the host any. A waiting seat reopens, and one in play goes to the
    `steady` bot: at a `drop_in` table only until the round's end. The seat's token stops working at once, on open
    streams too. If that leaves bots alone, and more games of bots alone than the limits allow, the game ends as
    `abandoned`.
    """
    key = request_key()
    return keyed_reply(service().referee.vacate(game_id, caller(), seat, query.get("version"), key), key)


@blueprint.operation(
    "POST",
    "/games/<game_id>/seats/<int:seat>/token",
    "replaceToken",
    access="token",
    query=VersionQuery,
    body=TokenRequest,
    body_required=False,
    key=SECRET_KEY,
    schema=SeatToken,
    replies="The new token.",
    refusals=("forbidden", "stale_version", "seat_not_found", "seat_empty", *_PLAYER_CODES),
)
def replace_token(body: dict[str, Any], query: dict[str, Any], game_id: str, seat: int) -> Response:
    """Replace a seat's token

    For the host, or the seat itself. The old token stops working at once, and a public event says so. A bot's seat is
    handed to a person, so that one who left can come back.

    In play, a token for another's seat is `handed_over`: it sees no card until the next deal, and `steady` stands in.
    Only an app's key and the host's token of a seeded game are exempt. The giver knows the new token, so whoever
    receives one should replace it at once with their own.
    """
    key, version = secret_key(), query.get("version")
    apps().keys.refuse_as_tokens({"token": body.get("token")})
    return keyed_reply(service().referee.replace_token(game_id, caller(), seat, version, key, **body), key)


@blueprint.operation(
    "GET", "/games/<game_id>/presence", "getPresence", access="optional", schema=Presence, replies="Who is online."
)
def get_presence(game_id: str) -> Response:
    """See who is online

    Online is whoever holds a stream or a long poll, or did in the last 30 seconds. A client that vanishes is offline
    within 90. This makes no event and leaves the `version` alone, so ask again when you want to know.
    """
    return reply(service().reader.presence(game_id, caller()))
