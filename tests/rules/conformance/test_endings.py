"""Every game ends: by itself, when it is stopped, or at the last call."""

from random import Random

from stammtisch.rules import RULESETS
from stammtisch.rules.chance import shuffle_with
from tests.rules.conformance.games import games, play_out, steps, viewers

AFTER_A_ROUND = ("seat_opened", "titles_lapsed", "vices_named")


def best_seats(state):
    best = max(state.scores)
    return tuple(seat for seat, score in enumerate(state.scores) if score == best and seat not in state.open_seats)


def points_since_sitting_down(game, seat):
    total = 0
    for step in game:
        # A seat that is left and taken again between two steps has a newcomer.
        total *= seat not in (*step.before.open_seats, *step.before.sitting_out)
        total += sum(result.points[seat] for result in results([step]) if seat < len(result.points))
        total *= seat not in step.after.open_seats
    return total


def results(steps):
    return [event.facts["result"] for step in steps for event in step.events if event.type == "round_ended"]


def test_every_game_ends_and_is_won_by_the_best_sum_of_points(ruleset):
    for game in games(ruleset):
        end = game[-1].after
        assert (end.phase, end.turn) == ("over", None)
        assert [result.round for result in results(game)] == list(range(1, end.round + 1))
        assert end.scores == tuple(points_since_sitting_down(game, seat) for seat in range(end.players))
        assert end.winners == best_seats(end)
        assert not any(step.before.winners for step in game)


def test_a_long_game_with_high_numbers_for_its_options_ends(ruleset):
    rules = RULESETS[ruleset]
    options = {option.name: min(option.maximum, 50) for option in rules.options if option.type == "integer"}
    game = play_out(rules, rules.min_players, options, shuffle_with(bytes(32)), Random(1))
    assert game[-1].after.phase == "over"


def test_the_turn_never_rests_on_a_seat_without_cards(ruleset):
    assert all(step.after.hands[step.after.turn] for step in steps(ruleset) if step.after.phase == "play")


def test_the_last_round_stays_in_view_until_the_next_one_ends(ruleset):
    for step in steps(ruleset):
        assert [step.after.last_round] == (results([step]) or [step.before.last_round])


def test_a_game_stopped_in_any_phase_is_won_by_the_best_score_so_far_or_with_no_round_finished_by_nobody(ruleset):
    for step in steps(ruleset, one_in=20):
        rules, state = step.rules, step.before
        stopped = rules.stop(state)
        assert (stopped.scores, stopped.last_round, stopped.round) == (state.scores, state.last_round, state.round)
        assert stopped.winners == (best_seats(state) if state.last_round else ())
        assert rules.stop(stopped) == stopped
        for viewer in viewers(state):
            view = rules.view(stopped, viewer)
            assert (view.phase, view.turn, view.hand, view.table, view.legal_moves) == ("over", None, (), (), ())


def test_stopping_a_finished_game_changes_nothing(ruleset):
    for game in games(ruleset):
        assert game[-1].rules.stop(game[-1].after) == game[-1].after


def test_the_last_call_ends_the_game_with_the_round_and_changes_no_other_move(ruleset):
    for step in steps(ruleset, one_in=10):
        state, events = step.again(step.before, last_call=True)
        if results([step]):
            assert (state.phase, state.round, state.scores) == ("over", step.before.round, step.after.scores)
            assert state.winners == best_seats(state)
            assert [event.type for event in events if event.type not in AFTER_A_ROUND][-1] == "round_ended"
            assert events == step.events[: len(events)]
        else:
            assert (state, events) == (step.after, step.events)
