import pytest
from msgspec.structs import replace

from mau_mau import MauMau
from stammtisch.check import check
from stammtisch.rules import IllegalMove, Move
from stammtisch.rules.chance import shuffle_with

RULES, SHUFFLE = MauMau(), shuffle_with(b"any secret")


def position(*hands, pile="9H", stock="7C 8C 9C 10C QC", **options):
    """Seat 0 is on turn."""
    state, _ = RULES.deal(RULES.set_up(len(hands), options), SHUFFLE)
    hands = tuple(RULES.in_order(hand.split()) for hand in hands)
    return replace(state, hands=hands, pile=tuple(pile.split()), stock=tuple(stock.split()))


def play(state, *moves):
    """Each is `draw`, `pass`, or a card with any suit that it wishes for."""
    for card, *suit in map(str.split, moves):
        move = Move(card) if card.islower() else Move("play", (card,), dict(zip(["suit"], suit, strict=False)))
        state, _ = RULES.move(state, state.turn, move, SHUFFLE)
    return state


def fitting(state):
    return {card for move in RULES.legal_moves(state, state.turn) for card in move.cards}


def test_it_conforms():
    assert check(MauMau, games=10).startswith("Mau-Mau breaks no rule")


def test_a_card_follows_suit_or_rank_and_jacks_and_jokers_go_on_it_too():
    assert fitting(position("9S KH KS JC JOKER", "AS")) == {"9S", "KH", "JC", "JOKER"}


def test_anything_goes_on_a_joker():
    assert fitting(position("9S KD JC", "AS", pile="JOKER")) == {"9S", "KD", "JC"}


def test_a_jacks_wish_replaces_its_suit_and_no_jack_goes_on_it():
    assert fitting(play(position("JH AS", "JS KS KH JOKER"), "JH S")) == {"KS", "JOKER"}


@pytest.mark.parametrize("move", ["JH", "KH S"])
def test_a_jack_must_wish_and_no_other_card_may(move):
    with pytest.raises(IllegalMove, match="A jack wishes for a suit"):
        play(position("JH KH", "AS"), move)


def test_an_8_skips_the_next_player():
    assert play(position("8H AS", "KH", "QH"), "8H").turn == 2


def test_7s_add_up_and_who_draws_them_misses_the_turn():
    state = play(position("7H AS", "7S KS", "JOKER"), "7H", "7S")
    assert RULES.legal_moves(state, 2) == (Move("draw"),)
    state = play(state, "draw")
    assert (len(state.hands[2]), state.turn, state.owed) == (5, 0, 0)


def test_without_the_house_rule_a_7_is_not_passed_on():
    assert fitting(play(position("7H AS", "7S KS", pass_on_sevens=False), "7H")) == set()


def test_one_draws_once_and_may_only_then_pass():
    state = position("AS", "KS")
    assert RULES.legal_moves(state, 0) == (Move("draw"),)
    assert RULES.legal_moves(play(state, "draw"), 0) == (Move("pass"),)


def test_the_pile_is_shuffled_into_an_empty_stock_but_for_its_top_card():
    state = play(position("AS", "KS", pile="7D 8D 9H", stock=""), "draw")
    assert (state.pile, {*state.hands[0], *state.stock}) == (("9H",), {"AS", "7D", "8D"})


def test_with_nothing_to_draw_one_must_play_if_one_can():
    assert RULES.legal_moves(position("KH", "KS", stock=""), 0) == (Move("play", ("KH",)),)
    assert RULES.legal_moves(position("AS", "KH", stock=""), 0) == (Move("pass"),)


def test_the_first_out_scores_the_others_cards_and_the_next_round_is_dealt():
    state = play(position("KH", "JOKER 7S", "JS AS QS"), "KH")
    assert (state.scores, state.round, state.turn) == ((30 + 7 + 20 + 11 + 3, 0, 0), 2, 1)
