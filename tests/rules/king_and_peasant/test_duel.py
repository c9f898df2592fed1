"""The duel. Seat 0 is King and seat 2 Peasant, and a hand is written with the Peasant's card first."""

import pytest

from stammtisch.rulesets.king_and_peasant.rules.state import DuelHand
from tests.rules.king_and_peasant.positions import duel, duel_offered, round_ending

BOTH_CALL = ("2: call", "0: call")
PEASANT_HIGHER, KING_HIGHER, EQUAL = "KH 4C", "5D AS", "9S 9C"


def titles(position):
    return position.section.king, position.section.peasant


def test_between_rounds_and_before_the_deal_the_peasant_may_challenge_or_waive():
    position = duel_offered()
    view = position.view()
    assert (view.phase, view.round, view.card_counts) == ("duel_offer", 1, (0, 0, 0))
    assert (position.turn, position.legal) == (2, ["challenge", "waive"])


def test_there_is_no_duel_after_the_last_round():
    position = round_ending(rounds=1).then("1: 9C")
    assert (position.view().phase, position.section.duel) == ("over", None)


def test_with_duels_off_the_next_round_is_dealt_at_once_with_the_exchange():
    position = round_ending(duels=False).then("1: 9C")
    assert position.happened == ["played", "went_out", "round_ended", "dealt", "exchanged"]
    assert (position.view().round, position.section.duel) == (2, None)


def test_after_a_waiver_the_titles_stand_and_the_cards_are_dealt():
    position = duel_offered().then("2: waive")
    assert position.happened == ["waived", "duel_ended", "dealt", "exchanged"]
    assert (titles(position), position.section.duel.outcome) == ((0, 2), "waived")


def test_a_challenged_king_may_accept_or_decline():
    position = duel_offered().then("2: challenge")
    assert (position.view().phase, position.turn, position.legal) == ("duel_answer", 0, ["accept", "decline"])


def test_when_the_king_declines_both_titles_lapse_and_there_is_no_exchange():
    position = duel_offered().then("2: challenge", "0: decline")
    assert position.happened == ["declined", "duel_ended", "dealt"]
    assert (titles(position), position.section.duel.outcome) == ((None, None), "declined")
    assert position.view().scores == (2, 1, 0)


def test_each_duellist_sees_only_the_others_card_and_nobody_else_sees_either():
    position = duel("KH 4C")
    assert [position.view(seat).section.duel.opponent_card for seat in (0, 2, 1, None)] == ["KH", "4C", None, None]
    assert position.event("duel_hand_dealt").secrets == {0: {"opponent_card": "KH"}, 2: {"opponent_card": "4C"}}
    assert position.section.duel.hands == ()


@pytest.mark.parametrize(
    ("moves", "hand"),
    [
        (["2: fold"], DuelHand("4C", "KH", "folded", folded_by=2)),
        (["2: call", "0: fold"], DuelHand("4C", "KH", "folded", folded_by=0)),
        (BOTH_CALL, DuelHand("4C", "KH", "won", winner=2)),
    ],
)
def test_both_cards_are_shown_to_all_when_the_hand_ends(moves, hand):
    position = duel("KH 4C").then(*moves)
    assert position.section.duel.hands == (hand,)
    assert position.event("duel_hand_ended").facts["duel_hand"] == hand


def test_each_hand_comes_from_a_fresh_deck_of_52_even_in_a_game_with_two():
    assert duel("KH 4C", "KH 4C", decks=2).then("2: fold").view(0).section.duel.opponent_card == "KH"
    # An unstacked deck is in order, so that of two decks both would get a 2 of clubs.
    assert duel(decks=2).then("2: fold").section.duel.hands == (DuelHand("2D", "2C", "folded", folded_by=2),)


def test_the_peasant_speaks_first_in_every_hand():
    position = duel(KING_HIGHER, PEASANT_HIGHER, EQUAL, duel_wins=3)
    assert (position.view().phase, position.turn, position.legal) == ("duel", 2, ["call", "fold"])
    assert position.refusal("0: call") == "not_your_turn"
    assert [position.then(*BOTH_CALL * hands).turn for hands in (1, 2, 3)] == [2, 2, 2]


def test_the_king_speaks_only_after_a_call():
    assert (duel().then("2: call").turn, duel().then("2: fold").turn) == (0, 2)


@pytest.mark.parametrize("moves", [["2: fold"], ["2: call", "0: fold"]])
def test_if_either_folds_both_take_a_sip_and_new_cards_are_drawn(moves):
    position = duel("KH 4C", "7D 8D").then(*moves)
    assert (position.section.sips, position.section.shots) == ((1, 0, 1), (0, 0, 0))
    assert position.view(2).section.duel.opponent_card == "8D"


