"""One game of a contest."""

import random
from collections.abc import Callable
from time import process_time
from typing import Any

from msgspec import Struct, field

from stammtisch import IllegalMove, Table
from stammtisch.arena.contest import BadContest, Contest
from stammtisch.arena.entrants import Entrant, traceback_of
from stammtisch.table.values import shown


class Outcome(Struct):
    """How the bot fared in one game, and the CPU seconds of each move in which it had a choice."""

    rounds: int = 0
    wins: int = 0
    points: int = 0
    seconds: list[float] = field(default_factory=list)


class Turn(Struct, frozen=True):
    """A question put to a bot."""

    bot: str
    seed: str
    view: dict[str, Any]


class Foul(Exception):
    """A bot raised, hung, died or made no legal move. `deed` goes after its name."""

    def __init__(self, turn: Turn, deed: str) -> None:
        super().__init__(turn, deed)
        self.turn, self.deed = turn, deed

    def __str__(self) -> str:
        return f"{self.turn.bot} {self.deed}"


def play(
    contest: Contest,
    game: int,
    table: Table,
    bot: Entrant,
    opponent: Entrant,
    note: Callable[[Turn | None], None] = lambda turn: None,
) -> Outcome:
    """Plays the table to its end. `note` is told each turn before it is asked for, and None once it is answered."""
    seed, seats, outcome = contest.seed_of(game), contest.bots_seats(game), Outcome()
    random.seed(f"bot/{contest.seed}/{game}")  # for bots that use the module's own dice
    # Each seat has its own, so that what one bot draws does not change another's luck.
    dice = [random.Random(f"dice/{contest.seed}/{game}/{seat}") for seat in range(contest.players)]
    while True:
        seat = table.turn
        view = table.view(seat)
        if (result := view["last_round"]) and result["round"] > outcome.rounds:
            outcome.rounds += 1
            outcome.wins += seats[0] in result["winners"]
            outcome.points += result["points"][seats[0]]
        if seat is None:
            return outcome
        mover, has_a_choice = bot if seat in seats else opponent, len(view["legal_moves"]) > 1
        note(Turn(mover.name, seed, view))
        started = process_time()
        try:
            move = mover.move(view, dice[seat])
        except BaseException as error:
            # The view is asked for again, as the bot may have changed its copy.
            raise Foul(Turn(mover.name, seed, table.view(seat)), f"raised an error.\n\n{traceback_of(error)}") from None
        if seat in seats and has_a_choice:
            outcome.seconds.append(process_time() - started)
        try:
            table.move(seat, move)
        except IllegalMove as refusal:
            deed = f"returned {shown(move)}, which is no legal move. {refusal} ({refusal.code})"
            raise Foul(Turn(mover.name, seed, table.view(seat)), deed) from None
        except Exception as error:
            raise BadContest(f"The ruleset raised an error, with the seed {seed!r}.\n\n{traceback_of(error)}") from None
        note(None)
