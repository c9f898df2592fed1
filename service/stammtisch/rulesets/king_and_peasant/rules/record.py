"""What King and Peasant adds to the record: the exchanges and the duels."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from msgspec import Struct

from stammtisch.rules.cards import Cards
from stammtisch.rules.events import Event
from stammtisch.rules.fields import about
from stammtisch.rules.record import RecordedMove, RecordExtras

from .events import DUEL_MOVES, DuelEnded, DuelHandEnded, Exchanged, VicesExchanged
from .state import DuelHand


class RecordedDuel(Struct, frozen=True):
    """A settled duel."""

    moves: Annotated[list[RecordedMove], about("Its moves, in order.")]
    hands: Annotated[list[DuelHand], about("Its hands, in order.")]
    outcome: Annotated[str, about("`waived`, `declined`, `king_won`, `peasant_won` or `lapsed`.")]


RecordedExchange = TypedDict(
    "RecordedExchange",
    {
        "from": Annotated[int, about("The seat that handed them over.")],
        "to": Annotated[int, about("The seat that got them.")],
        "cards": Annotated[Cards, about("The cards.")],
    },
)
RecordedExchange.__doc__ = "Cards that went from one hand to another after the deal."


class KingAndPeasantRecord(RecordExtras, frozen=True):
    duel: Annotated[RecordedDuel | None, about("The duel that followed it, once that is settled.")]
    exchanges: Annotated[
        list[RecordedExchange],
        about("The Peasant's cards for the King and the King's for the Peasant, and then the same for their vices."),
    ]


def exchanges(events: Sequence[Event]) -> list[RecordedExchange]:
    crowns = [Exchanged.read(event) for event in events if event.type == Exchanged.type]
    vices = [VicesExchanged.read(event) for event in events if event.type == VicesExchanged.type]
    pairs = [(swap.king, swap.peasant, swap.exchange) for swap in crowns]
    pairs += [(swap.vice_king, swap.vice_peasant, swap.exchange) for swap in vices]
    return [
        {"from": giver, "to": taker, "cards": sides.by_seat[giver].gave}
        for upper, lower, sides in pairs
        for giver, taker in ((lower, upper), (upper, lower))
    ]


def settled_duel(events: Sequence[Event], moves: list[RecordedMove]) -> RecordedDuel | None:
    ended = next((DuelEnded.read(event) for event in events if event.type == DuelEnded.type), None)
    if ended is None:
        return None
    hands = [DuelHandEnded.read(event).duel_hand for event in events if event.type == DuelHandEnded.type]
    return RecordedDuel([move for move in moves if move.type in DUEL_MOVES], hands, ended.outcome)
