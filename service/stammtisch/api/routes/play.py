from typing import Any

from flask import Response

from stammtisch.api.blueprint import IDEMPOTENCY_KEY, Blueprint, header, header_parameter, service
from stammtisch.api.callers import caller
from stammtisch.api.codes import RULE_CODES, TURN_CODES
from stammtisch.api.connection import client_is_gone
from stammtisch.api.parsing import idempotency_key
from stammtisch.api.replies import reply, tagged_reply
from stammtisch.api.schemas import requests
from stammtisch.rules.moves import Move
from stammtisch.table import fairness
from stammtisch.table.replies.types import Fairness, LegalMove, View

blueprint = Blueprint("play", "Look at the table and move.")


def move_of(body: dict[str, Any]) -> Move:
    return Move(body["type"], tuple(body.get("cards") or ()), body.get("args") or {})


def answer_move(body: dict[str, Any], game_id: str) -> Response:
    view, replayed = service().referee.move(game_id, caller(), move_of(body), body.get("version"), idempotency_key())
    return reply(view, replayed=replayed)


@blueprint.operation(
    "GET",
    "/games/<game_id>/view",
    "getView",
    access="optional",
    query=requests.ViewQuery,
    parameters=[header_parameter("If-None-Match", "The `ETag` of the view that you hold.")],
    schema=View,
    replies="The caller's view.",
    headers={"ETag": header("A hash of this body.")},
    other_replies={304: "The view is the one that `If-None-Match` names."},
)
def get_view(query: dict[str, Any], game_id: str) -> Response:
    """Get your view of a game

    With `wait` the reply is held until there is news. It comes after that time at the latest, and at once when the
    game is over or the server is shutting down, so check what it says.
    """
    return tagged_reply(service().reader.view(game_id, caller(), is_gone=client_is_gone(), **query))


@blueprint.operation(
    "POST",
    "/games/<game_id>/moves",
    "makeMove",
    access="token",
    body=requests.Move,
    key=IDEMPOTENCY_KEY,
    schema=View,
    replies="The move stands. This is the mover's new view.",
    refusals=("forbidden", *TURN_CODES, *RULE_CODES),
)
def make_move(body: dict[str, Any], game_id: str) -> Response:
    """Make a move

    This takes every move of every game. The next round is dealt by the last move before it. A refused move changes
    nothing.
    """
    return answer_move(body, game_id)


@blueprint.operation(
    "GET",
    "/games/<game_id>/hint",
    "getHint",
    access="token",
    schema=LegalMove,
    replies="A move that can be posted to `/moves` as it stands.",
    refusals=("forbidden", "hints_off", "game_not_in_play", "game_paused", "handed_over", "not_your_turn"),
)
def get_hint(game_id: str) -> Response:
    """Get a hint

    What the `steady` bot would do, knowing only your view.
    """
    return reply(service().reader.hint(game_id, caller()))


@blueprint.operation(
    "GET",
    "/games/<game_id>/fairness",
    "getFairness",
    access="optional",
    schema=Fairness,
    replies="The commitment, the entropy and at the end the secret.",
    refusals=("not_verifiable",),
)
def get_fairness(game_id: str) -> Response:
    """Get what proves the deals

    Note the `commitment` before you join with `entropy` of your own. Once the game is finished, the `secret` gives
    every deal and duel hand, those of a round that was cut short too. `stammtisch verify` checks them.
    """
    # A game whose end was undone would go on with every card known.
    return reply(fairness.proof(service().repository.open_for_good(game_id, caller())))
