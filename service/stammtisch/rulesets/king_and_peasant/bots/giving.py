"""The cards that a King who chooses gives the Peasant."""

from itertools import combinations

from stammtisch.rules.cards import Cards, by_rank, without
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

from ..rules import KingAndPeasantSection
from ..rules.ranking import ranking_in_view

# A lone card of this height is as much help as trouble.
NEUTRAL = 8


def gift(view: View[KingAndPeasantSection]) -> Move:
    """Each low set costs a turn to be rid of, so lone low cards go first, and sets stay whole."""
    height, count = ranking_in_view(view.options, view.section.rank_order).height, int(view.options["exchange"])

    def worth_of_rest(given: Cards) -> int:
        rest = by_rank(without(view.hand, given)).values()
        return sum(4 * (height[cards[0]] - NEUTRAL) + (len(cards) - 1) * (4 + height[cards[0]]) for cards in rest)

    # Suits make no difference, so there is one gift for each choice of ranks.
    gifts: dict[tuple[int, ...], Cards] = {}
    for cards in combinations(view.hand, count):
        gifts.setdefault(tuple(map(height.__getitem__, cards)), cards)
    return Move("give", max(gifts.values(), key=worth_of_rest))
