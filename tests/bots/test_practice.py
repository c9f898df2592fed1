"""The network of the practised player: what it has learnt, and that the fit teaches it."""

from random import Random

import pytest

from bench.bots.fit import Learner
from stammtisch.rules.cards import DECK
from stammtisch.rulesets.king_and_peasant.bots import practice
from stammtisch.rulesets.king_and_peasant.bots.playout import EAGER, PRACTISED, THRIFTY, Position, play_out
from stammtisch.rulesets.king_and_peasant.bots.practised import House
from stammtisch.rulesets.king_and_peasant.bots.tally import ACES, NO_SET, tally


def crowns(style, same_count=False, learner=None, deals=3000):
    """The share of the same deals in which this style is first out, with no search."""
    dice, won = Random(1), 0
    for deal in range(deals):
        cards = dice.sample(DECK, len(DECK))
        # Nobody holds eight aces, so the passes awaited pick who leads.
        start = Position(0, (13,) * 4, ACES, 8, deal % 4 + 1, House(same_count))
        hands = [tally(cards[seat::4]) for seat in range(4)]
        won += play_out(start, NO_SET, hands, [style, EAGER, THRIFTY, EAGER], learner=learner)[0] == 3
    return won / deals


def test_the_practised_player_wins_far_more_than_its_share():
    assert crowns(PRACTISED) > 0.4


def test_the_practised_player_wins_far_more_than_its_share_when_the_count_must_be_the_same():
    assert crowns(PRACTISED, same_count=True) > 0.4


def test_the_fit_learns():
    learner = Learner(False, Random(1))
    untaught = crowns(PRACTISED, learner=learner.think, deals=500)
    for _ in range(200):
        learner.learn_from_a_deal()
    assert crowns(PRACTISED, learner=learner.think, deals=500) > untaught + 0.05


@pytest.mark.parametrize("table", [practice.AT_LEAST, practice.SAME_COUNT], ids=["at_least", "same"])
def test_the_network_has_the_shape_that_the_fit_prints(table):
    def shape(text):
        return [len(line.split()) for line in text.strip().splitlines()]

    assert shape(table) == shape(Learner(False, Random(1)).table())
