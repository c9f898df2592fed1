"""The bots under random mixtures of house rules. What `strong` imagines is held against the real rules."""

from collections import Counter
from functools import cache, partial
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from stammtisch import bots
from stammtisch.rules.cards import DECK, RANK, without
from stammtisch.rules.moves import PASS, Move
from stammtisch.rules.state import clockwise_after
from stammtisch.rulesets.king_and_peasant.bots.endgame import winning_move
from stammtisch.rulesets.king_and_peasant.bots.guessing import Guesser
from stammtisch.rulesets.king_and_peasant.bots.history import tables_in
from stammtisch.rulesets.king_and_peasant.bots.playout import EAGER, PRACTISED, THRIFTY, habit, play_out, position_in
from stammtisch.rulesets.king_and_peasant.bots.tally import NO_SET, shifts_under, tally
from tests.bots.tables import CLIMBING, SHUFFLE, cards, choice, climbing, play, positions
from tests.rules.conformance.games import steps


@cache
def states():
    """From games at 3 to 12 seats, with one deck or two, and with people coming and going."""
    met = [step.before for step in steps(CLIMBING.id, one_in=12) if step.move]
    return [state for state in met if state.phase in ("play", "exchange")]


def in_play():
    return [state for state in states() if state.phase == "play"]


def view_of(state):
    return CLIMBING.view(state, state.turn)


def after(state, move):
    return CLIMBING.move(state, state.turn, move, SHUFFLE, last_call=True)[0]


def under(state, **options):
    options = replace(state.options, **options)
    order = replace(state, options=options).ranking.in_order
    return replace(state, options=options, hands=tuple(map(order, state.hands)))


def tallies(state):
    return [tally(hand, shifts_under(state.ranking)) for hand in state.hands]


def as_move(state, rank, count):
    held = [card for card in state.hands[state.turn] if 4 * state.ranking.height[card] == rank]
    assert len(held) >= count
    return Move("play", tuple(held[:count])) if count else PASS


def test_the_sample_has_every_house_rule_at_work():
    assert {len(state.taken_seats) for state in states()} >= set(range(3, 13))
    for rule in ("twos_high", "equal_rank", "final_pass", "revolution", "king_chooses", "count", "decks"):
        assert len({getattr(state.options, rule) for state in states()}) == 2
    assert any(state.ranks_reversed for state in states())
    assert any(state.phase == "exchange" for state in states())
    assert any(state.turn in (state.vices or ()) and state.exchanges for state in states())
    assert any(state.open_seats for state in states())
    assert any(state.sitting_out for state in states())


def test_no_bot_offers_an_illegal_move(monkeypatch):
    levels = bots.bots_of(CLIMBING.id)
    monkeypatch.setattr(levels, "strong", partial(levels.strong, work=40))
    for state, level in product(states(), bots.LEVELS):
        move = choice(level, CLIMBING, state)
        assert after(state, move) != state
        assert move.type == "give" or move in view_of(state).legal_moves


def by_style(state, style):
    """The styles again, from the rules' own list of moves."""
    hand, height = state.hands[state.turn], state.ranking.height
    if style == PRACTISED:
        hands = tallies(state)
        return habit(position_in(view_of(state)), hands[state.turn], sum(hands) - hands[state.turn])
    held = Counter(height[card] for card in hand)
    plays = [(height[move.cards[0]], len(move.cards)) for move in view_of(state).legal_moves if move.cards]
    if style == THRIFTY and state.ranking.same_count:
        plays = [(rank, count) for rank, count in plays if rank >= 11 or count == held[rank]]
    if not plays:
        return NO_SET
    rank = min(plays)[0]
    saves = style == THRIFTY and rank >= 11 and state.table and len(held) > 1
    return 4 * rank, (min if saves else max)(count for other, count in plays if other == rank)


def test_a_playout_ends_as_the_real_rules_do():
    dice = Random(1)
    for start in dice.sample([state for state in in_play() if any(state.played)], 250):
        styles = dice.choices((EAGER, THRIFTY, PRACTISED), k=start.players)
        first = by_style(start, dice.choice((EAGER, PRACTISED)))
        points, _ = play_out(position_in(view_of(start)), first, tallies(start), styles)

        state = after(start, as_move(start, *first))
        while state.turn is not None:
            state = after(state, as_move(state, *by_style(state, styles[state.turn])))
        assert points == state.last_round.points[start.turn]


def test_an_ending_is_solved_as_a_search_of_the_real_rules_solves_it():
    def loser_after(state, move):
        state = after(state, move)
        if state.turn is None:
            return state.peasant
        key = (state.hands, state.turn, state.table[-1:], state.passed, state.ranks_reversed)
        if key not in losers:
            escapes = any(loser_after(state, move) != state.turn for move in view_of(state).legal_moves)
            losers[key] = next(seat for seat in range(3) if state.hands[seat] and (seat != state.turn) == escapes)
        return losers[key]

    dice, verdicts = Random(1), Counter()
    for _ in range(400):
        # Few ranks make for fours, and the third player's going out for the odd positions.
        pack = [card for card in DECK * 2 if RANK[card] in (2, 3, 9, 13, 14)]
        dealt = dice.sample(pack, 12)
        flags = {name: dice.random() < 0.5 for name in ("twos_high", "equal_rank", "final_pass", "revolution")}
        state = replace(climbing("2C", "3C", "4C"), hands=(dealt[:5], dealt[5:10], dealt[10:]), turn=dice.randrange(3))
        state, losers = under(state, count=dice.choice(["same", "at_least"]), **flags), {}
        if dice.random() < 0.3:
            four = (dealt[0],) * 4
            state = under(replace(state, hands=((*four, *dealt[1:3]), *state.hands[1:])))
        while all(state.hands):
            state = after(state, dice.choice(view_of(state).legal_moves))
        if dice.random() < 0.3 and state.table:
            state = after(state, PASS)
        hands, me = tallies(state), state.turn
        found = winning_move(position_in(view_of(state)), hands[me], sum(hands) - hands[me])
        assert (found is not None) == any(loser_after(state, move) != me for move in view_of(state).legal_moves)
        assert found is None or loser_after(state, as_move(state, *found)) != me
        verdicts[found is None] += 1
    assert min(verdicts[True], verdicts[False]) > 50


