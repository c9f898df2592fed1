"""The rules of Karnöffel."""

from itertools import permutations

import pytest

from stammtisch.rules.state import Play
from stammtisch.rulesets.karnoeffel.rules import PACK
from stammtisch.rulesets.karnoeffel.rules.state import Trick
from stammtisch.rulesets.karnoeffel.rules.tricks import trick_winner
from tests.rules.positions import cards, deck_dealing, plays, table_for

# The first card of each hand is dealt face up, so that the 3H makes hearts trump.
HANDS = ("KS QS 7H 2C 3C", "9S 8S KD 4C 5C", "3H 10S 2D 6C 7C", "9D 8D QD KC QC")
# Seats 0, 0, 0, 3 and 3 take these tricks.
TRICKS = (
    ("0: KS", "1: 9S", "2: 10S", "3: 8D"),
    ("0: QS", "1: 8S", "2: 2D", "3: 9D"),
    ("0: 7H", "1: KD", "2: 3H", "3: QD"),
    ("0: 2C", "1: 4C", "2: 6C", "3: KC"),
    ("3: QC", "0: 3C", "1: 5C", "2: 7C"),
)


def table(**options):
    return table_for("karnoeffel", 4, **options)


def dealt(**options):
    return table(**options).stack("deal/1", deck_dealing(dict(enumerate(HANDS)), players=4, first=0)).deal()


def after_tricks(count, position=None):
    return (position or dealt()).then(*(move for trick in TRICKS[:count] for move in trick))


def winning_card(trick, trump="H", lead=0):
    """Plays the cards out, the first from the seat `lead`."""
    seats = {(lead + place) % 4: card for place, card in enumerate(cards(trick))}
    position = dealt().having(trump=trump, turn=lead, hands=tuple((seats[seat],) for seat in range(4)))
    return seats[position.then(*(f"{seat}: {card}" for seat, card in seats.items())).section.last_trick.winner]


def test_the_game_is_for_four_players():
    assert (table().rules.min_players, table().rules.max_players) == (4, 4)


def test_the_options_have_their_defaults_and_ranges():
    assert table().view().options == {"rounds_to_win": 3, "devil_first_lead": True}
    assert [(option.minimum, option.maximum) for option in table().rules.options] == [(0, 50), (None, None)]


def test_the_pack_is_the_french_deck_without_aces():
    assert sorted(PACK) == sorted(rank + suit for rank in cards("2 3 4 5 6 7 8 9 10 J Q K") for suit in "CDHS")


def test_each_gets_five_cards_the_first_face_up_and_picks_up_all_five():
    position = dealt()
    assert (position.view().card_counts, position.hand(0)) == ((5, 5, 5, 5), "2C 3C 7H QS KS")
    assert position.section.face_up == position.event("dealt").facts["face_up"] == cards("KS 9S 3H 9D")


def test_the_face_up_cards_stay_public_knowledge():
    assert after_tricks(4).section.face_up == cards("KS 9S 3H 9D")


def test_the_lowest_face_up_card_names_the_trump_suit():
    assert table().stack("deal/1", "KS 10C 9D JH 2C").deal().section.trump == "D"


def test_of_equal_ranks_the_card_dealt_first_names_the_trump_suit():
    assert table().stack("deal/1", "KH 4S 4C 4D").deal().section.trump == "S"


def test_the_card_dealt_first_is_counted_from_the_dealers_left_and_not_from_seat_0():
    section = table().having(round=1).stack("deal/2", "KH 4S QC 4D").deal().section
    assert (section.face_up, section.trump) == (cards("4D KH 4S QC"), "S")


def test_the_last_seat_deals_first_and_the_player_on_its_left_leads():
    assert (dealt().view().dealer, dealt().turn) == (3, 0)


def test_nobody_has_to_follow_suit():
    assert dealt().then("0: KS").legal == ["4C", "5C", "8S", "9S", "KD"]


def test_a_turn_is_exactly_one_card_from_the_hand():
    position = dealt()
    assert position.refusal("0: KS QS") == position.refusal("0: play") == "one_card_only"
    assert position.refusal("0: KS KS") == "card_listed_twice"
    assert position.refusal("0: KD") == position.refusal("0: AS") == "card_not_held"
    assert position.refusal("0: pass") == "cannot_pass"
    assert position.refusal("0: challenge") == "wrong_phase"
    assert position.refusal("1: 9S") == "not_your_turn"