@pytest.mark.parametrize(("hand", "shots"), [("AC KS", (1, 0, 0)), ("2S 3C", (0, 0, 1)), ("9S 10C", (0, 0, 1))])
def test_if_both_call_the_higher_rank_wins_and_the_loser_takes_a_shot(hand, shots):
    section = duel(hand).then(*BOTH_CALL).section
    assert (section.sips, section.shots) == ((0, 0, 0), shots)


def test_equal_ranks_mean_new_cards_and_no_drink():
    position = duel("9S 9C", "7D 8D").then(*BOTH_CALL)
    assert (position.section.sips, position.section.shots) == ((0, 0, 0), (0, 0, 0))
    assert position.section.duel.hands == (DuelHand("9C", "9S", "tied"),)
    assert position.view(2).section.duel.opponent_card == "8D"


def test_at_the_fold_limit_neither_may_fold():
    position = duel(duel_fold_limit=2).then("2: fold", "2: call", "0: fold")
    assert (position.section.duel.folds_left, position.legal) == (0, ["call"])
    assert position.refusal("2: fold") == "fold_limit_reached"
    assert position.then("2: call").refusal("0: fold") == "fold_limit_reached"


def test_with_a_fold_limit_of_0_nobody_ever_folds():
    position = duel(KING_HIGHER, duel_fold_limit=0, duel_wins=2)
    assert position.legal == position.then(*BOTH_CALL).legal == ["call"]


def test_a_won_hand_starts_the_count_of_folds_again():
    position = duel(EQUAL, EQUAL, KING_HIGHER, duel_fold_limit=2, duel_wins=2).then("2: fold", "2: fold", *BOTH_CALL)
    assert (position.section.duel.folds_left, position.legal) == (2, ["call", "fold"])


def test_a_tie_leaves_the_count_of_folds_as_it_is():
    position = duel(EQUAL, EQUAL, EQUAL, EQUAL, duel_fold_limit=2).then("2: fold", *BOTH_CALL)
    assert position.section.duel.folds_left == 1
    assert position.then("2: fold", *BOTH_CALL).refusal("2: fold") == "fold_limit_reached"


def test_the_series_ends_when_one_has_won_duel_wins_hands():
    position = duel(PEASANT_HIGHER, KING_HIGHER, PEASANT_HIGHER, duel_wins=2).then(*BOTH_CALL * 2)
    seen = position.section.duel
    assert (seen.king_wins, seen.peasant_wins, seen.wins_needed, seen.outcome) == (1, 1, 2, None)
    position = position.then(*BOTH_CALL)
    assert (position.section.duel.outcome, position.section.shots) == ("peasant_won", (2, 0, 1))


def test_a_peasant_who_wins_swaps_titles_with_the_king_before_the_exchange_but_not_points():
    position = duel(PEASANT_HIGHER).then(*BOTH_CALL)
    assert position.happened == ["called", "duel_hand_ended", "duel_ended", "dealt", "exchanged"]
    assert (titles(position), position.view().scores) == ((2, 0), (2, 1, 0))
    assert position.event("exchanged").facts == {"king": 2, "peasant": 0, "count": 2}


def test_a_king_who_wins_keeps_the_title():
    position = duel(KING_HIGHER).then(*BOTH_CALL)
    assert (titles(position), position.section.duel.outcome) == ((0, 2), "king_won")
    assert position.happened[-2:] == ["dealt", "exchanged"]


def test_a_finished_duel_stays_in_view_with_the_round_and_the_titles_that_it_was_fought_over():
    position = duel(PEASANT_HIGHER).then(*BOTH_CALL)
    seen = position.view(0).section.duel
    assert (position.view().round, seen.round, seen.king, seen.peasant) == (2, 1, 0, 2)
    assert (seen.turn, seen.opponent_card) == (None, None)


def test_drinks_add_up_over_the_game():
    section = duel(EQUAL, KING_HIGHER).having(sips=(3, 2, 1), shots=(1, 1, 1)).then("2: fold", *BOTH_CALL).section
    assert (section.sips, section.shots) == ((4, 2, 2), (1, 1, 2))


def test_each_step_of_the_duel_takes_only_its_own_two_moves():
    offered = duel_offered()
    assert {offered.refusal(f"2: {move}") for move in ("accept", "call", "pass", "3C")} == {"wrong_phase"}
    assert offered.then("2: challenge").refusal("0: fold") == "wrong_phase"
    assert duel().refusal("2: waive") == "wrong_phase"


def test_a_game_stopped_during_a_hand_leaves_the_duel_unfinished_and_its_cards_unseen():
    position = duel("KH 4C").stop()
    for seat in (0, 1, 2, None):
        seen = position.view(seat).section.duel
        assert (seen.outcome, seen.hands, seen.opponent_card) == ("unfinished", (), None)
    assert position.state.winners == (0,)
