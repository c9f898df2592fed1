"""The bot's results so far."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from stammtisch.arena.playing import Outcome


class Estimate(NamedTuple):
    mean: float
    margin: float  # of 95%


def estimate(deals: Sequence[tuple[float, int]], span: float = 1) -> Estimate:
    """The mean a round, from each deal's total and rounds. A round's figure lies between 0 and `span`.

    The playings of one deal are not independent, so a deal counts once.
    """
    count, rounds = len(deals), sum(rounds for _, rounds in deals)
    mean = sum(total for total, _ in deals) / rounds
    # However alike these deals were, this share of all deals might be unlike them and not have come up.
    unseen = span * (1 - 0.05 ** (1 / count))
    if count == 1:
        return Estimate(mean, unseen)
    error = sqrt(sum((total - mean * rounds) ** 2 for total, rounds in deals) * count / (count - 1)) / rounds
    student = 1.96 + 2.4 / (count - 1) + 3 / (count - 1) ** 2  # the first terms of its series
    return Estimate(mean, min(max(student * error, unseen), span))


class Standing:
    """Counts the deals that have been played from every side. A deal that was cut short would favour some seats."""

    def __init__(self, sides: int) -> None:
        self.sides, self.games, self.rounds = sides, 0, 0
        self.deals: list[list[Outcome]] = []
        self.unfinished: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.unfinished.append(outcome)
        if len(self.unfinished) == self.sides:
            self.rounds += sum(game.rounds for game in self.unfinished)
            self.deals.append(self.unfinished)
            self.unfinished = []

    @property
    def chance(self) -> float:
        return 1 / self.sides

    @property
    def wins(self) -> Estimate:
        return estimate([(sum(game.wins for game in deal), _rounds(deal)) for deal in self.deals])

    @property
    def points(self) -> Estimate:
        totals = [(sum(game.points for game in deal), _rounds(deal)) for deal in self.deals]
        return estimate(totals, span=self.sides - 1)

    @property
    def milliseconds(self) -> tuple[float, float]:
        """Of CPU for a move with a choice: the mean and the 99th percentile."""
        taken = sorted(1000 * seconds for deal in self.deals for game in deal for seconds in game.seconds) or [0.0]
        return sum(taken) / len(taken), taken[len(taken) * 99 // 100]


def _rounds(deal: list[Outcome]) -> int:
    return sum(game.rounds for game in deal)