def test_by_default_the_trump_7_may_be_led_to_the_first_trick():
    assert dealt().then("0: 7H").table == plays("0: 7H")


def test_with_devil_first_lead_off_the_trump_7_may_not_be_led_to_the_first_trick():
    position = dealt(devil_first_lead=False)
    assert position.legal == ["2C", "3C", "QS", "KS"]
    assert position.refusal("0: 7H") == "devil_first_lead"


def test_with_devil_first_lead_off_the_trump_7_may_follow_in_the_first_trick_or_lead_the_second():
    assert "7H" in dealt(devil_first_lead=False).having(turn=3).then("3: 9D").legal
    assert "7H" in after_tricks(1, dealt(devil_first_lead=False)).legal


def test_with_devil_first_lead_off_the_first_trick_of_every_round_is_meant():
    position = after_tricks(5, dealt(devil_first_lead=False).stack("deal/2", "7D KC KH KS"))
    assert position.refusal("1: 7D") == "devil_first_lead"


def test_a_tricks_winner_leads_the_next():
    position = after_tricks(4)
    assert (position.turn, position.table, position.event("trick_won").seat) == (3, (), 3)
    assert position.section.last_trick == Trick(plays(*TRICKS[3]), winner=3)


def test_all_five_tricks_are_played_even_when_a_team_has_three():
    position = after_tricks(3)
    assert (position.section.tricks, position.view().round, position.view().scores) == ((3, 0), 1, (0, 0, 0, 0))


def test_the_team_with_three_tricks_wins_the_round_and_partners_share_the_score():
    view = after_tricks(5).view()
    assert (view.last_round.team, view.last_round.tricks, view.last_round.winners) == (0, (3, 2), (0, 2))
    assert view.scores == (1, 0, 1, 0)


def test_seats_1_and_3_are_the_other_team():
    view = after_tricks(4).having(tricks=(2, 2)).then(*TRICKS[4]).view()
    assert (view.last_round.team, view.last_round.winners, view.scores) == (1, (1, 3), (0, 1, 0, 1))


def test_the_first_leader_deals_the_next_round_and_the_last_trick_stays_in_view():
    position = after_tricks(5)
    assert position.happened == ["played", "trick_won", "round_ended", "dealt"]
    assert (position.view().round, position.view().dealer, position.turn) == (2, 0, 1)
    assert (position.section.tricks, position.section.last_trick) == ((0, 0), Trick(plays(*TRICKS[4]), winner=3))


def test_the_first_team_to_win_rounds_to_win_rounds_wins_the_game():
    assert after_tricks(5, dealt().having(scores=(1, 2, 1, 2))).view().phase == "play"
    position = after_tricks(5, dealt().having(scores=(2, 2, 2, 2)))
    assert (position.view().phase, position.state.winners) == ("over", (0, 2))


def test_a_stopped_game_is_won_by_finished_rounds_alone():
    assert after_tricks(4).stop().state.winners == ()
    assert after_tricks(5).stop().state.winners == (0, 2)
    assert after_tricks(5, dealt().having(scores=(0, 1, 0, 1))).stop().state.winners == (0, 1, 2, 3)


WORKED_TRICKS = {
    "the 3, 4 and 5 of trumps do not beat the king led": ("KS 3H 4H 5H", "KS"),
    "the 3 beats the queen and the king of the suit led beats the 3": ("QS 3H KS 9D", "KS"),
    "a king of another suit is a discard and does not stop the 3": ("QS 3H KD 9D", "3H"),
    "the trump king, 10 and unled 7 have no power": ("2S KH 7H 10H", "2S"),
    "the Devil, led, beats Pope and Kaiser": ("7H 6H 2H KH", "7H"),
    "only the Karnoeffel beats the Devil": ("7H JH 6H 2H", "JH"),
    "an unled 7 is just a 7": ("8H 7H KS 2C", "8H"),
    "with trumps led their queen stands above the 4": ("5H QH 4H 10H", "QH"),
    "the 5 beats no court card of the suit led": ("10S 5H JS 2S", "JS"),
}


