"""What goes out about a game. Cards come only from the rules' view for the caller's seat."""

import functools
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import asdict

from stammtisch.rules.moves import Move
from stammtisch.table.access import SPECTATOR, Role
from stammtisch.table.game import Game
from stammtisch.table.replies.declared import NO_SECTIONS, whole_result
from stammtisch.table.replies.types import LegalMove, Moment, SeenSeat, Summary, View


@functools.lru_cache(maxsize=1024)  # All the readers of one change ask for the same few.
def moment(milliseconds: int) -> Moment:
    """Always of one length, so that times sort as text. msgspec would leave out a fraction of zero."""
    return Moment(f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%dT%H:%M:%S}.{milliseconds % 1000:03}000Z")


def seats(game: Game, role: Role = SPECTATOR) -> list[SeenSeat]:
    state = game.state
    return [
        {
            "seat": n,
            "name": seat.name,
            "bot": seat.bot,
            "card_count": len(state.hands[n]),
            "score": state.scores[n],
            "away": seat.away,
            "sitting_out": n in state.sitting_out,
            "leaving": n in state.leaving,
            "ref": seat.ref if role.owner else None,
            "player": seat.player,
            "handed_over": seat.handed_over,
        }
        for n, seat in enumerate(game.seats)
    ]


def summary(game: Game, role: Role = SPECTATOR) -> Summary:
    state, deadline = game.state, game.turn_deadline
    return {
        "id": game.id,
        "ruleset": game.ruleset,
        "options": game.rules.options_in_force(state),
        "version": game.version,
        "last_event_id": game.last_event_id,
        "status": game.status,
        "phase": state.phase,
        "round": state.round,
        "dealer": state.dealer,
        "turn": game.turn,
        "turn_seconds": game.turn_seconds,
        "turn_deadline": None if deadline is None else moment(deadline),
        "seats": seats(game, role),
        "open_seats": game.open_seats,
        "public": game.public,
        "seeded": game.seeded,
        "bot_delay_ms": game.bot_delay_ms,
        "created_at": moment(game.created_at),
        "expires_at": moment(game.expires_at),
        "winners": game.winners,
        "end_reason": game.end_reason,
        "next_game_id": game.next_game_id,
        "paused": game.paused,
        "ending": game.ending,
        "away_after": game.away_after,
        "shared_host": game.shared_host,
        "ref": game.ref if role.owner else None,
        "restored_at": None if game.restored_at is None else moment(game.restored_at),
        "title": game.title,
        "hints": game.hints,
        "rematches": game.rematches,
        "previous_game_id": game.previous_game_id,
        "finished_at": None if game.finished_at is None else moment(game.finished_at),
    }


def view(game: Game, role: Role) -> View:
    seen = game.seen_by(role.seat)
    view: Any = summary(game, role)
    view["you"] = role.seat
    view["hand"] = seen.hand
    view["legal_moves"] = [postable(game, move) for move in seen.legal_moves]
    view["table"] = seen.table
    view["played"] = seen.played
    view["last_round"] = seen.last_round and whole_result(game.ruleset, asdict(seen.last_round))
    view |= NO_SECTIONS
    view[game.ruleset] = seen.section
    return view  # type: ignore[no-any-return]


def postable(game: Game, move: Move) -> LegalMove:
    legal: LegalMove = {"type": move.type, "cards": move.cards, "version": game.version}
    if move.args:
        legal["args"] = move.args
    return legal
