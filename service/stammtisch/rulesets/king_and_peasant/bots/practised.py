"""The practised player, whom the strong bot imagines in its own seat. A small network rates each move worth a thought.

It sees its hand, the others' cards pooled and how many each holds, which is no more than a seat can know.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from ..rules.ranking import REVOLUTION_FROM
from .network import MIDDLE, packed, rating
from .tally import ABOVE, ALL_RANKS, AT_LEAST, MOST_OF_A_RANK, NO_SET, SHIFTS, Set

# Weights in play. The fit puts in the numbers of the rows instead, and adding those lists the ones that counted.
Row = TypeVar("Row", int, tuple[int, ...])

_ONE, _TWO, _THREE = AT_LEAST[1:4]
_UPPER_HALF = ABOVE[SHIFTS[6]]
# Sets of more than three count as three, and hands of more than seven as seven.
_WIDTH = tuple(min(count, 3) - 1 for count in range(MOST_OF_A_RANK + 1))
LOWEST_RATED = 3
HIGHEST_SPLIT = 3


class House(NamedTuple):
    """The house rules that the practised player heeds, besides the order of the ranks."""

    same_count: bool = False
    equal_rank: bool = False
    final_pass: bool = False
    revolutions: bool = False


# The hand, the others' cards, the ranks that can be played, the cards needed (0 to lead), the shortest other hand,
# the next player's, the seats yet to answer, the rivals still in, and all the cards that they hold.
Thinker = Callable[[int, int, int, int, int, int, int, int, int], Set]


class Judge(Generic[Row]):
    """Turns a position into sums of rows. It takes as many rows as it needs, always in the same order."""

    def __init__(self, rows: Iterator[Row], house: House) -> None:
        def grid(height: int, width: int) -> list[list[Row]]:
            return [[next(rows) for _ in range(width)] for _ in range(height)]

        def by_set() -> dict[int, list[list[Row]]]:
            """By rank, count and the ranks that could beat the set."""
            ranks, threats = grid(len(SHIFTS), 3), grid(3, 8)
            return {
                rank: [[row[width] + threats[width][min(threat, 7)] for threat in range(13)] for width in _WIDTH]
                for rank, row in zip(SHIFTS, ranks, strict=True)
            }

        self._same_count, self._revolutions = house.same_count, house.revolutions
        house_rules = grid(2, 2)[house.equal_rank][house.final_pass]
        self._by_race: list[list[Row]] = [[row + house_rules for row in line] for line in grid(2, 8)]
        self._by_next: list[Row] = grid(1, 8)[0]
        self._by_table: list[list[Row]] = grid(4, 4)
        self._by_rivals: list[Row] = grid(1, 5)[0]
        self._by_cards_left: list[Row] = grid(1, 12)[0]
        self._held: dict[int, list[list[Row]]] = by_set()
        self._pass: Row = next(rows)
        self._by_halves: list[list[Row]] = grid(4, 4)
        # Following, then leading.
        self._plays: list[tuple[dict[int, list[list[Row]]], list[list[Row]], list[list[Row]]]] = [
            (by_set(), grid(6, 5), grid(4, 3)) for _ in range(2)
        ]

    def weigh(
        self,
        hand: int,
        others: int,
        fits: int,
        needed: int,
        shortest: int,
        next_size: int,
        waiting: int,
        rivals: int,
        cards_left: int,
    ) -> tuple[Row, list[tuple[Row, Set]]]:
        """The rows of the position, and each move with its own. A lone move needs no rating."""
        held = (hand + _ONE) & ALL_RANKS
        # Sure sets cannot be beaten, however the other cards lie: they reach the others' highest set of their size.
        sure = (
            held & -(1 << ((others + _ONE) & ALL_RANKS | 1).bit_length() - 1)
            | (hand + _TWO) & ALL_RANKS & -(1 << ((others + _TWO) & ALL_RANKS | 1).bit_length() - 1)
            | (hand + _THREE) & ALL_RANKS & -(1 << ((others + _THREE) & ALL_RANKS | 1).bit_length() - 1)
        )
        losers, exact = (held & ~sure).bit_count(), needed and self._same_count
        if losers <= 1 and (way_out := fits & sure or (fits == held and not held & held - 1 and fits)):
            rank = (way_out & -way_out).bit_length() - 4
            size = hand >> rank & 15
            if (size == needed or not exact) and (size < REVOLUTION_FROM or not self._revolutions):
                return self._pass, [(self._pass, (rank, size))]

        position = (
            self._by_race[not needed][shortest if shortest < 7 else 7]
            + self._by_next[next_size if next_size < 7 else 7]
            + self._by_table[needed if needed < 3 else 3][needed and (waiting if waiting < 3 else 3)]
            + self._by_rivals[rivals if rivals < 4 else 4]
            + self._by_cards_left[cards_left >> 2 if cards_left < 44 else 11]
        )
        moves = [(self._pass, NO_SET)] if needed else []
        (by_set, by_place, by_split), by_held = self._plays[not needed], self._held
        above, below, to_rate, ranks = held.bit_count(), 0, LOWEST_RATED, held
        while ranks:
            bit = ranks & -ranks
            ranks ^= bit
            above -= 1
            rank = bit.bit_length() - 4
            size, higher = hand >> rank & 15, ABOVE[rank]
            threats = ((others + AT_LEAST[size]) & higher).bit_count()
            position += by_held[rank][size][threats]
            if bit & fits and (to_rate or (exact and (size == needed or not above))):
                to_rate -= to_rate > 0
                place = by_place[below if below < 5 else 5][above if above < 4 else 4]
                if size == needed or not exact:
                    row = place + by_set[rank][size][threats] + by_split[0][size > needed]
                    if self._revolutions and size >= REVOLUTION_FROM:
                        row += self._halves(held ^ bit)
                    moves.append((row, (rank, size)))
                if size > needed > 0 and (exact or above < HIGHEST_SPLIT):
                    threats = ((others + AT_LEAST[needed]) & higher).bit_count()
                    row = place + by_set[rank][needed][threats] + by_split[min(size - needed, 3)][min(threats, 2)]
                    moves.append((row, (rank, needed)))
            below += 1
        return position, moves

    def _halves(self, held: int) -> Row:
        """What a revolution would do to these sets."""
        return self._by_halves[min((held & _UPPER_HALF).bit_count(), 3)][min((held & ~_UPPER_HALF).bit_count(), 3)]


@cache
def practised(house: House) -> Thinker:
    from . import practice  # Most processes never search.

    table = practice.SAME_COUNT if house.same_count else practice.AT_LEAST
    weigh = Judge((packed(map(int, line.split())) for line in table.strip().splitlines()), house).weigh

    def think(*seen: int) -> Set:
        position, moves = weigh(*seen)
        best, choice = -1, moves[0][1]
        if len(moves) > 1:
            position += MIDDLE
            for row, move in moves:
                if (rated := rating(position + row)) > best:
                    best, choice = rated, move
        return choice

    return think
