"""Table talk."""

from stammtisch.rules.events import Event
from stammtisch.rules.moves import Move
from stammtisch.table import forms
from stammtisch.table.access import Role
from stammtisch.table.events import Message
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal

MESSAGES_PER_SPEAKER = 500


def say(game: Game, role: Role, text: str, suggestion: Move | None) -> list[Event]:
    """The suggestion is not checked against any hand: the answer would give the hand away."""
    suggestion = suggestion and forms.checked(game.rules, suggestion, "move.")
    seat = None if role.seat is None else game.seats[role.seat]
    if (seat.messages if seat else game.host_messages) >= MESSAGES_PER_SPEAKER:
        raise Refusal(
            "too_many_messages", "You have used your {most} messages for this game.", most=MESSAGES_PER_SPEAKER
        )
    if seat:
        seat.messages += 1
    else:
        game.host_messages += 1
    move = None if suggestion is None else forms.as_posted(suggestion)
    return [Message(role.seat, game.player(seat.holder).name if seat else None, text, move).as_event()]
