"""Karnöffel by trial: guess the hidden cards many times, and play the card that wins the round most often."""

from collections.abc import Sequence
from random import Random

from stammtisch.bots.trials import best_by_trial
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

from ..rules.state import KarnoeffelSection
from ..rules.tricks import team_of
from .guessing import Guesser, retrace
from .pack import NUMBER
from .playout import play_out, solve
from .steady import play_steady
from .styles import SHREWD

# In cards played or guessed.
WORK = 55_000
# The last two tricks are solved.
SOLVED_FROM = 2
# A win with open cards counts for less than one by habit, since real players cannot see the cards.
SOLVED_WEIGHT = 0.5


def play_strong(view: View[KarnoeffelSection], dice: Random, work: int = WORK) -> Move:
    history, position = retrace(view)
    if position.winning_team is not None:
        return play_steady(view, dice)
    me, guesser = position.turn, Guesser(view, history)
    number = NUMBER[view.section.trump]
    moves = {number[move.cards[0]]: move for move in view.legal_moves}
    after = {card: position.after(card) for card in moves}
    endgame = len(view.hand) <= SOLVED_FROM
    cost = sum(view.card_counts) * (4 if endgame else 1)

    def trial(cards: Sequence[int]) -> tuple[list[float], int]:
        hands, styles = guesser.guess(dice)
        styles[me] = styles[me ^ 2] = SHREWD
        scores = []
        for card in cards:
            left = [hand.copy() for hand in hands]
            left[me].remove(card)
            score = SOLVED_WEIGHT * (solve(after[card], left) == team_of(me)) if endgame else 0
            scores.append(score + (play_out(after[card], left, styles) == team_of(me)))
        return scores, cost * (len(cards) + 1)

    return moves[best_by_trial(sorted(moves, key=position.order(SHREWD)), trial, work)]
