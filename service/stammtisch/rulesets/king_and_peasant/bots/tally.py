"""A hand as one integer, for speed: four bits count the cards of each rank, and suits are forgotten.

Adding 8 - n to every count carries into its top bit just where n or more cards are held. One addition and one mask
therefore find every rank that can be played, and the lowest set bit is the lowest of them.

Ranks lie in the order in force, so `KINGS` and `ACES` are the top two, whichever cards those are at this table.
"""

from collections.abc import Iterable, Mapping
from functools import cache

from stammtisch.rules.cards import RANK, RANKS, Card

from ..rules.ranking import Ranking

# A rank is known by its shift. Without house rules that is 0 for the 2s, 4 for the 3s, up to 48 for the aces.
SHIFTS = range(0, 4 * len(RANKS), 4)
SHIFT = {card: 4 * (rank - 2) for card, rank in RANK.items()}
KINGS, ACES = SHIFTS[-2:]
# The rank on a clean table. As an index it picks the last entry of ABOVE.
CLEAN = -1
MOST_OF_A_RANK = 8

_ONES = sum(1 << shift for shift in SHIFTS)
ALL_RANKS = 8 * _ONES
AT_LEAST = tuple((8 - count) * _ONES for count in range(MOST_OF_A_RANK + 1))
ABOVE = (*(ALL_RANKS >> shift + 4 << shift + 4 for shift in range(ACES + 1)), ALL_RANKS)
NOT_BELOW = (*(ALL_RANKS >> shift << shift for shift in range(ACES + 1)), ALL_RANKS)

# A rank and a count.
Set = tuple[int, int]
NO_SET: Set = (CLEAN, 0)


@cache
def shifts_under(ranking: Ranking) -> Mapping[Card, int]:
    return {card: 4 * height for card, height in ranking.height.items()}


def tally(cards: Iterable[Card], shift: Mapping[Card, int] = SHIFT) -> int:
    return sum(1 << shift[card] for card in cards)


def mirrored(hand: int) -> int:
    """The same cards after a revolution."""
    return int(f"{hand:013x}"[::-1], 16)


def playable(hand: int, rank: int, count: int, equal_rank: bool = False) -> int:
    """One bit for each rank in the hand that can go on `count` cards of `rank`."""
    return (hand + AT_LEAST[count]) & (NOT_BELOW if equal_rank else ABOVE)[rank]


def lowest(ranks: int) -> int:
    return (ranks & -ranks).bit_length() - 4
