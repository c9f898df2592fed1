"""Two players left. Every card was dealt, so each knows the other's hand and the ending can be solved."""

from collections.abc import Iterator
from functools import cache
from math import prod

from ..rules.ranking import REVOLUTION_FROM
from .playout import Position, leader_after_passes
from .tally import ACES, CLEAN, NO_SET, SHIFTS, Set, lowest, mirrored, playable

# The most pairs of hands that an ending may shrink to, which bounds the search. Eight single cards each make 65,536.
LARGEST_ENDING = 65_536


def small_enough(hand: int, other: int) -> bool:
    return prod((cards >> rank & 15) + 1 for cards in (hand, other) for rank in SHIFTS) <= LARGEST_ENDING


def winning_move(position: Position, hand: int, other: int) -> Set | None:
    """A move that gets the hand on turn out first whatever the other does, if there is one."""
    same_count, equal_rank, final_pass, revolutions = position.house

    def plays(hand: int, rank: int, needed: int) -> Iterator[Set]:
        ranks = playable(hand, rank, needed, equal_rank)
        while ranks:
            mine = lowest(ranks)
            ranks &= ranks - 1
            for count in range(needed if same_count and rank != CLEAN else hand >> mine & 15, needed - 1, -1):
                yield mine, count

    def winning_play(hand: int, other: int, rank: int, needed: int, other_is_skipped: bool = False) -> Set | None:
        for play in plays(hand, rank, needed):
            mine, count = play
            left, theirs = hand - (count << mine), other
            if not left:
                return play
            if revolutions and count >= REVOLUTION_FROM:
                left, theirs, mine = mirrored(left), mirrored(other), ACES - mine
            if (
                wins(left, theirs, CLEAN, 1)
                if mine == ACES or other_is_skipped
                else not wins(theirs, left, mine, count)
            ):
                return play
        return None

    @cache
    def wins(hand: int, other: int, rank: int, needed: int) -> bool:
        return bool(winning_play(hand, other, rank, needed)) or (rank != CLEAN and not wins(other, hand, CLEAN, 1))

    # Only now can the last play be a third player's last, which both may have to answer and either may lead after.
    rank, needed = position.rank, position.needed
    if play := winning_play(hand, other, rank, needed, any(position.sizes[seat] for seat in position.skipped)):
        return play
    if rank == CLEAN or (position.waiting > 1 and winning_play(other, hand, rank, needed, final_pass)):
        return None
    leads = leader_after_passes(position) == position.turn
    return NO_SET if (wins(hand, other, CLEAN, 1) if leads else not wins(other, hand, CLEAN, 1)) else None
