"""King and Peasant by trial: guess the hidden cards many times, and make the move that finishes best."""

from collections.abc import Collection, Sequence
from random import Random

from stammtisch.bots.trials import best_by_trial
from stammtisch.rules.cards import DECK
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

from ..rules import KingAndPeasantSection
from ..rules.ranking import ranking_in_view
from .duel import duel_move
from .endgame import small_enough, winning_move
from .giving import gift
from .guessing import Guesser
from .playout import EAGER, PRACTISED, THRIFTY, habit, play_out, position_in
from .tally import NO_SET, Set, shifts_under, tally

# In turns played out, or their worth in other steps.
WORK = 100_000
SWAP_COST = 2
SET_UP_COST = 10

# The styles that the others are imagined to have, drawn afresh for each guess.
COMPANY = (EAGER,) * 5 + (THRIFTY,) * 5 + (PRACTISED,)
# The crown is worth more than its points: it brings the exchange. The points run from 0 to 1.
CROWN = 1.0
# A few hundred trials are noisy, so a move has to do this much better than the practised player's habit.
HABIT = 0.04
# Work goes to few moves: this many of the lowest sets, and this many of the highest broken up.
LOWEST_TRIED = 4
HIGHEST_SPLIT = 3


def play_strong(view: View[KingAndPeasantSection], dice: Random, work: int = WORK) -> Move:
    if view.phase != "play":
        return gift(view) if view.phase == "exchange" else duel_move(view)
    shift = shifts_under(ranking_in_view(view.options, view.section.rank_order))
    moves = {(shift[move.cards[0]], len(move.cards)) if move.cards else NO_SET: move for move in view.legal_moves}
    position, hand = position_in(view), tally(view.hand, shift)
    if len(moves) == 1:
        return view.legal_moves[0]
    if (way_out := (shift[view.hand[0]], len(view.hand))) in moves:
        return moves[way_out]
    others = tally(DECK) * int(view.options["decks"]) - tally(sum(view.played, ()), shift) - hand
    rivals = [size for seat, size in enumerate(view.card_counts) if size and seat != view.you]
    if len(rivals) == 1 and small_enough(hand, others) and (winner := winning_move(position, hand, others)):
        return moves[winner]

    usual = habit(position, hand, others)
    guesser = Guesser(view, dice)
    players = sum(map(bool, view.card_counts)) + len(view.section.out)

    def trial(sets: Sequence[Set]) -> tuple[list[float], int]:
        hands, styles = guesser.guess(), dice.choices(COMPANY, k=len(view.card_counts))
        styles[position.turn] = PRACTISED
        scores, cost = [], SWAP_COST * guesser.swaps_a_guess
        for first in sets:
            points, turns = play_out(position, first, hands.copy(), styles)
            scores.append(worth(points, players) + HABIT * (first == usual))
            cost += turns + SET_UP_COST
        return scores, cost

    return moves[best_by_trial(_worth_trying(moves, usual, position.needed, hand), trial, work)]


def worth(points: int, players: int) -> float:
    return points / (players - 1) + CROWN * (points == players - 1)


def _worth_trying(legal: Collection[Set], usual: Set, needed: int, hand: int) -> list[Set]:
    """The habit, the most of the lowest ranks and of the highest, the least that will do of the highest, and a pass."""
    most = list(dict(sorted(choice for choice in legal if choice != NO_SET)).items())
    whole = [(rank, count) for rank, count in most if count == hand >> rank & 15]
    splits = [(rank, needed) for rank, _ in most[-HIGHEST_SPLIT:]]
    choices = (usual, *most[:LOWEST_TRIED], *whole[:2], *most[-1:], *splits, NO_SET)
    return [choice for choice in dict.fromkeys(choices) if choice in legal]
