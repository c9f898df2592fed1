"""The order of ranks at a table, and what beats what. The rules and the bots both ask it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from stammtisch.rules.cards import DECK, RANKS, SUITS, Card, Cards

REVOLUTION_FROM = 4  # cards in a play


class Ranking:
    """It never changes, and there is one for each set of house rules: get it from `ranking` or `ranking_in_view`."""

    def __init__(
        self, twos_high: bool, same_count: bool, equal_rank: bool, revolutions: bool, is_reversed: bool
    ) -> None:
        self.twos_high = twos_high
        self.same_count = same_count
        self.equal_rank = equal_rank
        self.revolutions = revolutions
        self.is_reversed = is_reversed
        upright = (*RANKS[1:], RANKS[0]) if twos_high else RANKS
        self.ranks = upright[::-1] if is_reversed else upright  # low to high, as they now stand
        self.height: Mapping[Card, int] = {card: self.ranks.index(card[:-1]) for card in DECK}  # 0 to `top`
        self.top = len(RANKS) - 1
        self.lowest_club: Card = upright[0] + SUITS[0]
        self._place = {card: (upright.index(card[:-1]), card[-1]) for card in DECK}

    def in_order(self, cards: Iterable[Card]) -> Cards:
        """As a hand is sorted, which no revolution changes."""
        return tuple(sorted(cards, key=self._place.__getitem__))

    def least_height_on(self, last: Card) -> int:
        return self.height[last] + (not self.equal_rank)

    def is_high_enough(self, card: Card, last: Card) -> bool:
        return self.height[card] >= self.least_height_on(last)

    def count_fits(self, count: int, last: int) -> bool:
        return count == last or (count > last and not self.same_count)

    def reverses(self, cards: Cards) -> bool:
        return self.revolutions and len(cards) >= REVOLUTION_FROM

    def after(self, cards: Cards) -> "Ranking":
        """The ranking once this set has been played."""
        if not self.reverses(cards):
            return self
        return ranking(self.twos_high, self.same_count, self.equal_rank, self.revolutions, not self.is_reversed)

    def clears(self, cards: Cards) -> bool:
        """Whether playing this set clears the table at once: it is of the top rank in the order that it leaves."""
        return self.after(cards).height[cards[0]] == self.top


@cache
def ranking(twos_high: bool, same_count: bool, equal_rank: bool, revolutions: bool, is_reversed: bool, /) -> Ranking:
    return Ranking(twos_high, same_count, equal_rank, revolutions, is_reversed)


def ranking_in_view(options: Mapping[str, object], rank_order: Sequence[str]) -> Ranking:
    """From a view's `options`, and its section's `rank_order`."""
    return ranking(
        bool(options.get("twos_high")),
        options.get("count") == "same",
        bool(options.get("equal_rank")),
        bool(options.get("revolution")),
        rank_order.index("4") > rank_order.index("5"),
    )
