"""Reshuffling what a seat or a spectator cannot see changes nothing that they are told."""

from dataclasses import replace
from random import Random

from tests.rules.conformance.attempts import attempts, refusal
from tests.rules.conformance.games import steps, viewers
from tests.rules.conformance.oracles import ORACLES
from tests.rules.conformance.twins import twin_shuffle, twin_state


def told(events, viewer):
    return [(event.type, event.seat, event.cards, event.facts, event.secrets.get(viewer)) for event in events]


def shown(rules, state, viewer):
    return rules.view(state, viewer), state.winners


def some_viewers(step, dice):
    """A spectator, the seats on turn, the seats that hold a secret of their own, and one more."""
    special = {None, step.before.turn, step.after.turn, dice.randrange(step.before.players)}
    special.update(*(event.secrets for event in step.events if len(event.secrets) < step.before.players))
    return [viewer for viewer in viewers(step.before) if viewer in special]


def test_hidden_cards_do_not_show_in_a_view_even_once_the_game_is_stopped(ruleset):
    dice, differed = Random(1), []
    for step in steps(ruleset, one_in=20):
        rules, state = step.rules, step.before
        for viewer in viewers(state):
            twin = twin_state(step, viewer, dice)
            differed.append(twin != state)
            assert shown(rules, twin, viewer) == shown(rules, state, viewer)
            assert shown(rules, rules.stop(twin), viewer) == shown(rules, rules.stop(state), viewer)
    assert sum(differed) > len(differed) / 2, "Twins that equal the game prove nothing."


def test_hidden_cards_do_not_show_in_the_events_of_a_move_or_a_deal_or_in_the_view_after_it(ruleset):
    dice, differed = Random(2), []
    for step in steps(ruleset, one_in=15):
        for viewer in some_viewers(step, dice):
            twin = twin_state(step, viewer, dice, step.move)
            move = step.move and ORACLES[ruleset].other_gift(twin, viewer, step.move, dice)
            after, events = replace(step, move=move).again(twin, twin_shuffle(step, viewer, dice))
            differed.append(after != step.after)
            assert told(events, viewer) == told(step.events, viewer)
            assert shown(step.rules, after, viewer) == shown(step.rules, step.after, viewer)
    assert sum(differed) > len(differed) / 2, "Twins that equal the game prove nothing."


def test_hidden_cards_do_not_show_in_a_refusal(ruleset):
    dice = Random(3)
    for step in steps(ruleset, one_in=50):
        state = step.before
        if step.move:
            for seat in (state.turn, (state.turn + 1) % state.players):
                twin = twin_state(step, seat, dice)
                for move in attempts(state.hands[seat], dice):
                    assert refusal(step, twin, seat, move) == refusal(step, state, seat, move)
