"""The strong bot's guesses, playouts and endings in King and Peasant, held against the real rules."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from stammtisch.rules.cards import DECK, RANK, in_order, without
from stammtisch.rules.moves import PASS, Move
from stammtisch.rules.state import clockwise_after
from stammtisch.rulesets.king_and_peasant.bots.endgame import small_enough, winning_move
from stammtisch.rulesets.king_and_peasant.bots.guessing import Guesser
from stammtisch.rulesets.king_and_peasant.bots.playout import EAGER, PRACTISED, THRIFTY, habit, play_out, position_in
from stammtisch.rulesets.king_and_peasant.bots.tally import CLEAN, KINGS, NO_SET, SHIFT, lowest, playable, tally
from tests.bots.tables import CLIMBING, SHUFFLE, cards, climbing, play, positions

TABLES = [(3, 1), (4, 1), (4, 2), (7, 2), (12, 1), (12, 2)]


def as_move(state, rank, count):
    held = [card for card in state.hands[state.turn] if SHIFT[card] == rank]
    assert len(held) >= count
    return Move("play", tuple(held[:count])) if count else PASS


def after(state, move):
    return CLIMBING.move(state, state.turn, move, SHUFFLE, last_call=True)[0]


def redealt(state, whole):
    """Undoes the exchange in these hands, stacks the pack to match, and lets the real rules deal it."""
    before = list(whole)
    if state.king is not None:
        count = state.options.exchange
        exchange = state.exchanges[state.king] if state.turn in state.exchanges else None
        high, low = (
            (exchange.received, exchange.gave)
            if exchange
            else (whole[state.king][-count:], whole[state.peasant][:count])
        )
        before[state.king] = without(whole[state.king], high) + low
        before[state.peasant] = without(whole[state.peasant], low) + high
    seats = clockwise_after(state.dealer, state.players)
    pack = tuple(before[seats[place % len(seats)]][place // len(seats)] for place in range(sum(map(len, before))))
    assert in_order(pack) == in_order(DECK * state.options.decks)
    return CLIMBING.deal(replace(state, round=state.round - 1), lambda occasion, deck: pack)[0]


@pytest.mark.parametrize("opening", ["all_twos", "any_twos"])
@pytest.mark.parametrize(("players", "decks"), TABLES)
def test_each_guess_is_a_deal_that_would_have_shown_the_seat_the_same(players, decks, opening):
    options = {"decks": decks, "opening": opening, "exchange": 2 + players % 2, "rounds": 3, "duels": False}
    for turn, state in enumerate(positions(CLIMBING, players, options, players)):
        if not any(state.played):
            opener, opened_with = state.turn, None
        elif opened_with is None:
            opened_with = state.played[opener]
        if turn % 7 and opened_with:
            continue
        guesser = Guesser(CLIMBING.view(state, state.turn), Random(turn))
        for _ in range(2):
            tallies, hands = guesser.guess(), guesser.hands()
            assert tallies == list(map(tally, hands))
            assert hands[state.turn] == state.hands[state.turn]
            whole = tuple(in_order(hand + played) for hand, played in zip(hands, state.played, strict=True))
            dealt = redealt(state, whole)
            assert (dealt.hands, dealt.turn) == (whole, opener)
            assert dealt.exchanges.get(state.turn) == state.exchanges.get(state.turn)
            if opened_with:
                after(dealt, Move("play", opened_with))


def holders(state, card, guesses=600):
    guesser, found = Guesser(CLIMBING.view(state, state.turn), Random(1)), Counter()
    for _ in range(guesses):
        guesser.guess()
        found.update(seat for seat, hand in enumerate(guesser.hands()) if card in hand)
    return {seat: count / guesses for seat, count in found.items()}


def test_with_nothing_to_go_on_a_card_is_as_likely_in_any_place():
    shares = holders(climbing("3C 4C", "5C 6C 7C", "8C", "9C 10C JC AC"), "AC")
    assert shares == pytest.approx({1: 3 / 8, 2: 1 / 8, 3: 4 / 8}, abs=0.06)


def test_a_pass_makes_a_higher_card_unlikely_but_not_impossible():
    state = after(after(climbing("3C 4C JD", "5C 6C", "7C 7D", "8C QC"), play("JD")), PASS)
    assert 0 < holders(state, "QC")[1] < 0.12


def by_style(state, style):
    """The styles again, one move at a time on the real state."""
    hand, position = tally(state.hands[state.turn]), position_in(CLIMBING.view(state, state.turn))
    if not (fits := playable(hand, position.rank, position.needed)):
        return NO_SET
    if style == PRACTISED:
        return habit(position, hand, sum(map(tally, state.hands)) - hand)
    rank = lowest(fits)
    count = hand >> rank & 15
    saves = style == THRIFTY and rank >= KINGS and position.rank != CLEAN and count < len(state.hands[state.turn])
    return rank, position.needed if saves else count


@pytest.mark.parametrize(("players", "decks"), TABLES)
def test_a_playout_ends_as_the_real_rules_do(players, decks):
    dice = Random(players)
    for start in list(positions(CLIMBING, players, {"decks": decks, "rounds": 1}, 3))[1::5]:
        styles = dice.choices((EAGER, THRIFTY, PRACTISED), k=players)
        first, hands = by_style(start, EAGER), list(map(tally, start.hands))
        points, _ = play_out(position_in(CLIMBING.view(start, start.turn)), first, hands, styles)

        state = after(start, as_move(start, *first))
        while state.turn is not None:
            state = after(state, as_move(state, *by_style(state, styles[state.turn])))
        assert points == state.scores[start.turn]


def test_the_ending_is_solved_as_a_search_of_the_real_rules_solves_it():
    @cache
    def peasant(hands, turn, table, passed):
        state = replace(start, hands=hands, turn=turn, table=table, passed=passed)
        losers = {loser_after(state, move) for move in CLIMBING.legal_moves(state, turn)}
        return 1 - turn if 1 - turn in losers else turn

    def loser_after(state, move):
        state = after(state, move)
        return state.peasant if state.turn is None else peasant(state.hands, state.turn, state.table[-1:], state.passed)

    dice, verdicts = Random(1), Counter()
    pack = [card for card in DECK if RANK[card] >= 9]
    for ending in range(80):
        dealt = dice.sample(pack, 9)
        table = dealt[8] if ending % 2 and RANK[dealt[8]] < 14 else ""
        start = climbing(" ".join(dealt[:4]), " ".join(dealt[4:8]), "", table=table)
        found = winning_move(position_in(CLIMBING.view(start, 0)), *map(tally, start.hands[:2]))
        assert (found is not None) == (peasant(start.hands, 0, start.table, ()) == 1)
        assert found is None or loser_after(start, as_move(start, *found)) == 1
        verdicts[found is None] += 1
    assert min(verdicts[True], verdicts[False]) > 10


def test_a_long_ending_is_left_to_the_trials():
    eight, nine = tally(cards("2C 3C 4C 5C 6C 7C 8C 9C")), tally(cards("6D 7D 8D 9D 10C JC QC KC AC"))
    assert small_enough(eight, eight)
    assert not small_enough(eight, nine)
