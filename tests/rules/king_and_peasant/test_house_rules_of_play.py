"""The house rules that say what beats what, and whose turn it is."""

import pytest

from stammtisch.rules.cards import RANKS
from stammtisch.rulesets.king_and_peasant.rules.ranking import ranking_in_view
from tests.rules.king_and_peasant.positions import clean_table, duel, opening, table
from tests.rules.positions import deck_dealing

TWOS_HIGH = (*RANKS[1:], "2")
SEVENS, NINES = "7C 7D 7H 7S", "9C 9D 9H 9S"


def told(position, move):
    objection = position.objection(move)
    return objection.code, objection.detail


def test_with_count_same_a_play_has_exactly_as_many_cards_as_the_last():
    position = clean_table("6C 6D KC", "7C 7D 7H 8C", "9C", count="same").then("0: 6C 6D")
    assert position.legal == ["7C 7D", "pass"]
    assert told(position, "1: 8C") == ("too_few_cards", "You need exactly 2 cards to beat two 6s.")
    assert told(position, "1: 7C 7D 7H") == ("too_many_cards", "Play no more cards than the last play: two 6s.")


def test_with_count_same_a_lead_has_any_number_of_cards():
    assert clean_table("6C 6D 6H", "7C", "9C", count="same").legal == ["6C", "6C 6D", "6C 6D 6H"]


def test_with_twos_high_ranks_run_from_3_to_ace_and_then_2():
    position = clean_table("AC 4C", "3C 2D KC", "9C", twos_high=True).then("0: AC")
    assert (position.section.rank_order, table(3).section.rank_order) == (TWOS_HIGH, RANKS)
    assert (position.turn, position.legal) == (1, ["2D", "pass"])


def test_with_twos_high_2s_clear_the_table():
    position = clean_table("4C 2D", "5C", "9C", twos_high=True).then("0: 2D")
    assert (position.happened, position.turn) == (["played", "table_cleared"], 0)


def test_with_twos_high_hands_are_sorted_so_and_the_3_of_clubs_opens():
    deck = deck_dealing({0: "2C AS 3D", 2: "3C"}, players=3, first=0)
    position = table(3, twos_high=True).stack("deal/1", deck).deal()
    hand = position.hand(0).split()
    assert (position.turn, hand[0], "2C" in hand[hand.index("AS") :]) == (2, "3D", True)


def test_with_twos_high_an_opening_is_refused_in_terms_of_3s():
    position = opening("3C 3H 5C 2C", "4C", "9C", twos_high=True)
    assert position.legal == ["3C 3H"]
    assert told(position, "0: 2C") == ("must_open_with_3c", "The round opens with the 3 of clubs.")
    assert told(position, "0: 3C") == ("must_open_with_all_threes", "Open with every 3 you hold: 3C 3H.")


def test_with_twos_high_any_twos_lets_other_3s_be_held_back():
    position = opening("3C 3H 2C", "4C", "9C", twos_high=True, opening="any_twos")
    assert (position.legal, position.refusal("0: 3H")) == (["3C", "3C 3H"], "must_open_with_3c")


def test_in_a_duel_the_2_is_always_lowest():
    position = duel("2S 3C", twos_high=True).then("2: call", "0: call")
    assert position.section.duel.outcome == "king_won"


def test_with_equal_rank_a_play_may_be_of_the_last_plays_rank():
    position = clean_table("9C KC", "8C 9D 9H", "4C", equal_rank=True).then("0: 9C")
    assert position.legal == ["9D", "9D 9H", "pass"]
    assert told(position, "1: 8C") == ("rank_too_low", "You need the same rank as one 9, or a higher one.")


def test_the_top_rank_clears_the_table_even_with_equal_rank():
    position = clean_table("AC 4C", "AD", "9C", equal_rank=True).then("0: AC")
    assert (position.table, position.turn) == ((), 0)


def passes_are_final():
    return clean_table("4C 8C QC", "5C KC", "6C 9C KD", "7C 10C KH", final_pass=True).then("0: 4C", "1: pass")


def test_with_final_pass_who_passes_is_skipped_and_listed_until_the_table_is_cleared():
    position = passes_are_final().then("2: 6C", "3: 7C", "0: 8C")
    assert (position.turn, position.section.passed) == (2, (1,))
    assert position.refusal("1: KC") == "not_your_turn"
    cleared = position.then("2: pass", "3: pass")
    assert (cleared.table, cleared.section.passed, cleared.then("0: QC").turn) == ((), (), 1)


def test_with_final_pass_the_table_can_be_cleared_at_the_moment_of_a_play():
    position = clean_table("4C 8C 9D", "6C 9C", "7C", final_pass=True).then("0: 4C", "1: pass", "2: 7C", "0: 8C")
    assert (position.happened, position.turn) == (["played", "table_cleared"], 0)


