"""What holds for every bot in every game."""

from functools import partial
from random import Random
from unittest import mock

import pytest

from stammtisch.bots import LEVELS, bots_of, choose
from stammtisch.rules import RULESETS
from stammtisch.rulesets.king_and_peasant.bots import strong
from tests.bots.tables import CLIMBING, KARNOEFFEL, SHUFFLE, choice, climbing, positions
from tests.rules.conformance.games import steps

HOUSE_RULES = (
    {"decks": 1, "exchange": 3, "duel_wins": 5, "duel_fold_limit": 0},
    {"decks": 2, "opening": "any_twos", "duel_fold_limit": 25},
)


@pytest.fixture
def hasty(monkeypatch):
    """Cuts the strong bots' work, so that whole games are quick."""
    for bots in map(bots_of, RULESETS):
        monkeypatch.setattr(bots, "strong", partial(bots.strong, work=40))


def assert_all_levels_move_legally(rules, state):
    for level in LEVELS:
        assert choice(level, rules, state) in rules.legal_moves(state, state.turn)


@pytest.mark.parametrize("options", HOUSE_RULES)
@pytest.mark.parametrize("players", range(3, 13))
def test_every_level_moves_legally_at_every_table_and_in_every_phase(hasty, players, options):
    phases = set()
    for turn, state in enumerate(positions(CLIMBING, players, options | {"rounds": 2}, players, ("steady",))):
        phases.add(state.phase)
        if turn % 3 == 0 or state.phase != "play" or not any(state.played):
            assert_all_levels_move_legally(CLIMBING, state)
    assert phases == {"play", "duel_offer", "duel_answer", "duel"}


def test_every_level_moves_legally_beside_open_seats_and_newcomers(hasty):
    states = [step.before for step in steps(CLIMBING.id, one_in=10) if step.move]
    states = [state for state in states if state.open_seats or state.sitting_out]
    assert len(states) > 200
    for state in states:
        assert_all_levels_move_legally(CLIMBING, state)


def test_an_open_seat_at_the_end_does_not_change_what_strong_plays_for():
    state = climbing("3C 3D 7C KC AC", "4C 8C 8D QC", "5C 5D 9C 9D JC")
    wider = CLIMBING.get_up(CLIMBING.sit_down(state, 3), 3, SHUFFLE)[0]
    with mock.patch.object(strong, "worth", wraps=strong.worth) as worth:
        choice("strong", CLIMBING, wider)
    assert {call.args[1] for call in worth.call_args_list} == {3}


@pytest.mark.parametrize("devil_first_lead", [True, False])
def test_every_level_moves_legally_in_karnoeffel(hasty, devil_first_lead):
    for state in positions(KARNOEFFEL, 4, {"rounds_to_win": 8, "devil_first_lead": devil_first_lead}, 1):
        assert_all_levels_move_legally(KARNOEFFEL, state)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [CLIMBING, KARNOEFFEL], ids=lambda rules: rules.id)
def test_the_same_dice_give_the_same_move_and_the_same_work(rules, level):
    for state in list(positions(rules, 4, {}, 2))[:3]:
        view, first, second = rules.view(state, state.turn), Random(5), Random(5)
        assert choose(level, rules.id, view, first) == choose(level, rules.id, view, second)
        assert first.getstate() == second.getstate()


def test_a_forced_move_is_not_searched():
    view, dice = CLIMBING.view(climbing("3C 4C", "5C 6C", "7C", table="KC"), 0), Random(1)
    assert choose("strong", CLIMBING.id, view, dice).type == "pass"
    assert dice.getstate() == Random(1).getstate()


def test_a_ruleset_without_bots_has_only_the_random_one():
    view = CLIMBING.view(climbing("3C 4C 9D", "5C", "7C"), 0)
    assert {choose("random", "skat", view, Random(seed)) for seed in range(30)} == set(view.legal_moves)
    with pytest.raises(ValueError, match=r"skat has no bot called 'strong'\. It has: random\."):
        choose("strong", "skat", view, Random(1))


def test_an_unknown_level_or_a_seat_off_turn_is_refused():
    state = climbing("3C 4C", "5C", "7C")
    with pytest.raises(ValueError, match="No bot is called 'perfect'"):
        choice("perfect", CLIMBING, state)
    with pytest.raises(ValueError, match="not on turn"):
        choose("steady", CLIMBING.id, CLIMBING.view(state, 1), Random(1))
