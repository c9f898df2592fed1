"""The bots in Karnöffel: named positions, and the strong bot's guesses and playouts held against the real rules."""

from random import Random

import pytest

from stammtisch.rulesets.karnoeffel.bots.guessing import Guesser, retrace
from stammtisch.rulesets.karnoeffel.bots.pack import NUMBER
from stammtisch.rulesets.karnoeffel.bots.playout import play_out, solve
from stammtisch.rulesets.karnoeffel.bots.styles import STYLES
from stammtisch.rulesets.karnoeffel.rules.tricks import team_of
from tests.bots.tables import KARNOEFFEL, SHUFFLE, choice, karnoeffel, play, positions

# Hearts are trump, by the 2 that seat 3 shows.
HANDS = ("9S KS 8D 4C 3S", "10C JH 5H 3D QS", "8S 6H JS 2C 9D", "2H 4H 10S 5D 6C")
GAME = list(positions(KARNOEFFEL, 4, {"rounds_to_win": 8}, 4))


def test_steady_leads_a_king_and_keeps_its_trumps():
    assert choice("steady", KARNOEFFEL, karnoeffel("9S KS JH 4C 3S", "10C 9H 5H 3D QS", *HANDS[2:])) == play("KS")


def test_steady_takes_a_trick_as_cheaply_as_it_can():
    assert choice("steady", KARNOEFFEL, karnoeffel(*HANDS, played="9S")) == play("QS")


def test_steady_does_not_overtake_its_partner():
    assert choice("steady", KARNOEFFEL, karnoeffel(*HANDS, played="9S 3D")) == play("2C")


def test_steady_throws_its_weakest_card_on_a_lost_trick():
    assert choice("steady", KARNOEFFEL, karnoeffel(*HANDS, played="KS JH")) == play("2C")


@pytest.mark.parametrize(("allowed", "lead"), [(True, "7H"), (False, "KS")])
def test_steady_leads_the_devil_where_the_table_allows_it(allowed, lead):
    state = karnoeffel("9S KS 7H 4C 3S", *HANDS[1:], devil_first_lead=allowed)
    assert choice("steady", KARNOEFFEL, state) == play(lead)


def test_strong_wastes_no_trump_on_a_trick_that_its_partner_has_won():
    assert choice("strong", KARNOEFFEL, karnoeffel(*HANDS, played="9S QS 2C")) not in (play("2H"), play("4H"))


def test_strong_takes_the_last_place_in_a_trick_with_a_plain_card():
    assert choice("strong", KARNOEFFEL, karnoeffel(*HANDS, played="9S 3D 2C")) == play("10S")


def test_strong_overtakes_a_partner_whom_a_face_up_card_would_beat():
    # Seat 3 shows the 10 of spades, which would take the 9 cheaply. The king makes it spend a trump or lose.
    state = karnoeffel("9S 4C 3S 8D 2D", "9C 8C 7D 3D 5C", "2H KS 3C 2S 4D", "10S 4S 5S 5D 6D", played="9S 3D")
    assert choice("strong", KARNOEFFEL, state) == play("KS")


def numbered(state, cards):
    return [NUMBER[state.trump][card] for card in cards]


def position_of(state):
    return retrace(KARNOEFFEL.view(state, state.turn))[1]


def after(state, move):
    return KARNOEFFEL.move(state, state.turn, move, SHUFFLE, last_call=True)[0]


def test_the_round_is_retraced_from_the_cards_played():
    for state in GAME:
        position = position_of(state)
        assert (position.turn, position.tricks, position.place) == (state.turn, state.tricks, len(state.table))


def test_a_guess_keeps_the_own_hand_and_the_face_up_cards_and_repeats_no_card():
    for state in GAME:
        view = KARNOEFFEL.view(state, state.turn)
        hands, _ = Guesser(view, retrace(view)[0]).guess(Random(1))
        whole = [hand + numbered(state, played) for hand, played in zip(hands, state.played, strict=True)]
        assert [len(hand) for hand in whole] == [5] * 4
        assert len(set().union(*whole)) == 20
        assert hands[state.turn] == numbered(state, view.hand)
        assert all(shown in hand for shown, hand in zip(numbered(state, state.face_up), whole, strict=True))


def test_a_player_who_let_a_trick_go_is_seldom_guessed_to_hold_a_card_that_takes_it():
    state = karnoeffel(*HANDS, played="9S 3D")
    view, dice, (queen,) = KARNOEFFEL.view(state, 2), Random(1), numbered(state, ["QS"])
    guesser = Guesser(view, retrace(view)[0])
    guesses = [guesser.guess(dice)[0] for _ in range(2000)]
    assert 0 < sum(queen in hands[1] for hands in guesses) < sum(queen in hands[3] for hands in guesses) / 4


def test_a_playout_ends_as_the_real_rules_do():
    dice = Random(1)
    for state in GAME:
        styles = dice.choices(STYLES, k=4)
        winner = play_out(position_of(state), [numbered(state, hand) for hand in state.hands], styles)
        while state.turn is not None:
            order, number = position_of(state).order(styles[state.turn]), NUMBER[state.trump]
            state = after(state, play(min(state.hands[state.turn], key=lambda card: order(number[card]))))
        assert winner == state.last_round.team


def test_the_last_two_tricks_are_solved_as_a_search_of_the_real_rules_solves_them():
    def winner(state):
        if state.turn is None:
            return state.last_round.team
        team = team_of(state.turn)
        wins = any(winner(after(state, move)) == team for move in KARNOEFFEL.legal_moves(state, state.turn))
        return team if wins else 1 - team

    for state in GAME:
        if sum(state.tricks) >= 3:
            assert solve(position_of(state), [numbered(state, hand) for hand in state.hands]) == winner(state)
