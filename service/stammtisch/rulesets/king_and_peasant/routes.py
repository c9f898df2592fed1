"""The routes that only King and Peasant has: those of the duel."""

from typing import Any

from flask import Response
from marshmallow import fields

from stammtisch.api import links
from stammtisch.api.blueprint import IDEMPOTENCY_KEY, service
from stammtisch.api.callers import caller
from stammtisch.api.codes import CODES, TURN_CODES
from stammtisch.api.replies import reply
from stammtisch.api.routes.play import answer_move, blueprint
from stammtisch.api.schemas import requests
from stammtisch.api.schemas.fields import CardField, optional
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies.types import View

from .rules import KingAndPeasantSection, duel
from .rules.events import DUEL_MOVES

CODES["no_duel"] = (404, "There has been no duel in this game.")

links.LINKS["getView"] |= {
    "getDuel": links.link("Look at the duel, if there has been one."),
    "makeDuelMove": links.link("On your turn in a duel, send any of the legal moves.", body=links.FIRST_LEGAL_MOVE),
}
links.LINKS["makeDuelMove"] = links.LINKS["makeMove"]


class DuelMove(requests.Move):
    """A move of the duel."""

    type = requests.move_type(DUEL_MOVES)
    cards = fields.List(CardField(), **optional("Empty, if given: duel moves take no cards."))


@blueprint.operation(
    "GET",
    "/games/<game_id>/duel",
    "getDuel",
    access="optional",
    schema=duel.DuelView,
    replies="The duel.",
    refusals=("no_duel",),
)
def get_duel(game_id: str) -> Response:
    """Get the current or latest duel

    During a hand a duellist sees the other's card, and nobody else sees either.
    """
    section = service().reader.section(game_id, caller())
    if not isinstance(section, KingAndPeasantSection) or section.duel is None:
        raise Refusal("no_duel", "There has been no duel in this game.")
    return reply(section.duel)


@blueprint.operation(
    "POST",
    "/games/<game_id>/duel",
    "makeDuelMove",
    access="token",
    body=DuelMove,
    key=IDEMPOTENCY_KEY,
    schema=View,
    replies="The move stands. This is the mover's new view.",
    refusals=("forbidden", *TURN_CODES, "wrong_phase", "fold_limit_reached"),
)
def make_duel_move(body: dict[str, Any], game_id: str) -> Response:
    """Make a move of the duel

    The same as `/moves`, with which it shares its idempotency keys, but for the duel's moves only.
    """
    return answer_move(body, game_id)
