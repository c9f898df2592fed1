"""The replies that make up a game's record."""

from typing import Annotated, TypedDict

from stammtisch.games.replies.types import HouseRules, NextCursor, RulesetId, Seat
from stammtisch.rules.cards import Cards
from stammtisch.rules.fields import about
from stammtisch.rules.record import RecordedMove
from stammtisch.rules.results import Result


class RecordedRound(TypedDict):
    """A finished round, with nothing hidden."""

    round: Annotated[int, about("The round.")]
    dealer: Annotated[int, about("The seat that dealt.")]
    hands: Annotated[list[Cards], about("By seat, the cards in the order dealt, before any exchange.")]
    moves: Annotated[list[RecordedMove], about("Its moves, in order.")]
    result: Annotated[Result, about("How it ended.")]


class GameRecord(TypedDict):
    """A page of a game's finished rounds."""

    id: Annotated[str, about("The game's id.")]
    ruleset: RulesetId
    options: HouseRules
    seats: Annotated[list[Seat], about("The seats as they are now, with their names.")]
    rounds: Annotated[list[RecordedRound], about("The rounds, oldest first.")]
    next_cursor: NextCursor
