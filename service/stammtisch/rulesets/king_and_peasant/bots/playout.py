"""The rest of a round, played quickly on tallies. Tests hold it to the rules, under every mixture of house rules."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from stammtisch.rules.state import View, clockwise_after

from ..rules import KingAndPeasantSection
from ..rules.ranking import REVOLUTION_FROM, ranking_in_view
from . import practised
from .practised import House
from .tally import (
    ABOVE,
    ACES,
    AT_LEAST,
    CLEAN,
    KINGS,
    MOST_OF_A_RANK,
    NO_SET,
    NOT_BELOW,
    Set,
    mirrored,
    playable,
    shifts_under,
)

# Ways in which people climb, as the strong bot imagines them. EAGER puts down all of its lowest playable rank. THRIFTY
# does too, but spends kings and aces one lead at a time. PRACTISED follows the network in practised.py.
EAGER, THRIFTY, PRACTISED = range(3)
# How many plain turns it takes as long as to think.
THINKING_COST = 16
# The hand size of a seat that is out, so that it is never the shortest.
_OUT = 99
_TOP_TWO = NOT_BELOW[KINGS]


class Position(NamedTuple):
    """The public side of a round."""

    turn: int
    sizes: tuple[int, ...]
    rank: int = CLEAN
    needed: int = 1
    # The passes that would clear the table.
    waiting: int = 0
    house: House = House()
    # Who made the last play, or with None whoever sits after those who are awaited.
    last: int | None = None
    # Those whose pass was final.
    skipped: tuple[int, ...] = ()


def position_in(view: View[KingAndPeasantSection]) -> Position:
    assert view.turn is not None
    ranking = ranking_in_view(view.options, view.section.rank_order)
    house = House(ranking.same_count, ranking.equal_rank, bool(view.options.get("final_pass")), ranking.revolutions)
    if not view.table:
        return Position(view.turn, view.card_counts, house=house)
    last, passed = view.table[-1], view.section.passed
    waiting = sum(size > 0 and seat not in (last.seat, *passed) for seat, size in enumerate(view.card_counts))
    rank, skipped = shifts_under(ranking)[last.cards[0]], passed if house.final_pass else ()
    return Position(view.turn, view.card_counts, rank, len(last.cards), waiting, house, last.seat, skipped)


def play_out(
    position: Position,
    first: Set,
    hands: list[int],
    styles: Sequence[int],
    learner: practised.Thinker | None = None,
) -> tuple[int, int]:
    """The seat on turn makes the `first` move, and then all keep to their styles. It uses up the hands.

    Gives the points that the seat scores and the turns that it took to know. A `learner` takes the practised player's
    place. Nearly all of the bot's time is spent in this loop, which is why it spells out `playable` and `lowest`.
    """
    me, _, rank, needed, _, (same_count, equal_rank, final_pass, revolutions), _, _ = position
    after, still_in, awaited, skipped, last = _seats(position)
    sizes, reach = [size or _OUT for size in position.sizes], NOT_BELOW if equal_rank else ABOVE
    unplayed, cards_left, rivals = sum(hands), sum(position.sizes), still_in.bit_count() - 1
    consider = learner or practised.practised(position.house)
    seat, (mine, count), turns = me, first, 0
    while True:
        turns += 1
        if count:
            cards = count << mine
            hands[seat] -= cards
            unplayed -= cards
            sizes[seat] -= count
            cards_left -= count
            if not hands[seat]:
                if seat == me:
                    return rivals, turns
                rivals -= 1
                if not rivals:
                    return 0, turns
                still_in ^= 1 << seat
                sizes[seat] = _OUT
            if revolutions and count >= REVOLUTION_FROM:
                hands[:] = map(mirrored, hands)
                unplayed, mine = sum(hands), ACES - mine
            rank, needed, last = mine, count, seat
            awaited = 0 if mine == ACES else still_in & ~(skipped | 1 << seat)
        else:
            awaited &= ~(1 << seat)
            if final_pass:
                skipped |= 1 << seat
        if awaited:
            seat = after[awaited][seat]
        else:
            rank, needed, skipped = CLEAN, 1, 0
            seat = last if hands[last] else after[still_in][last]

        hand = hands[seat]
        fits = (hand + AT_LEAST[needed]) & reach[rank]
        if not fits:
            count = 0
        elif (style := styles[seat]) == PRACTISED:
            size, sizes[seat] = sizes[seat], _OUT
            mine, count = consider(
                hand,
                unplayed - hand,
                fits,
                awaited and needed,
                min(sizes),
                sizes[after[still_in][seat]],
                awaited.bit_count(),
                rivals,
                cards_left - size,
            )
            sizes[seat] = size
            turns += THINKING_COST
        elif same_count and awaited:
            if style != EAGER and needed < MOST_OF_A_RANK:
                fits &= ~(hand + AT_LEAST[needed + 1]) | _TOP_TWO
            mine, count = (fits & -fits).bit_length() - 4, fits and needed
        else:
            mine = (fits & -fits).bit_length() - 4
            count = hand >> mine & 15
            if style != EAGER and mine >= KINGS and awaited and hand != count << mine:
                count = needed


def habit(position: Position, hand: int, others: int) -> Set:
    """What the practised player does here."""
    after, still_in, awaited, _, _ = _seats(position)
    fits = playable(hand, position.rank, position.needed, position.house.equal_rank)
    if not fits:
        return NO_SET
    rivals = [size for seat, size in enumerate(position.sizes) if size and seat != position.turn]
    next_size, needed = position.sizes[after[still_in][position.turn]], awaited and position.needed
    think = practised.practised(position.house)
    return think(hand, others, fits, needed, min(rivals), next_size, position.waiting, len(rivals), sum(rivals))


def leader_after_passes(position: Position) -> int:
    after, still_in, _, _, last = _seats(position)
    return last if position.sizes[last] else after[still_in][last]


@lru_cache(maxsize=8)
def _seats(position: Position) -> tuple[list[list[int]], int, int, int, int]:
    """Who sits after whom; a bit for each seat still in, each awaited and each skipped; and who played last."""
    players = len(position.sizes)
    still_in = [seat for seat in clockwise_after(position.turn - 1, players) if position.sizes[seat]]
    awaited = [seat for seat in still_in if seat not in (*position.skipped, position.last)][: position.waiting]
    last = still_in[position.waiting % len(still_in)] if position.last is None else position.last
    return _seating(players), _bits(still_in), _bits(awaited), _bits(position.skipped), last


@cache
def _seating(players: int) -> list[list[int]]:
    """For any seats as bits, the first of them to the left of each seat."""
    rounds = [clockwise_after(seat, players) for seat in range(players)]
    return [
        [next((seat for seat in turns if seats >> seat & 1), 0) for turns in rounds] for seats in range(1 << players)
    ]


def _bits(seats: Sequence[int]) -> int:
    return sum(1 << seat for seat in seats)
