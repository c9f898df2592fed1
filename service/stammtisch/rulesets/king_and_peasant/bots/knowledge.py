"""What a seat knows for certain about the cards that it cannot see."""

from collections import Counter
from typing import NamedTuple

from stammtisch.rules.cards import DECK, RANK, Card, Cards
from stammtisch.rules.state import View, clockwise_after

from ..rules import KingAndPeasantSection
from ..rules.exchange import VICE_CARDS
from ..rules.ranking import ranking_in_view
from .history import titled_leader


class Knowledge(NamedTuple):
    # For each seat: cards that it surely holds, and what its other cards may be.
    held: list[Cards]
    possible: list[set[Card]]
    # The cards that could be in more than one hand, lowest first.
    unseen: Cards


class Swap(NamedTuple):
    """An exchange of this round: the lower title's highest cards for the upper's lowest, or for any that it chose."""

    upper: int
    lower: int
    cards: int
    chosen: bool


def exchanges_in(view: View[KingAndPeasantSection]) -> list[Swap]:
    section, count = view.section, int(view.options["exchange"])
    swaps = (
        (section.king, section.peasant, count, bool(view.options.get("king_chooses"))),
        (section.vice_king, section.vice_peasant, VICE_CARDS, False),
    )
    return [
        Swap(upper, lower, cards, chosen)
        for upper, lower, cards, chosen in swaps
        if count and upper is not None and lower is not None
    ]


def know(view: View[KingAndPeasantSection]) -> Knowledge:
    ranking = ranking_in_view(view.options, view.section.rank_order)
    held = [view.hand if seat == view.you else () for seat in range(len(view.played))]
    possible = [set(DECK) for _ in held]

    for swap in exchanges_in(view):
        if view.you in (swap.upper, swap.lower) and (exchange := view.section.exchange):
            # A lot that was not chosen was the end of a hand as dealt, so the rest of that hand lies to one side of it.
            deck, sure = ranking.in_order(DECK), Counter(exchange.gave)
            if view.you == swap.upper:
                other, rest = swap.lower, deck[: deck.index(exchange.received[0]) + 1]
            elif swap.chosen:
                other, rest, sure = swap.upper, deck, sure - Counter(exchange.received)
            else:
                other, rest = swap.upper, deck[deck.index(exchange.received[-1]) :]
            held[other] = tuple((sure - Counter(view.played[other])).elements())
            possible[other] = set(rest)

    # Unless a title leads, the opener is the first from the dealer's left who held the lowest club.
    assert view.dealer is not None
    club = ranking.lowest_club
    for seat in clockwise_after(view.dealer, len(held)) if titled_leader(view) is None else ():
        if club in view.played[seat] + held[seat]:
            if view.options["opening"] == "all_twos":
                possible[seat] -= {card for card in DECK if RANK[card] == RANK[club]}
            break
        possible[seat].discard(club)

    unseen = Counter(DECK * int(view.options["decks"]))
    for cards in (*view.played, *held):
        unseen.subtract(cards)
    return Knowledge(held, possible, ranking.in_order(unseen.elements()))
