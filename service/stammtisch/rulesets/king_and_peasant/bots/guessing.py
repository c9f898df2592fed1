"""Guesses at the hidden cards that agree with all that a seat knows.

Dealing at random and throwing away misfits could take for ever. So this builds one deal that fits, and walks from
it by swapping two cards at a time, taking each swap as often as the odds say (the Metropolis rule).
"""

from bisect import bisect_left, bisect_right
from math import comb
from random import Random

from stammtisch.rules.cards import DECK, Cards
from stammtisch.rules.state import View

from ..rules import KingAndPeasantSection
from ..rules.ranking import ranking_in_view
from .knowledge import Swap, exchanges_in, know
from .reading import read
from .tally import shifts_under, tally

# Swaps tried for each unseen card, to forget the sorted deal that the walk starts from.
SETTLING = 20
# How well it fits that a King who chooses gave high cards.
GENEROUS = 0.01
_MISFIT = 1e-30


class Guesser:
    def __init__(self, view: View[KingAndPeasantSection], dice: Random) -> None:
        self._dice, self._ranking = dice, ranking_in_view(view.options, view.section.rank_order)
        self._shift = shifts_under(self._ranking)
        self._held, self._possible, self._cards = know(view)
        self._odds = {
            seat: read(view, seat) for seat, count in enumerate(view.card_counts) if count and seat != view.you
        }
        self._owners = self._first_deal(view)
        hands = self.hands()
        self._tallies = [tally(hand, self._shift) for hand in hands]

        # An onlooker saw no card of an exchange, but knows how the two whole hands compare.
        self._watched = [swap for swap in exchanges_in(view) if view.you not in (swap.upper, swap.lower)]
        self._place = {card: place for place, card in enumerate(self._ranking.in_order(DECK))}
        self._whole = {
            seat: sorted(self._place[card] for card in hands[seat] + view.played[seat])
            for swap in self._watched
            for seat in (swap.upper, swap.lower)
        }
        self._ways = self._ways_to_exchange(self._whole)

        self.swaps_a_guess = len(self._cards)
        self._walk(SETTLING * len(self._cards))

    def guess(self) -> list[int]:
        """Every seat's hand as a tally."""
        self._walk(self.swaps_a_guess)
        return self._tallies.copy()

    def hands(self) -> list[Cards]:
        """The latest guess as cards."""
        hands = [list(held) for held in self._held]
        for card, owner in zip(self._cards, self._owners, strict=True):
            hands[owner].append(card)
        return list(map(self._ranking.in_order, hands))

    def _first_deal(self, view: View[KingAndPeasantSection]) -> list[int]:
        # All that is known keeps high cards from the lower title in the seat's own exchange, or low cards from others.
        # So if any deal fits, this one does: the lowest cards to the lower titles, that one first.
        room = [count - len(held) for count, held in zip(view.card_counts, self._held, strict=True)]
        order = [0] * len(room)
        for swap in exchanges_in(view):
            order[swap.upper], order[swap.lower] = 1, -2 if view.you == swap.upper else -1
        seats = sorted(range(len(room)), key=order.__getitem__)
        owners = []
        for card in self._cards:
            owners.append(next(seat for seat in seats if room[seat] and card in self._possible[seat]))
            room[owners[-1]] -= 1
        return owners

    def _walk(self, swaps: int) -> None:
        cards, owners, tallies, possible, odds = self._cards, self._owners, self._tallies, self._possible, self._odds
        random, size, whole = self._dice.random, len(cards), self._whole
        shift, place = self._shift, self._place
        for swap in range(swaps):
            here, there = swap % size, int(random() * size)
            giver, taker = owners[here], owners[there]
            given, taken = cards[here], cards[there]
            if giver == taker or given not in possible[taker] or taken not in possible[giver]:
                continue
            out, back = shift[given], shift[taken]
            fit = 1.0
            if out != back:
                mine, theirs = tallies[giver], tallies[taker]
                row, count = odds[giver][out], mine >> out & 15
                fit = row[count - 1] / row[count]
                row, count = odds[giver][back], mine >> back & 15
                fit *= row[count + 1] / row[count]
                row, count = odds[taker][out], theirs >> out & 15
                fit *= row[count + 1] / row[count]
                row, count = odds[taker][back], theirs >> back & 15
                fit *= row[count - 1] / row[count]
            if giver in whole or taker in whole:
                changes = {giver: (place[given], place[taken]), taker: (place[taken], place[given])}
                after = {seat: _swapped(old, *changes[seat]) if seat in changes else old for seat, old in whole.items()}
                ways = self._ways_to_exchange(after)
                if random() * self._ways >= fit * ways:
                    continue
                whole.update(after)
                self._ways = ways
            elif fit < 1 and random() >= fit:
                continue
            owners[here], owners[there] = taker, giver
            change = (1 << back) - (1 << out)
            tallies[giver] += change
            tallies[taker] -= change

    def _ways_to_exchange(self, whole: dict[int, list[int]]) -> float:
        ways = 1.0
        for swap in self._watched:
            ways *= _ways(swap, whole[swap.upper], whole[swap.lower])
        return ways


def _ways(swap: Swap, upper: list[int], lower: list[int]) -> float:
    """The upper title got cards above all of the lower's, and the lower got cards below all of the upper's."""
    up = comb(len(upper) - bisect_left(upper, lower[-1]), swap.cards)
    if swap.chosen:
        return up or GENEROUS
    # With two exchanges the first deal may fit only one. The walk then leaves it for good at the first chance.
    return up * comb(bisect_right(lower, upper[0]), swap.cards) or _MISFIT


def _swapped(places: list[int], out: int, back: int) -> list[int]:
    places = [*places, back]
    places.remove(out)
    places.sort()
    return places
