"""What every game has on and around the table."""

from typing import Annotated, Generic, TypeVar

from msgspec import Struct

from stammtisch.rules.cards import Cards
from stammtisch.rules.fields import about
from stammtisch.rules.moves import Move
from stammtisch.rules.options import OptionValues

T = TypeVar("T")
Section = TypeVar("Section")


class Nothing(Struct, frozen=True):
    """This game has nothing to add here."""


class Play(Struct, frozen=True):
    """Cards put down by one seat."""

    seat: Annotated[int, about("Who played them.")]
    cards: Annotated[Cards, about("The cards.")]


class Result(Struct, frozen=True):
    """How a round ended."""

    component = "RoundResult"
    round: Annotated[int, about("The round.")]
    winners: Annotated[tuple[int, ...], about("The seats that won it.")]
    points: Annotated[tuple[int, ...], about("By seat, the points that it brought.")]


class State(Struct, frozen=True, kw_only=True):
    """The whole truth of a game, hidden cards included. It is stored as it stands: see docs/storage.md."""

    hands: tuple[Cards, ...]
    played: tuple[Cards, ...]
    scores: tuple[int, ...]
    options: Struct  # the house rules in force
    phase: str = "seating"
    round: int = 0
    turn: int | None = None
    table: tuple[Play, ...] = ()
    last_round: Result | None = None
    first_dealer: int | None = None  # None for the last seat, whichever that is at the deal
    dealt_by: int | None = None  # None where `dealer_of` gives this round's dealer
    # Only at a table where people drop in:
    open_seats: tuple[int, ...] = ()
    sitting_out: tuple[int, ...] = ()  # until the next deal
    leaving: tuple[int, ...] = ()  # at the round's end, in the order in which they got up

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def dealer(self) -> int | None:
        if self.dealt_by is not None:
            return self.dealt_by
        return dealer_of(self.round, self.players) if self.round else None

    @property
    def dealer_of_first_round(self) -> int:
        return dealer_of(1, self.players) if self.first_dealer is None else self.first_dealer

    @property
    def taken_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.open_seats]

    @property
    def between_rounds(self) -> bool:
        return self.last_round is not None and self.last_round.round == self.round

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase != "over" or self.last_round is None:
            return ()
        best = max(self.scores)
        return tuple(seat for seat in self.taken_seats if self.scores[seat] == best)


class View(Struct, Generic[Section], frozen=True, kw_only=True):
    """All that one seat, or a spectator, may know."""

    you: int | None
    options: OptionValues
    phase: str
    round: int
    dealer: int | None
    turn: int | None
    hand: Cards
    legal_moves: tuple[Move, ...]
    card_counts: tuple[int, ...]
    scores: tuple[int, ...]
    table: tuple[Play, ...]
    played: tuple[Cards, ...]
    last_round: Result | None
    section: Section


def dealer_of(round: int, players: int) -> int:
    """The last seat deals round 1, and the deal moves clockwise."""
    return (round - 2) % players


def clockwise_after(seat: int, players: int) -> list[int]:
    """Every seat, from this one's left round to itself."""
    left = (seat + 1) % players
    return [*range(left, players), *range(left)]


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def plus_one(tally: tuple[int, ...], *places: int) -> tuple[int, ...]:
    return tuple(count + (place in places) for place, count in enumerate(tally))
