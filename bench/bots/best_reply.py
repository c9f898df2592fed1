"""The most that anyone can win against a bot in the duel, worked out exactly.

The bot is asked what it does in every position, so it must duel by the score, the folds left and the rank that it
sees, with no dice and no memory. The King speaks only after a call, so a hand is as if both spoke at once.
"""

from fractions import Fraction
from functools import cache
from random import Random

from msgspec.structs import replace

from bench.bots.duels import accepted_duel
from stammtisch.bots import Bot
from stammtisch.rules import RULESETS
from stammtisch.rules.cards import DECK, RANK, SUITS
from stammtisch.rules.chance import shuffle_with
from stammtisch.rules.options import OptionValues
from stammtisch.rulesets.king_and_peasant.rules.state import DuelHand

ONE_OF_EACH_RANK = DECK[:: len(SUITS)]
PAIRS = len(DECK) * (len(DECK) - 1)


def best_reply(bot: Bot, seat: int, options: OptionValues) -> Fraction:
    """The share of duels won by the best possible opponent of the bot in `seat`, KING or PEASANT."""
    rules = RULESETS["king_and_peasant"]
    start = accepted_duel(options, shuffle_with(b"best reply"))
    needed, fold_limit = start.options.duel_wins, start.options.duel_fold_limit

    def calls(card: str, won: int, lost: int, folds: int) -> bool:
        assert start.duel is not None
        hands = tuple(DuelHand(card, card, "won", winner=winner) for winner in [1 - seat] * won + [seat] * lost)
        duel = replace(start.duel, hands=hands, folds_left=folds, king_card=card, peasant_card=card)
        dice = Random(0)
        move = bot(rules.view(replace(start, turn=seat, duel=duel), seat), dice)
        if dice.getstate() != Random(0).getstate():
            raise ValueError("The best reply is exact only for a bot that duels without dice.")
        return move.type == "call"

    @cache
    def value(won: int, lost: int, folds: int) -> Fraction:
        """The opponent's chance, having won and lost so many hands."""
        if needed in (won, lost):
            return Fraction(won == needed)
        win, loss = value(won + 1, lost, fold_limit), value(won, lost + 1, fold_limit)
        if not folds:
            return (win + loss) / 2
        fold = value(won, lost, folds - 1)
        called = [RANK[card] for card in ONE_OF_EACH_RANK if calls(card, won, lost, folds)]

        # For each rank that the opponent may see: what calling gains over folding, ties aside, and the chance of a tie.
        calling = []
        for seen in (RANK[card] for card in ONE_OF_EACH_RANK):
            gain = sum((win if own > seen else loss) - fold for own in called if own != seen)
            tie = Fraction(len(SUITS) * (len(SUITS) - 1) * (seen in called), PAIRS)
            calling.append((gain * Fraction(len(SUITS) ** 2, PAIRS), tie))

        # A tie leads back to this position. Improve the reply against its own value until it no longer changes.
        edge = Fraction(0)
        while True:
            chosen = [(gain, tie) for gain, tie in calling if gain + tie * edge > 0]
            better = Fraction(sum(gain for gain, _ in chosen)) / (1 - sum(tie for _, tie in chosen))
            if better == edge:
                return fold + edge
            edge = better

    return value(0, 0, fold_limit)
