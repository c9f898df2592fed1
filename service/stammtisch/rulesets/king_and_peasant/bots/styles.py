"""Ways in which people climb, as the strong bot imagines them for itself and for the others."""

from typing import TypeVar

from stammtisch.rulesets.king_and_peasant.bots.appeal import APPEAL as APPEAL  # here in release 1.0
from stammtisch.rulesets.king_and_peasant.bots.tally import ABOVE, ALL_RANKS, AT_LEAST, CLEAN, NO_SET, Set, lowest
from stammtisch.rulesets.king_and_peasant.bots.weights import WEIGHTS

# EAGER puts down all of its lowest playable rank. THRIFTY does too, but spends kings and aces one lead at a time.
# PATIENT counts the cards that are gone, and weighs each of its lowest plays against a pass.
# It is release 1.0's best player, and knows no house rules. PRACTISED, in practised.py, has taken its place.
STYLES = EAGER, THRIFTY, PATIENT = range(3)
PRACTISED = 3

Weight = TypeVar("Weight", int, tuple[int, ...])
Grid = list[list[Weight]]

_ONE, _TWO, _THREE = AT_LEAST[1:4]


def patient(hand: int, others: int, rank: int, needed: int, shortest: int) -> Set:
    return max(rated(WEIGHTS[rank == CLEAN], 0, hand, others, rank, needed, shortest))[1]


def rated(
    grids: list[Grid[Weight]], nothing: Weight, hand: int, others: int, rank: int, needed: int, shortest: int
) -> list[tuple[Weight, Set]]:
    """The moves worth a thought and the rating of each, given the others' cards pooled and their shortest hand."""
    held, pairs = (hand + _ONE) & ALL_RANKS, (hand + _TWO) & ALL_RANKS
    fits = (hand + AT_LEAST[needed]) & ABOVE[rank]
    # Sure sets cannot be beaten, however the other cards lie: they reach the others' highest set of their size.
    sure = (
        held & -(1 << ((others + _ONE) & ALL_RANKS | 1).bit_length() - 1)
        | pairs & -(1 << ((others + _TWO) & ALL_RANKS | 1).bit_length() - 1)
        | (hand + _THREE) & ALL_RANKS & -(1 << ((others + _THREE) & ALL_RANKS | 1).bit_length() - 1)
    )
    losers = (held & ~sure).bit_count()
    if losers <= 1 and fits & sure:
        mine = lowest(fits & sure)
        return [(nothing, (mine, hand >> mine & 15))]

    by_threats, by_place, by_skip, by_split, by_race, race_threats, race_count, by_losers, by_sure, by_pairs = grids
    shortest, losers = min(shortest, 7) - 1, min(losers, 6)
    base = by_race[shortest][losers]
    threat_row, count_row, loser_row = race_threats[shortest], race_count[shortest], by_losers[losers]
    sure_row, pair_row = by_sure[min(sure.bit_count(), 3)], by_pairs[min((pairs & ~sure).bit_count(), 3)]
    sets = held.bit_count()
    moves = [] if rank == CLEAN else [(nothing, NO_SET)]
    for skip_row in by_skip:
        mine = (fits & -fits).bit_length() - 4
        size, above = hand >> mine & 15, (held & ABOVE[mine]).bit_count()
        below = sets - above - 1
        placed = base + by_place[below if below < 5 else 5][above if above < 4 else 4]
        for count in (size, needed) if size > needed and above < 3 and rank != CLEAN else (size,):
            threats = ((others + AT_LEAST[count]) & ABOVE[mine]).bit_count()
            danger, width = threats if threats < 2 else 2, count - 1 if count < 3 else 2
            rating = (
                placed
                + by_threats[width][threats if threats < 5 else 5]
                + skip_row[count > needed]
                + by_split[count < size][danger]
                + threat_row[danger]
                + count_row[width]
                + loser_row[danger]
                + sure_row[danger]
                + pair_row[width]
            )
            moves.append((rating, (mine, count)))
        fits &= fits - 1
        if not fits:
            break
    return moves
