"""How the bots duel, and how much a perfect opponent can make of it."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from bench.bots.best_reply import best_reply
from bench.bots.duels import KING, PEASANT, accepted_duel, duellist
from stammtisch.rules.cards import RANK
from stammtisch.rules.moves import Move
from stammtisch.rulesets.king_and_peasant.rules import duel
from tests.bots.tables import CLIMBING, SHUFFLE, choice

STRONG = duellist("strong")


def says(level, seen, **options):
    state = accepted_duel(options, SHUFFLE)
    return choice(level, CLIMBING, replace(state, duel=replace(state.duel, king_card=seen))).type


@pytest.mark.parametrize("level", ["steady", "strong"])
def test_the_peasant_challenges_and_the_king_accepts(level):
    state, _ = duel.offer(replace(CLIMBING.set_up(4, {}), round=1, king=0, peasant=1))
    assert choice(level, CLIMBING, state) == Move("challenge")
    state, _ = CLIMBING.move(state, 1, Move("challenge"), SHUFFLE)
    assert choice(level, CLIMBING, state) == Move("accept")


def test_steady_calls_a_low_card_and_folds_to_a_high_one():
    assert [says("steady", seen) for seen in ("2C", "8C", "9C", "AC")] == ["call", "call", "fold", "fold"]


def test_strong_calls_a_2_always_and_a_3_only_near_the_fold_limit():
    assert [says("strong", seen) for seen in ("2C", "3C", "4C")] == ["call", "call", "fold"]
    assert [says("strong", seen, duel_fold_limit=6) for seen in ("2C", "3C")] == ["call", "fold"]


@pytest.mark.parametrize("fold_limit", [0, 1, 5, 25])
@pytest.mark.parametrize("wins", range(1, 6))
def test_the_best_reply_to_strong_wins_52_percent_at_most(wins, fold_limit):
    seat = (KING, PEASANT)[wins % 2]
    assert 0.5 <= best_reply(STRONG, seat, {"duel_wins": wins, "duel_fold_limit": fold_limit}) <= 0.52


def calls_up_to(rank):
    return lambda view, dice: Move("call" if RANK[view.section.duel.opponent_card] <= rank else "fold")


def test_nothing_is_gained_against_calling_only_a_2():
    assert best_reply(calls_up_to(2), KING, {}) == Fraction(1, 2)


def test_the_best_reply_to_always_calling_matches_a_count_by_hand():
    # With one fold left, call on seeing 2 to 8: of 52 * 51 deals, 16 * 42 more are won than lost, and 7 * 12 tie.
    edge = Fraction(16 * 42, 2) / (52 * 51 - 7 * 12)
    assert best_reply(calls_up_to(14), KING, {"duel_fold_limit": 1}) == Fraction(1, 2) + edge


def test_a_bot_that_throws_dice_has_no_exact_best_reply_here():
    with pytest.raises(ValueError, match="without dice"):
        best_reply(duellist("random"), KING, {})
