"""The state of a game of Karnöffel, and what goes out of it."""

from typing import Annotated

from msgspec import Struct

from stammtisch.rules.cards import Cards, CardValue
from stammtisch.rules.fields import about
from stammtisch.rules.state import Play, Result, State

from .tricks import REASONS

TRUMP = about("The trump suit: `C`, `D`, `H` or `S`.")
WinningCard = Annotated[CardValue, about("The card that won the trick.")]
Reason = Annotated[str, about(f"Why that card won: {', '.join(f'`{reason}`' for reason in REASONS)}.")]


class KarnoeffelOptions(Struct, frozen=True):
    rounds_to_win: int
    devil_first_lead: bool


class Trick(Struct, frozen=True):
    """A finished trick. Its plays and its winner make it what it is, and all else can be worked out."""

    plays: Annotated[tuple[Play, ...], about("The four plays, the lead first.")]
    winner: Annotated[int, about("The seat that took it.")]
    trump: str | None = None  # None in format 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trick) and (self.plays, self.winner) == (other.plays, other.winner)

    def __hash__(self) -> int:
        return hash((self.plays, self.winner))


class ExplainedTrick(Trick, frozen=True, kw_only=True):
    """A finished trick."""

    component = "Trick"
    trump: Annotated[str, about("The trump suit of the trick's round.")]
    card: WinningCard
    reason: Reason


class KarnoeffelResult(Result, frozen=True):
    team: Annotated[int | None, about("Karnöffel: the team that won. Seats 0 and 2 are team 0.")] = None
    tricks: Annotated[tuple[int, ...], about("Karnöffel: by team, the tricks taken.")] = ()


class KarnoeffelState(State, frozen=True, kw_only=True):
    last_round: KarnoeffelResult | None = None
    options: KarnoeffelOptions
    trump: str | None = None
    face_up: Cards = ()
    tricks: tuple[int, ...] = (0, 0)
    last_trick: Trick | None = None


class KarnoeffelSection(Struct, frozen=True):
    """The part of a view that belongs to Karnöffel."""

    component = "Karnoeffel"
    trump: Annotated[str | None, TRUMP]
    face_up: Annotated[Cards, about("By seat, the card dealt face up. It is the first of a hand in the record.")]
    tricks: Annotated[tuple[int, ...], about("By team, this round's tricks. Seats 0 and 2 are team 0.")]
    last_trick: Annotated[ExplainedTrick | None, about("The last finished trick, kept across the next deal.")]
