"""A bot that sheds what it can, and keeps its jacks and jokers for when nothing else fits."""

from collections import Counter
from random import Random

from stammtisch.bots import Bots
from stammtisch.rules import JOKER, Move, View

from . import POINTS, Section, rank

WILD = ("J", JOKER)


def steady(view: View[Section], dice: Random) -> Move:
    suits = Counter(card[-1] for card in view.hand if rank(card) not in WILD)

    def worth(move: Move) -> tuple[bool, int, int, float]:
        [card] = move.cards
        return rank(card) not in WILD, suits[move.args.get("suit", card[-1])], POINTS[rank(card)], dice.random()

    return max((move for move in view.legal_moves if move.cards), key=worth, default=view.legal_moves[-1])


BOTS = Bots(steady=steady)
