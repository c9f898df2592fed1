"""Hands that are set up for a test."""

from collections import Counter

import pytest

from stammtisch.rules import RULESETS, stacking
from stammtisch.rules.cards import DECK
from stammtisch.rules.chance import shuffle_with

CLIMBING, TRICKS = RULESETS["king_and_peasant"], RULESETS["karnoeffel"]
SHUFFLE = shuffle_with(b"stacking")


def dealt(rules, players, deals, rounds=1, **options):
    """The events of so many deals."""
    state, found = rules.set_up(players, options), []
    assert stacking.faults(rules, state, deals) == {}
    for _ in range(rounds):
        state, [event] = rules.deal(state, stacking.stacked(SHUFFLE, rules, state, deals))
        found.append(event)
    return found


def hands(event):
    return [list(secret["cards"]) for secret in event.secrets.values()]


def faults(rules, players, deals, **options):
    return stacking.faults(rules, rules.set_up(players, options), deals)


@pytest.mark.parametrize("players", [3, 5, 12])
def test_in_every_round_each_seat_is_dealt_its_cards_first_and_the_pack_stays_whole(players):
    deals = [[["AS", "2C"], [], [DECK[5 + round]]] for round in range(players + 1)]
    for wanted, event in zip(deals, dealt(CLIMBING, players, deals, len(deals), decks=1), strict=True):
        assert [hand[: len(cards)] for hand, cards in zip(hands(event), wanted, strict=False)] == wanted
        assert Counter(card for hand in hands(event) for card in hand) == Counter(DECK)


def test_a_whole_pack_can_be_laid_out():
    deal = [list(DECK[:18]), list(DECK[18:35]), list(DECK[35:])]
    assert hands(dealt(CLIMBING, 3, [deal])[0]) == deal


def test_rounds_with_nothing_named_and_duels_are_shuffled_as_ever():
    assert dealt(CLIMBING, 4, [[], [["AS"]]], 3)[::2] == dealt(CLIMBING, 4, [], 3)[::2]
    assert stacking.stacked(SHUFFLE, CLIMBING, CLIMBING.set_up(4, {}), [[["AS"]]])("duel/1/0", DECK) == SHUFFLE(
        "duel/1/0", DECK
    )


def test_in_karnoeffel_a_seats_first_card_is_face_up():
    deal = [["KS", "2C"], ["3H"], ["9D", "JH", "7H", "6H", "2H"], ["3C"]]
    first, second = dealt(TRICKS, 4, [deal, deal], 2)
    assert first.facts["face_up"] == second.facts["face_up"] == ("KS", "3H", "9D", "3C")
    assert (first.facts["trump"], hands(second)[2]) == ("H", deal[2])


def test_too_many_seats_are_a_fault():
    assert faults(CLIMBING, 3, [[], [[]] * 4]) == {"deals[1]": "Round 2 lists 4 hands, but the table has 3 seats."}


def test_how_many_cards_fit_a_hand_goes_by_who_deals_that_round():
    long = list(DECK[:18])
    assert faults(CLIMBING, 3, [[long], [[], long], [[], [], long], [long]]) == {}
    assert faults(CLIMBING, 3, [[long], [long]]) == {"deals[1][0]": "In round 2 seat 0 is dealt 17 cards, not 18."}
    assert list(faults(TRICKS, 4, [[[], DECK[:6]]])) == ["deals[0][1]"]


def test_a_card_may_be_named_as_often_as_the_pack_has_it():
    assert faults(CLIMBING, 3, [[["AS"], ["AS"]]]) == {"deals[0][1]": "Round 1 lists AS 2 times, but the pack has 1."}
    assert [hand[0] for hand in hands(dealt(CLIMBING, 6, [[["AS"], ["AS"]]])[0])[:2]] == ["AS", "AS"]
    assert list(faults(CLIMBING, 6, [[["AS", "AS", "AS"]]])) == ["deals[0][0]"]


def test_a_card_that_the_pack_lacks_is_a_fault():
    assert faults(TRICKS, 4, [[["AS"]]]) == {"deals[0][0]": "This game's pack has no AS."}


def test_a_table_where_people_drop_in_cannot_be_set_up():
    assert list(faults(CLIMBING, 3, [[["AS"]]], drop_in=True)) == ["deals"]
