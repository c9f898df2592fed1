"""The house rules of the exchange, the vice titles and the opener, and the presets."""

import pytest
from msgspec import json

from stammtisch.rules import RULESETS
from stammtisch.rules.moves import Move
from stammtisch.rulesets.king_and_peasant.rules.state import Exchange
from tests.rules.king_and_peasant.positions import opening, round_ending
from tests.rules.positions import cards, deck_dealing

KING, VICE_KING, VICE_PEASANT, PEASANT = 0, 1, 10, 11
HANDS = {KING: "3C 4D 9H KS", VICE_KING: "3D 7C 7D 2S", VICE_PEASANT: "4C 8C JD AD", PEASANT: "5C 6D QH AS", 5: "2C"}


def titled(hands=HANDS, **options):
    """Twelve seats have finished in their order. With duels, the Peasant is to speak."""
    position = round_ending(12, **{"decks": 1, "duels": False, **options})
    return position.stack("deal/2", deck_dealing(hands, players=12, first=1)).then("10: 9C")


def vices(position):
    return position.section.vice_king, position.section.vice_peasant


def sides(position):
    return {seat: side for seat in (None, *range(12)) if (side := position.view(seat).section.exchange)}


def swap(gave, received):
    return Exchange(cards(gave), cards(received))


def test_with_exchange_1_one_card_goes_each_way():
    assert sides(titled(exchange=1)) == {KING: swap("3C", "AS"), PEASANT: swap("AS", "3C")}


def test_with_exchange_0_no_cards_move_not_even_the_vices_or_those_of_a_king_who_chooses():
    position = titled(exchange=0, vice_titles=True, king_chooses=True)
    assert (position.happened[-1], position.view().phase, sides(position)) == ("dealt", "play", {})
    assert (position.hand(KING), position.hand(PEASANT)) == (HANDS[KING], HANDS[PEASANT])


def test_with_exchange_0_titles_and_duels_remain():
    position = titled(exchange=0, duels=True, vice_titles=True, leader="king")
    assert (position.view().phase, vices(position)) == ("duel_offer", (VICE_KING, VICE_PEASANT))
    assert position.then("11: waive").turn == KING


def test_a_round_that_is_dealt_over_another_shows_only_its_own_exchange():
    hands = {KING: "3H 4H 9S KD", PEASANT: "5H 6H QD AC"}
    position = titled().stack("deal/3", deck_dealing(hands, players=12, first=2)).deal()
    assert sides(position) == {KING: swap("3H 4H", "QD AC"), PEASANT: swap("QD AC", "3H 4H")}


def test_with_twos_high_the_exchange_is_picked_in_that_order():
    position = titled({KING: "2C 3D 9H KS", PEASANT: "2D 6D QH AS"}, twos_high=True)
    assert sides(position)[KING] == swap("3D 9H", "AS 2D")
    assert position.hand(KING) == "KS AS 2C 2D"


@pytest.mark.parametrize(("players", "expected"), [(3, (None, None)), (4, (1, 2)), (6, (1, 4))])
def test_after_a_round_of_four_or_more_the_second_and_the_last_but_one_are_vices(players, expected):
    before = round_ending(players, vice_titles=True)
    position = before.then(f"{players - 2}: 9C")
    assert (vices(before), vices(position)) == ((None, None), expected)
    assert ("vices_named" in position.happened) == (players > 3)


def test_without_the_option_there_are_no_vices():
    assert (vices(titled()), set(sides(titled()))) == ((None, None), {KING, PEASANT})


@pytest.mark.parametrize("exchange", [1, 3])
def test_the_vices_swap_one_card_lowest_for_highest_in_secret(exchange):
    position = titled(vice_titles=True, exchange=exchange)
    assert (sides(position)[VICE_KING], sides(position)[VICE_PEASANT]) == (swap("2S", "AD"), swap("AD", "2S"))
    assert set(sides(position)) == {KING, VICE_KING, VICE_PEASANT, PEASANT}
    event = position.event("vices_exchanged")
    assert (event.cards, event.facts) == ((), {"vice_king": VICE_KING, "vice_peasant": VICE_PEASANT, "count": 1})
    assert (set(event.secrets), set(position.event("exchanged").secrets)) == ({1, 10}, {0, 11})


def test_a_duel_that_is_waived_or_fought_leaves_the_vice_titles_alone():
    offered = titled(vice_titles=True, duels=True).stack("duel/1/0", "AS 3C")
    won = offered.then("11: challenge", "0: accept", "11: call", "0: call")
    assert won.section.king == PEASANT
    for position in (offered.then("11: waive"), won):
        assert (vices(position), "vices_exchanged" in position.happened) == ((VICE_KING, VICE_PEASANT), True)


def test_a_declined_duel_ends_the_vice_titles_too():
    position = titled(vice_titles=True, duels=True).then("11: challenge", "0: decline")
    assert (vices(position), sides(position)) == ((None, None), {})


def test_when_a_vice_goes_all_titles_lapse_and_with_them_the_duel_and_the_exchange():
    position = titled(vice_titles=True, duels=True, drop_in=True).then("11: challenge").get_up(VICE_PEASANT)
    assert position.happened == ["seat_opened", "titles_lapsed", "duel_ended", "dealt"]
    assert (position.section.king, vices(position), sides(position)) == (None, (None, None), {})


def test_when_a_seat_without_a_title_goes_the_vices_stay():
    position = titled(vice_titles=True, duels=True, drop_in=True).get_up(5)
    assert (position.happened, vices(position)) == (["seat_opened"], (VICE_KING, VICE_PEASANT))


