"""What a game's record is made of."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from stammtisch.rules.cards import Cards
from stammtisch.rules.fields import about
from stammtisch.rules.moves import Args, Move


class RecordedMove(Struct, frozen=True):
    """A move that was made."""

    seat: Annotated[int, about("Who made it.")]
    type: Annotated[str, about("The type of the move, as it is posted. More may be added.")]
    cards: Annotated[Cards, about("Its cards, if it takes any.")]
    timed_out: Annotated[bool, about("Whether the clock made it.")]
    stand_in: Annotated[bool, about("Whether it was made for a person who was away.")] = False
    event_id: Annotated[int, about("The id of the event that reported it.")] = 0
    args: Annotated[Args | UnsetType, about("Its `args`. Left out if it had none.")] = UNSET

    @property
    def move(self) -> Move:
        return Move(self.type, self.cards, self.args or {})


class RecordExtras(Struct, frozen=True):
    """A subclass declares what a game adds to each round of the record."""
