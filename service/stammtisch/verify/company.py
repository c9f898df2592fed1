"""Who sits at the table, as its events tell."""

from stammtisch.table import events as table
from stammtisch.verify.replies import ToldEvent

_WHOLE_TABLE = (table.GameCreated.type, table.GameStarted.type)
_ONE_SEAT = (table.SeatTaken.type, table.PlayerLeft.type, table.PlayerRemoved.type, table.TokenReplaced.type)


class Company:
    def __init__(self) -> None:
        self.people: frozenset[int] = frozenset()
        self.present: frozenset[int] = frozenset()  # people who are not away, and bots. Exact until the deal

    def follow(self, event: ToldEvent) -> None:
        if event.type in _WHOLE_TABLE:
            taken = {number: seat for number, seat in enumerate(event.seats) if seat.name is not None}
            self.people = frozenset(number for number, seat in taken.items() if not seat.bot)
            self.present = frozenset(number for number, seat in taken.items() if not seat.away)
        elif event.seat is not None and event.type in _ONE_SEAT:
            self.people = _with(self.people, event.seat, event.name is not None and not event.bot)
            if event.type != table.TokenReplaced.type:
                self.present = _with(self.present, event.seat, event.name is not None)
        elif event.seat is not None and event.type == table.SeatChanged.type:
            self.present = _with(self.present, event.seat, not event.away)


def _with(seats: frozenset[int], seat: int, belongs: bool) -> frozenset[int]:
    return seats | {seat} if belongs else seats - {seat}