def test_the_four_for_vice_titles_are_counted_among_those_who_were_dealt_in():
    assert vices(round_ending(3, vice_titles=True, drop_in=True).sit_down(3).then("1: 9C")) == (None, None)


def test_a_king_who_chooses_first_gets_the_peasants_highest():
    position = titled(king_chooses=True)
    assert (position.view().phase, position.turn, position.happened[-1]) == ("exchange", KING, "tribute_paid")
    assert (position.hand(KING), position.hand(PEASANT)) == ("3C 4D 9H QH KS AS", "5C 6D")
    assert sides(position) == {KING: swap("", "QH AS"), PEASANT: swap("QH AS", "")}


def test_one_give_is_listed_the_lowest_cards_and_it_is_the_clocks_move():
    position = titled(king_chooses=True)
    assert position.view(KING).legal_moves == (Move("give", cards("3C 4D")),)
    assert "give" in position.rules.clock_moves


def test_the_king_may_give_any_cards_those_just_received_included():
    position = titled(king_chooses=True).then("0: give AS 9H")
    assert (position.happened, position.view().phase) == (["gave", "exchanged"], "play")
    assert (position.hand(KING), position.hand(PEASANT)) == ("3C 4D QH KS", "5C 6D 9H AS")
    assert sides(position) == {KING: swap("9H AS", "QH AS"), PEASANT: swap("QH AS", "9H AS")}


def test_only_king_and_peasant_learn_what_was_given():
    position = titled(king_chooses=True, vice_titles=True).then("0: give 9H KS")
    assert position.event("gave").secrets == {seat: {"cards": cards("9H KS")} for seat in (KING, PEASANT)}
    for event in position.events:
        assert set(event.secrets) == {KING, PEASANT}
        assert not event.cards and b"9H" not in json.encode(event.facts)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("0: give 3C", "wrong_number_given"),
        ("0: give 3C 4D 9H", "wrong_number_given"),
        ("0: give 3C 5C", "card_not_held"),
        ("0: give 3C 3C", "card_listed_twice"),
        ("0: 3C", "wrong_phase"),
        ("0: pass", "wrong_phase"),
        ("11: give 5C 6D", "not_your_turn"),
    ],
)
def test_in_the_exchange_nothing_else_is_allowed(move, code):
    assert titled(king_chooses=True).refusal(move) == code


def test_outside_the_exchange_nothing_is_given():
    assert opening("2C 5C", "4C", "9C", king_chooses=True).refusal("0: give 2C 5C") == "wrong_phase"
    assert titled(king_chooses=True, duels=True).refusal("11: give 2C 5C") == "wrong_phase"


def test_who_opens_is_settled_after_the_give():
    position = titled({KING: "2C 4D 9H KS", PEASANT: "5C 6D QH AS"}, king_chooses=True)
    assert (position.then("0: give 2C 4D").turn, position.then("0: give 4D 9H").turn) == (PEASANT, KING)


def test_the_vices_swap_at_the_deal_while_the_king_has_yet_to_choose():
    position = titled(king_chooses=True, vice_titles=True)
    assert (position.happened[-2:], sides(position)[VICE_KING]) == (
        ["tribute_paid", "vices_exchanged"],
        swap("2S", "AD"),
    )


def test_a_king_who_leaves_during_the_exchange_is_played_for_until_the_rounds_end():
    position = titled(king_chooses=True, drop_in=True).get_up(KING)
    assert (position.happened, position.state.leaving, position.legal) == ([], (KING,), ["3C 4D"])
    assert position.then("0: give 3C 4D").section.king == KING


def test_a_last_round_that_is_called_during_the_exchange_is_played():
    position = titled(king_chooses=True)
    state, _ = position.rules.move(position.state, KING, Move("give", cards("3C 4D")), position.shuffle, True)
    assert (state.phase, position.state.between_rounds) == ("play", False)


def test_a_game_that_is_stopped_during_the_exchange_shows_no_cards():
    position = titled(king_chooses=True).stop()
    assert (position.view().phase, position.hand(KING), sides(position)) == ("over", "", {})


@pytest.mark.parametrize(
    ("leader", "seat", "legal"), [("peasant", PEASANT, "3C 4D 5C 6D"), ("king", KING, "9H QH KS AS")]
)
def test_in_a_round_with_titles_the_leader_opens_with_any_play(leader, seat, legal):
    position = titled(leader=leader)
    assert (position.turn, position.legal, position.refusal(f"{seat}: pass")) == (seat, legal.split(), "cannot_pass")


def test_the_leader_is_whoever_holds_the_title_after_the_duel():
    position = titled(leader="peasant", duels=True).stack("duel/1/0", "AS 3C")
    assert position.then("11: challenge", "0: accept", "11: call", "0: call").turn == KING


def test_without_titles_the_lowest_club_opens_as_usual():
    position = titled(leader="peasant", duels=True).then("11: challenge", "0: decline")
    assert (position.turn, position.legal[0][:2], len(position.legal)) == (5, "2C", 1)
    assert opening("2C 5C", "4C", "9C", leader="king").refusal("0: 5C") == "must_open_with_2c"


def test_the_presets_are_the_defaults_president_and_daifugo():
    presets = {preset.id: preset for preset in RULESETS["king_and_peasant"].presets}
    president = {"count": "same", "leader": "peasant", "duels": False}
    president |= dict.fromkeys(("twos_high", "vice_titles", "king_chooses"), True)
    assert {id: preset.options for id, preset in presets.items()} == {
        "stammtisch": {},
        "president": president,
        "daifugo": president | {"final_pass": True, "revolution": True},
    }
    assert all("without jokers" in presets[id].description for id in ("president", "daifugo"))
