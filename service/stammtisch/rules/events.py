"""What happened, and who may know which part of it."""

from functools import cache
from typing import Annotated, Any, ClassVar, Self, get_args, get_origin, get_type_hints

from msgspec import Struct, convert
from msgspec.structs import asdict

from stammtisch.rules.cards import Cards
from stammtisch.rules.fields import Secret, about
from stammtisch.rules.state import Result

Facts = dict[str, Any]


class Event(Struct, frozen=True):
    """An event of any type. All but `secrets` is public. `secrets[seat]` holds further facts for that seat alone."""

    type: str
    seat: int | None = None
    cards: Cards = ()
    facts: Facts = {}
    secrets: dict[int, Facts] = {}


class LoggedEvent(Event, frozen=True):
    """An event that has its place in a game's log."""

    id: int = 0


class TypedEvent(Struct, frozen=True):
    """A subclass declares one type of event: its `type`, its fields, and in its docstring what it means."""

    type: ClassVar[str]

    def as_event(self) -> Event:
        facts: Facts = {}
        secrets: dict[int, Facts] = {}
        for name, value in asdict(self).items():
            if isinstance(value, Secret):
                for seat, own in value.by_seat.items():
                    secrets.setdefault(seat, {})[name] = own
            elif value is not False or not (isinstance(self, Moved) and name in Moved.__struct_fields__):
                facts[name] = value
        return Event(self.type, facts.pop("seat", None), facts.pop("cards", ()), facts, secrets)

    @classmethod
    def read(cls, event: Event) -> Self:
        """The reverse of `as_event`, secrets included."""
        secrets: Facts = {}
        for seat, own in event.secrets.items():
            for name, value in own.items():
                secrets.setdefault(name, {})[seat] = value
        untold: Facts = {name: {} for name in secret_fields(cls)}
        fields = {"seat": event.seat, "cards": event.cards, **untold, **event.facts, **secrets}
        return convert(fields, cls, dec_hook=_secret, str_keys=True)


@cache
def secret_fields(declared: type[TypedEvent]) -> list[str]:
    return [name for name, hint in get_type_hints(declared).items() if get_origin(hint) is Secret]


def _secret(declared: Any, by_seat: dict[int, Any]) -> Secret[Any]:
    return Secret({seat: convert(value, get_args(declared)[0], str_keys=True) for seat, value in by_seat.items()})


# Events that share a field's name share its meaning.
DEALER = about("The seat that dealt.")
SEAT = about("The seat that it concerns.")
CARDS = about("The cards played, or dealt to you.")
SeatNumber = Annotated[int, SEAT]
Round = Annotated[int, about("The round.")]
Scores = Annotated[tuple[int, ...], about("By seat, the scores now.")]


class Moved(TypedEvent, frozen=True, kw_only=True):
    """The event that reports a move."""

    seat: SeatNumber
    timed_out: Annotated[bool, about("Whether the service made this move because the seat's clock ran out.")] = False
    stand_in: Annotated[bool, about("Whether the service made this move because the seat's person was away.")] = False


class MovedCards(Moved, frozen=True, kw_only=True):
    """The event that reports a move which takes cards, and shows them to all."""

    cards: Annotated[Cards, CARDS]


class MovedFaceDown(MovedCards, frozen=True, kw_only=True):
    """The event that reports a move whose cards only the mover sees."""

    cards: Annotated[Secret[Cards], CARDS]  # type: ignore[assignment]


class Played(MovedCards, frozen=True):
    """A seat played cards."""

    type = "played"


class Passed(Moved, frozen=True):
    """A seat passed."""

    type = "passed"


class Dealt(TypedEvent, frozen=True):
    """A round was dealt. `cards` is your own hand, in the order dealt and before any exchange."""

    type = "dealt"
    round: Round
    dealer: Annotated[int, DEALER]
    card_counts: Annotated[list[int], about("By seat, how many cards were dealt.")]
    cards: Annotated[Secret[Cards], CARDS]


class RoundEnded(TypedEvent, frozen=True):
    """The round is over, and all cards are gathered in."""

    type = "round_ended"
    round: Round
    result: Annotated[Result, about("How the round ended.")]
    scores: Scores


class SeatOpened(TypedEvent, frozen=True):
    """At a `drop_in` table a seat is open again: it has no name, no bot, and nothing of its score or tallies."""

    type = "seat_opened"
    seat: SeatNumber


def of_hands(hands: tuple[Cards, ...]) -> tuple[list[int], Secret[Cards]]:
    """What a deal tells of its hands: to all their sizes, and to each seat its own."""
    return [len(hand) for hand in hands], Secret(dict(enumerate(hands)))