@pytest.mark.parametrize(("trick", "winner"), WORKED_TRICKS.values(), ids=WORKED_TRICKS)
def test_with_hearts_trump(trick, winner):
    assert [winning_card(trick, lead=seat) for seat in range(4)] == [winner] * 4


@pytest.mark.parametrize(("trick", "winner"), [("2S 3H KD KC", "3H"), ("2S 4H QD KH", "4H"), ("2S 5H JD QH", "5H")])
def test_a_court_card_stops_a_3_4_or_5_of_trumps_only_if_it_is_of_the_suit_led(trick, winner):
    assert winning_card(trick) == winner


def test_a_7_of_another_suit_is_no_devil():
    assert winning_card("7S 8S 2C 2D") == "8S"


def ladder(lead, trump):
    led = lead[-1]
    devil = [lead] if lead == "7" + trump else []
    rungs = ["J" + trump, *devil, "6" + trump, "2" + trump, "K" + led, "3" + trump, "Q" + led, "4" + trump]
    return [*rungs, "J" + led, "5" + trump, *(f"{rank}{led}" for rank in range(10, 1, -1))]


@pytest.mark.parametrize("trump", "CDHS")
def test_the_strongest_card_on_the_ladder_wins_and_any_other_card_is_a_discard(trump):
    for lead in PACK:
        rungs = ladder(lead, trump)
        on_ladder = [card for card in PACK if card in rungs and card != lead]
        discards = [(card,) for card in PACK if card not in rungs]
        for others in (*permutations(on_ladder, 2), *discards):
            trick = (lead, *others)
            winner = trick_winner([Play(seat, (card,)) for seat, card in enumerate(trick)], trump)
            assert trick[winner] == next(card for card in rungs if card in trick), trick


@pytest.mark.parametrize(
    ("trick", "card", "reason"),
    [
        ("7H JH 6H 2H", "JH", "karnoeffel"),
        ("7H 6H 2H KH", "7H", "devil"),
        ("KS 7H 6H 2H", "6H", "pope"),
        ("KS 3H 2H 5H", "2H", "kaiser"),
        ("QS 3H KD 9D", "3H", "oberstecher"),
        ("JS 4H 5H 10S", "4H", "unterstecher"),
        ("10S 5H 9S 7H", "5H", "farbenstecher"),
        ("KS 3H 4H 5H", "KS", "highest_of_suit_led"),
        ("10S 5H JS 2S", "JS", "highest_of_suit_led"),
        ("2S KH 7H 10H", "2S", "highest_of_suit_led"),
        ("8H 7H KS 2C", "8H", "highest_of_suit_led"),
        ("5H QH 4H 10H", "QH", "highest_of_suit_led"),
    ],
)
def test_a_trick_says_which_card_won_it_and_why(trick, card, reason):
    position = dealt().having(hands=tuple((each,) for each in cards(trick)))
    position = position.then(*(f"{seat}: {each}" for seat, each in enumerate(cards(trick))))
    last, facts = position.section.last_trick, position.event("trick_won").facts
    assert (last.card, last.trump, last.reason) == (card, "H", reason)
    assert (facts["card"], facts["trump"], facts["reason"]) == (card, "H", reason)


def test_the_last_trick_keeps_the_trump_of_its_own_round_after_the_next_deal():
    section = after_tricks(5, dealt().stack("deal/2", "2C KD KH KS")).section
    assert (section.trump, section.last_trick.trump) == ("C", "H")
    assert (section.last_trick.card, section.last_trick.reason) == ("QC", "highest_of_suit_led")  # not the 3C


def test_with_rounds_to_win_at_0_no_score_ends_the_game_but_round_1000_does():
    assert after_tricks(5, dealt(rounds_to_win=0).having(scores=(500, 498, 500, 498), round=999)).view().round == 1000
    last = after_tricks(5, dealt(rounds_to_win=0).having(scores=(499, 500, 499, 500), round=1000))
    assert (last.view().phase, last.state.winners) == ("over", (0, 1, 2, 3))
