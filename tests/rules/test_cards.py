"""Cards as people type them and say them."""

import pytest

from stammtisch.rules.cards import DECK, in_order, parse_card
from stammtisch.rules.sentences import Sentence
from tests.rules.positions import cards


def test_the_deck_has_52_cards_and_each_reads_as_itself_in_either_case():
    assert len(set(DECK)) == 52
    assert tuple(map(parse_card, DECK)) == tuple(parse_card(card.lower()) for card in DECK) == DECK


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("TH", "10H"),
        ("th", "10H"),
        ("2♣", "2C"),
        ("a♦", "AD"),
        ("T♥", "10H"),
        ("Q♠", "QS"),
        ("2♧", "2C"),
        ("3♢", "3D"),
        ("4♡", "4H"),
        ("5♤", "5S"),
        ("Q♠\N{VARIATION SELECTOR-16}", "QS"),
        ("Q♠\N{VARIATION SELECTOR-15}", "QS"),
        ("7❤\N{VARIATION SELECTOR-16}", "7H"),
        (" 10 h ", "10H"),
        ("\tKd\n", "KD"),
        ("J\N{NO-BREAK SPACE}C", "JC"),
        ("J\N{ZERO WIDTH SPACE}C", "JC"),
        ("\N{FULLWIDTH DIGIT SEVEN}\N{FULLWIDTH LATIN CAPITAL LETTER H}", "7H"),
    ],
)
def test_a_card_may_be_typed_with_t_for_10_suit_symbols_and_stray_spaces(typed, card):
    assert parse_card(typed) == card


@pytest.mark.parametrize(
    "typed", ["", " ", "7", "H", "T", "1H", "11H", "07H", "T0H", "H7", "7X", "7HH", "7H 7S", "joker", "7H\0", "\ud800"]
)
def test_anything_else_is_no_card(typed):
    assert parse_card(typed) is None


def test_cards_are_ordered_by_rank_and_then_clubs_diamonds_hearts_spades():
    assert in_order(cards("AC 10S 2S 10C KD 10H 9S JC 10D QH")) == cards("2S 9S 10C 10D 10H 10S JC QH KD AC")


@pytest.mark.parametrize(
    ("held", "words"),
    [("QH", "one queen"), ("6C 6D 6H", "three 6s"), ("10C 10D", "two 10s"), ("KC KD KH KS " * 2, "eight kings")],
)
def test_a_set_is_spoken_as_at_the_table(held, words):
    assert Sentence("{cards:set}", cards=cards(held)) == words
