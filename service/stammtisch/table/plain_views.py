"""A `Table`'s views: the API's JSON as plain dicts and lists, none of them shared."""

from typing import Any

from msgspec import json

from stammtisch.table.access import SPECTATOR
from stammtisch.table.game import Game
from stammtisch.table.replies import views
from stammtisch.table.replies.declared import whole_result

Json = dict[str, Any]

_encode, _decode = json.Encoder().encode, json.Decoder().decode


def first_view(game: Game) -> Json:
    """As the service would send it, so that it has every field."""
    view: Json = _decode(_encode(views.view(game, SPECTATOR)))
    return view


def view_now(first: Json, game: Game, seat: int | None) -> Json:
    """The first view, with all that play changes. To send the whole through JSON each time is too slow."""
    state, version = game.state, game.version
    seen = game.rules.view(state, seat)
    section, result = _decode(_encode((seen.section, seen.last_round and whole_result(seen.last_round))))
    view = first.copy()
    view["options"] = seen.options
    view["version"] = version
    view["last_event_id"] = game.last_event_id
    view["status"] = game.status
    view["phase"] = seen.phase
    view["round"] = seen.round
    view["dealer"] = seen.dealer
    view["turn"] = seen.turn
    view["seats"] = seats = [each.copy() for each in first["seats"]]
    for number, each in enumerate(seats):
        each["card_count"], each["score"] = seen.card_counts[number], seen.scores[number]
    view["open_seats"] = []
    view["winners"] = [*state.winners]
    view["end_reason"] = game.end_reason
    view["ending"] = game.ending
    view["you"] = seat
    view["hand"] = [*seen.hand]
    view["legal_moves"] = [{"type": move.type, "cards": [*move.cards], "version": version} for move in seen.legal_moves]
    view["table"] = [{"seat": play.seat, "cards": [*play.cards]} for play in seen.table]
    view["played"] = [[*cards] for cards in seen.played]
    view["last_round"] = result
    view[game.ruleset] = section
    return view
