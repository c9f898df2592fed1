"""The options, the deal, the opening and the exchange."""

import pytest

from stammtisch.rulesets.king_and_peasant.rules.state import Exchange
from tests.rules.king_and_peasant.positions import opening, round_ending, table
from tests.rules.positions import cards, deck_dealing, plays


def second_deal(king: str, peasant: str, **options):
    """Twelve seats on one deck, so that seat 0, the King, and seat 11, the Peasant, get four cards each."""
    deck = deck_dealing({0: king, 11: peasant}, players=12, first=1)
    return round_ending(12, decks=1, duels=False, **options).stack("deal/2", deck).then("10: 9C")


def test_the_game_is_for_three_to_twelve_players():
    assert (table(3).rules.min_players, table(3).rules.max_players) == (3, 12)


def test_the_options_have_their_defaults():
    assert table(3).view().options == {
        "decks": 1,
        "exchange": 2,
        "opening": "all_twos",
        "duels": True,
        "duel_wins": 1,
        "duel_fold_limit": 5,
        "rounds": 5,
        "drop_in": False,
        "count": "at_least",
        "twos_high": False,
        "equal_rank": False,
        "final_pass": False,
        "revolution": False,
        "vice_titles": False,
        "king_chooses": False,
        "leader": "lowest_club",
    }


def test_the_options_have_their_ranges():
    assert {option.name: option.choices or (option.minimum, option.maximum) for option in table(3).rules.options} == {
        "decks": (1, 2),
        "exchange": (0, 3),
        "opening": ("all_twos", "any_twos"),
        "duels": (None, None),
        "duel_wins": (1, 5),
        "duel_fold_limit": (0, 25),
        "rounds": (0, 200),
        "count": ("at_least", "same"),
        "leader": ("lowest_club", "peasant", "king"),
        **dict.fromkeys(("drop_in", "twos_high", "equal_rank", "final_pass", "revolution"), (None, None)),
        **dict.fromkeys(("vice_titles", "king_chooses"), (None, None)),
    }


@pytest.mark.parametrize(
    ("players", "options", "dealt"), [(5, {}, 52), (6, {}, 104), (3, {"decks": 2}, 104), (12, {"decks": 1}, 52)]
)
def test_one_deck_serves_five_players_and_two_serve_six_unless_the_table_chooses(players, options, dealt):
    assert sum(table(players, **options).deal().view().card_counts) == dealt


def test_the_last_seat_deals_one_card_at_a_time_starting_with_seat_0():
    position = table(12, decks=1).stack("deal/1", "AS KS ? ? ? ? ? ? ? ? ? ? QS JS").deal()
    assert position.view().dealer == 11
    assert position.event("dealt").secrets[0]["cards"][:2] == cards("AS QS")
    assert position.event("dealt").secrets[1]["cards"][:2] == cards("KS JS")


def test_all_cards_are_dealt_so_the_seats_left_of_the_dealer_hold_one_more():
    assert table(5).deal().view().card_counts == (11, 11, 10, 10, 10)


def test_the_deal_moves_one_seat_clockwise():
    view = round_ending(5, duels=False).then("3: 9C").view()
    assert (view.round, view.dealer, view.card_counts) == (2, 0, (10, 11, 11, 10, 10))


def test_a_hand_is_in_order_of_rank_and_then_clubs_diamonds_hearts_spades():
    position = table(12, decks=1).stack("deal/1", deck_dealing({0: "AC 10S 9H 10D 10C"}, players=12, first=0)).deal()
    assert position.hand(0) == "9H 10C 10D 10S AC"


def test_the_holder_of_the_2_of_clubs_opens():
    assert table(4).stack("deal/1", "2D 2H 2C 2S").deal().turn == 2


def test_with_two_decks_the_first_holder_clockwise_from_the_dealers_left_opens():
    # Seat 0 deals, and seat 3 is dealt its 2 of clubs last of all.
    deck = deck_dealing({0: "2C", 3: "AS AH 2C"}, players=6, first=1)
    position = table(6).having(round=1).stack("deal/2", deck).deal()
    assert (position.view().dealer, position.turn) == (0, 3)