def redealt(state, whole):
    """Undoes the exchanges in these hands, stacks the pack to match, and lets the real rules deal it."""
    before, gift, order = list(whole), None, state.ranking.in_order
    swaps = ((state.king, state.peasant, state.options.exchange), (*(state.vices or (None, None)), 1))
    for upper, lower, count in swaps if state.exchanges else ():
        if upper is None:
            continue
        chosen = state.options.king_chooses and upper == state.king
        if state.turn in (upper, lower):
            up, down = state.exchanges[upper].received, state.exchanges[upper].gave
        else:
            down = whole[lower][-count:] if chosen else whole[lower][:count]
            up = order(whole[upper] + down)[-count:] if chosen else whole[upper][-count:]
        before[upper], before[lower] = without(whole[upper] + down, up), without(whole[lower] + up, down)
        gift = Move("give", down) if chosen else gift
    seats = [seat for seat in clockwise_after(state.dealer, state.players) if before[seat]]
    pack = tuple(before[seats[place % len(seats)]][place // len(seats)] for place in range(sum(map(len, before))))
    assert Counter(pack) == Counter(DECK * state.options.decks)
    fresh = replace(state, round=state.round - 1, exchanges={}, ranks_reversed=False, played=((),) * state.players)
    dealt = CLIMBING.deal(replace(fresh, table=(), passed=()), lambda occasion, deck: pack)[0]
    return after(dealt, gift) if gift else dealt


@pytest.mark.parametrize("number", range(20))
def test_each_guess_is_a_deal_that_would_have_shown_the_seat_the_same(number):
    dice = Random(number)
    options = {name: dice.random() < 0.5 for name in ("twos_high", "revolution", "king_chooses", "final_pass")}
    options |= {"leader": dice.choice(["lowest_club", "lowest_club", "king", "peasant"]), "exchange": (number + 1) % 4}
    options |= {"vice_titles": number % 5 > 0, "decks": dice.randint(1, 2), "rounds": 2, "duels": False}
    for state in positions(CLIMBING, 3 + number % 10, options, number):
        if state.phase != "play":
            continue
        if not any(state.played):
            opener, turns = state.turn, 0
        turns += 1
        if state.round == 1 or (turns > state.players and turns % 11):
            continue
        guesser = Guesser(view_of(state), dice)
        assert guesser.guess() == tallies(replace(state, hands=guesser.hands()))
        whole = tuple(map(state.ranking.in_order, map(tuple.__add__, guesser.hands(), state.played)))
        dealt = redealt(state, whole)
        assert (dealt.hands, dealt.turn) == (whole, opener)
        assert dealt.exchanges.get(state.turn) == state.exchanges.get(state.turn)


def test_no_table_from_before_a_revolution_is_read():
    met = Counter()
    for seed in range(20):
        for state in positions(CLIMBING, 3, {"rounds": 1, "revolution": True, "decks": 2}, seed, ("steady",)):
            if state.turn is not None:
                last, now = (any(len(play.cards) >= 4 for play in table) for table in (state.last_table, state.table))
                met[last, now] += 1
                expected = [()] if now else [state.table] if last else [state.last_table, state.table]
                assert tables_in(view_of(state)) == expected
    assert len(met) == 4


def steady(*hands, table="", reversed=False, **options):
    return choice("steady", CLIMBING, replace(under(climbing(*hands, table=table), **options), ranks_reversed=reversed))


def test_steady_keeps_its_2s_when_they_are_high():
    assert steady("2C 2D 5C 9C", "6C", "7C", twos_high=True) == play("5C")
    assert steady("2C 2D 5C 9C", "6C", "7C", table="AC", twos_high=True) == play("2C")


def test_steady_leads_its_aces_after_a_revolution():
    assert steady("3C 9C AC AD", "6C", "7C", revolution=True, reversed=True) == play("AC AD")


def test_steady_follows_with_a_whole_set_when_the_count_must_be_the_same():
    assert steady("3C 8C 8D 10C", "5C", "6C", table="7C", count="same") == play("10C")


def test_steady_makes_a_revolution_only_with_a_low_hand():
    assert steady("3C 3D 3H 3S 4C 6C", "5C", "7C", revolution=True) == play("3C 3D 3H 3S")
    assert steady("3C 3D 3H 3S QC KC AC", "5C", "7C", revolution=True) == play("3C 3D 3H")


@pytest.mark.parametrize("level", ["steady", "strong"])
def test_a_king_gives_lone_low_cards_and_keeps_its_sets(level):
    state = under(climbing("2C 3C 3D 3H 4C 6C 9C KC AC", "5C", "7C"), king_chooses=True, twos_high=True)
    assert choice(level, CLIMBING, replace(state, phase="exchange", king=0, peasant=1)) == Move("give", cards("4C 6C"))


def test_strong_goes_out_by_a_revolution_that_nobody_can_answer():
    state = under(climbing("3C 4C 9C 9D 9H 9S", "KC KD AC", "QC AD AH"), revolution=True, count="same")
    assert choice("strong", CLIMBING, state) == play("9C 9D 9H 9S")
