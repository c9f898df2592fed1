"""Every listed move is accepted, and no other."""

from dataclasses import replace
from random import Random

from stammtisch.rules.moves import Move
from tests.rules.conformance.attempts import EVERY_MOVE, attempts, refusal
from tests.rules.conformance.games import games, steps, viewers
from tests.rules.conformance.oracles import ORACLES, hand_order


def test_a_move_is_accepted_if_the_rules_allow_it_and_else_raises_illegal_move(ruleset):
    oracle, dice = ORACLES[ruleset], Random(1)
    for step in steps(ruleset, one_in=5):
        if step.move:
            state = step.before
            for move in attempts(state.hands[state.turn], dice):
                allowed = "joker" not in move.cards and oracle.allows(state, move)
                assert (refusal(step, state, state.turn, move) is None) == allowed, (move, state)


def test_the_list_holds_each_kind_of_allowed_move_once_and_all_are_accepted(ruleset):
    oracle, dice = ORACLES[ruleset], Random(2)
    for step in steps(ruleset, one_in=6):
        if step.move:
            state = step.before
            listed = step.rules.view(state, state.turn).legal_moves
            tried = attempts(state.hands[state.turn], dice)
            kinds = {oracle.kind(move) for move in tried if "joker" not in move.cards and oracle.allows(state, move)}
            assert set(map(oracle.kind, listed)) == kinds, state
            assert len(listed) == len(kinds), state
            assert [refusal(step, state, state.turn, move) for move in listed] == [None] * len(listed), state


def test_off_turn_nothing_is_listed_and_nothing_is_accepted(ruleset):
    for step in steps(ruleset, one_in=20):
        state = step.before
        for seat in viewers(state):
            if step.move and seat != state.turn:
                assert step.rules.legal_moves(state, seat) == ()
                for move in (step.move, Move("pass")) if seat is not None else ():
                    assert refusal(step, state, seat, move)[0] == "not_your_turn"


def test_no_move_is_accepted_before_the_deal_or_after_the_end(ruleset):
    for game in games(ruleset):
        for state in (game[0].before, game[-1].after):
            for seat in range(state.players):
                assert game[0].rules.legal_moves(state, seat) == ()
                assert {refusal(game[0], state, seat, Move(word))[0] for word in EVERY_MOVE} == {"game_not_in_play"}


def test_a_move_is_reported_first_with_its_cards_in_order_however_they_were_listed(ruleset):
    for step in steps(ruleset, one_in=5):
        if step.move:
            seat, event = step.before.turn, step.events[0]
            assert (event.type, event.seat) == (step.rules.moves[step.move.type].type, seat)
            cards = event.secrets[seat]["cards"] if event.secrets else event.cards
            assert list(cards) == sorted(step.move.cards, key=hand_order(step.rules.options_in_force(step.before)))
            backwards = Move(step.move.type, step.move.cards[::-1])
            assert replace(step, move=backwards).again(step.before) == (step.after, step.events)
