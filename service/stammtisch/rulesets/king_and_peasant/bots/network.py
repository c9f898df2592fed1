"""A neural network of one hidden layer, in integers: all its units lie side by side in one, `LANE` bits each.

Each fact about a position or a move has a row of weights, so one addition feeds a fact to every unit. A mask then
zeroes the units below 0. Even units speak for a move and odd ones against, and since 2**LANE is -1 modulo
2**LANE + 1, one remainder adds them up so. A rating thus takes a handful of operations, and is the same on any machine.
"""

from collections.abc import Iterable

UNITS = 16
LANE = 29

ONES = sum(1 << LANE * unit for unit in range(UNITS))
# Added to a sum of rows, it sets the top bit of each unit that is not below 0.
MIDDLE = ONES << LANE - 1
_HALF, _MODULUS = 1 << LANE - 1, (1 << LANE) + 1


def packed(weights: Iterable[int]) -> int:
    return sum(weight << LANE * unit for unit, weight in enumerate(weights))


def unpacked(row: int) -> list[int]:
    return [(row + MIDDLE >> LANE * unit) % (1 << LANE) - _HALF for unit in range(UNITS)]


def rating(units: int) -> int:
    """For a sum of rows and `MIDDLE`. Only the differences between ratings mean anything."""
    firing = units & MIDDLE
    return ((units & firing - (firing >> LANE - 1)) + _HALF) % _MODULUS