def test_with_final_pass_one_who_has_passed_may_inherit_the_lead():
    position = clean_table("4C 8C", "6C 9C", "7C KC", final_pass=True)
    position = position.then("0: 4C", "1: pass", "2: 7C", "0: 8C", "2: pass")
    assert (position.table, position.turn) == ((), 1)


def test_with_final_pass_nobody_is_listed_once_the_round_has_ended():
    position = clean_table("4C 8C", "6C 9C", "7C", final_pass=True).then("0: 4C", "1: pass", "2: 7C", "0: 8C")
    assert (position.view().phase, position.section.passed) == ("duel_offer", ())


def test_a_play_of_four_cards_reverses_the_ranks_and_leaves_hands_sorted_as_they_were():
    position = clean_table(f"{SEVENS} KC", f"5C 5D 5H 5S {NINES}", "4C", revolution=True).then(f"0: {SEVENS}")
    assert position.happened == ["played", "ranks_reversed"]
    assert position.section.rank_order == position.event("ranks_reversed").facts["rank_order"] == RANKS[::-1]
    assert (position.legal, position.hand(1)) == (["5C 5D 5H 5S", "pass"], f"5C 5D 5H 5S {NINES}")
    assert told(position, f"1: {NINES}") == (
        "rank_too_low",
        "The ranks are reversed: you need a lower rank to beat four 7s.",
    )


def test_three_cards_make_no_revolution_nor_do_four_without_the_option():
    assert clean_table(SEVENS, "5C", "4C", revolution=True).then("0: 7C 7D 7H").section.rank_order == RANKS
    assert clean_table(SEVENS, "5C", "4C").then(f"0: {SEVENS}").section.rank_order == RANKS


def test_five_cards_make_one():
    position = clean_table(f"7C {SEVENS}", "5C", "4C", revolution=True, decks=2).then(f"0: 7C {SEVENS}")
    assert position.section.rank_order == RANKS[::-1]


def test_a_revolution_must_beat_the_last_play_in_the_order_that_it_finds():
    position = clean_table("8C KC", f"{SEVENS} {NINES}", "4C", revolution=True).then("0: 8C")
    assert position.refusal(f"1: {SEVENS}") == "rank_too_low"
    assert position.then(f"1: {NINES}").section.rank_order == RANKS[::-1]


def test_a_revolution_outlasts_the_table_and_ends_with_the_next_one():
    position = clean_table(f"{SEVENS} {NINES} KC", "5C", "4C", revolution=True)
    position = position.then(f"0: {SEVENS}", "1: pass", "2: pass")
    assert (position.table, position.section.rank_order) == ((), RANKS[::-1])
    assert position.then(f"0: {NINES}").section.rank_order == RANKS


@pytest.mark.parametrize("duels", [True, False])
def test_a_revolution_ends_with_the_round_or_the_game(duels):
    position = clean_table(SEVENS, "5C", "4C", revolution=True, duels=duels).then(f"0: {SEVENS}", "1: pass", "2: pass")
    assert position.then("1: 5C").section.rank_order == position.stop().section.rank_order == RANKS


@pytest.mark.parametrize(
    ("rank", "twos_high", "clears"),
    [("2", False, True), ("3", False, False), ("A", False, False), ("3", True, True), ("2", True, False)],
)
def test_a_revolution_clears_the_table_if_it_is_of_the_top_rank_after_the_play(rank, twos_high, clears):
    four = " ".join(rank + suit for suit in "CDHS")
    position = clean_table(f"{four} 8C", "5C", "4C", revolution=True, twos_high=twos_high).then(f"0: {four}")
    assert ("table_cleared" in position.happened, position.turn) == (clears, 0 if clears else 1)


def test_while_the_ranks_are_reversed_a_2_clears_the_table_and_aces_do_so_only_by_turning_them_back():
    position = clean_table("2D AC AD AH AS 8C", "5C", "4C", revolution=True).having(ranks_reversed=True)
    assert [position.then(f"0: {play}").turn for play in ("2D", "AC", "AC AD AH AS")] == [0, 1, 0]


def test_reversed_and_with_equal_rank_the_same_or_a_lower_rank_will_do():
    position = clean_table("7C KC", "5C 7D 9C", "4C", revolution=True, equal_rank=True).having(ranks_reversed=True)
    position = position.then("0: 7C")
    assert position.legal == ["5C", "7D", "pass"]
    assert told(position, "1: 9C")[1] == "The ranks are reversed: you need the same rank as one 7, or a lower one."


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize("option", [{}, {"twos_high": True}, {"count": "same"}, {"equal_rank": True}])
def test_a_view_gives_the_ranking_that_the_rules_use(option, is_reversed):
    position = clean_table("7C", "5C", "4C", revolution=True, **option).having(ranks_reversed=is_reversed)
    ranking = ranking_in_view(position.view().options, list(position.section.rank_order))
    assert ranking is position.state.ranking
    assert (ranking.is_high_enough("9C", "7C"), ranking.count_fits(2, 1)) == (not is_reversed, "count" not in option)
