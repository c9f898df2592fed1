"""The events of Karnöffel."""

from typing import Annotated

from stammtisch.rules.cards import Cards
from stammtisch.rules.events import Dealt, SeatNumber, TypedEvent
from stammtisch.rules.fields import about

from .state import TRUMP, Reason, WinningCard


class DealtWithTrump(Dealt, frozen=True):
    trump: Annotated[str, TRUMP]
    face_up: Annotated[Cards, about("By seat, the card dealt face up.")]


class TrickWon(TypedEvent, frozen=True):
    """`seat` took the trick, which leaves the table."""

    type = "trick_won"
    seat: SeatNumber
    tricks: Annotated[tuple[int, ...], about("By team, this round's tricks so far.")]
    card: WinningCard
    trump: Annotated[str, TRUMP]
    reason: Reason