def test_the_opening_is_the_2_of_clubs_with_every_other_2_in_that_hand():
    position = opening("2C 2H 2S 9D", "2D 5C", "6C")
    assert position.legal == ["2C 2H 2S"]
    assert position.refusal("0: 2C 2H") == "must_open_with_all_twos"
    assert position.refusal("0: 2H 2S") == "must_open_with_2c"
    assert position.refusal("0: 9D") == "must_open_with_2c"
    assert position.then("0: 2S 2C 2H").table == plays("0: 2C 2H 2S")


def test_with_two_decks_every_2_includes_the_second_2_of_clubs():
    position = opening("2C 2C 2H 9D", "5C", "6C", decks=2)
    assert position.legal == ["2C 2C 2H"]
    assert position.refusal("0: 2C 2H") == "must_open_with_all_twos"


def test_with_any_twos_the_other_2s_may_be_held_back_but_never_the_2_of_clubs():
    position = opening("2C 2H 2S 9D", "2D 5C", "6C", opening="any_twos")
    assert position.legal == ["2C", "2C 2H", "2C 2H 2S"]
    assert position.then("0: 2C 2S").hand(0) == "2H 9D"
    assert position.refusal("0: 2H") == "must_open_with_2c"


def test_the_opener_may_not_pass():
    assert opening("2C 9D", "5C", "6C").refusal("0: pass") == "cannot_pass"


def test_only_the_first_play_of_a_round_is_an_opening():
    position = opening("2C 2C 2H 9D", "5C", "6C", decks=2, opening="any_twos").then("0: 2C", "1: pass", "2: pass")
    assert position.legal == ["2C", "2C 2H", "9D"]


def test_the_first_round_has_no_exchange():
    position = table(4).deal()
    assert position.happened == ["dealt"]
    assert (position.section.king, position.section.peasant) == (None, None)


def test_the_kings_two_lowest_cards_and_the_peasants_two_highest_change_hands_without_a_move():
    position = second_deal(king="3C 4D 9H KS", peasant="5C 6D QH AS")
    assert position.happened[-2:] == ["dealt", "exchanged"]
    assert (position.hand(0), position.hand(11)) == ("9H QH KS AS", "3C 4D 5C 6D")


def test_with_an_exchange_of_three_three_cards_change_hands():
    position = second_deal(king="3C 4D 9H KS", peasant="5C 6D QH AS", exchange=3)
    assert (position.hand(0), position.hand(11)) == ("6D QH KS AS", "3C 4D 5C 9H")


def test_suits_settle_which_cards_of_one_rank_are_exchanged():
    position = second_deal(king="5S 5H 5D 5C", peasant="9S 9H 9D 9C")
    assert (position.hand(0), position.hand(11)) == ("5H 5S 9H 9S", "5C 5D 9C 9D")


def test_both_lots_are_picked_from_the_hands_as_dealt():
    # Picking one lot after the other had arrived would send the same cards straight back.
    position = second_deal(king="QC KC AC AD", peasant="3C 4C 5C 6C")
    assert (position.hand(0), position.hand(11)) == ("5C 6C AC AD", "3C 4C QC KC")


def test_the_opener_is_found_after_the_exchange():
    position = second_deal(king="2C 2D 2H KS", peasant="2S 6D QH AS")
    assert (position.turn, position.legal) == (11, ["2C 2D 2S"])


def test_only_king_and_peasant_learn_which_cards_moved_and_the_others_how_many():
    position = second_deal(king="3C 4D 9H KS", peasant="5C 6D QH AS")
    kings, peasants = Exchange(cards("3C 4D"), cards("QH AS")), Exchange(cards("QH AS"), cards("3C 4D"))
    assert [position.view(seat).section.exchange for seat in (0, 11, 5, None)] == [kings, peasants, None, None]
    event = position.event("exchanged")
    assert (event.cards, event.facts) == ((), {"king": 0, "peasant": 11, "count": 2})
    assert event.secrets == {0: {"exchange": kings}, 11: {"exchange": peasants}}


def test_the_exchange_is_shown_only_while_its_round_lasts():
    position = round_ending().having(exchanges={0: Exchange(cards("3C 4D"), cards("QH AS"))})
    assert position.view(0).section.exchange is not None
    assert position.then("1: 9C").view(0).section.exchange is None
    assert position.stop().view(0).section.exchange is None
