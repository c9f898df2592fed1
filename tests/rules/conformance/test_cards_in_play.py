"""Cards are conserved, and the deals are settled by the secret alone."""

from collections import Counter
from itertools import chain, pairwise
from random import Random

from stammtisch.rules.chance import shuffle_with
from tests.rules.conformance.games import games, play_out, steps
from tests.rules.conformance.oracles import ORACLES, hand_order


def all_cards(state):
    return sorted(chain(*state.hands, *state.played))


def deals(game):
    return [event.secrets for step in game for event in step.events if event.type == "dealt"]


def test_a_deal_hands_out_the_right_number_of_cards_from_the_pack_and_gathers_the_old_ones(ruleset):
    oracle = ORACLES[ruleset]
    for step in steps(ruleset):
        if (state := step.after).round != step.before.round:
            assert state.round == step.before.round + 1
            assert not any(state.played) and not state.table
            assert len(all_cards(state)) == oracle.cards_dealt(state)
            assert Counter(all_cards(state)) <= Counter(oracle.pack(state))
            sizes = [len(hand) for seat, hand in enumerate(state.hands) if seat not in state.open_seats]
            if state.phase == "exchange":  # The King has yet to give as many back.
                [deal] = [event for event in step.events if event.type == "dealt"]
                sizes = [count for count in deal.facts["card_counts"] if count]
            assert max(sizes) - min(sizes) <= 1
            assert sum(sizes) == oracle.cards_dealt(state)


def test_within_a_round_only_the_cards_played_move_from_the_movers_hand_to_their_pile(ruleset):
    for step in steps(ruleset):
        before, after = step.before, step.after
        if before.phase == after.phase == "play" and after.round == before.round:
            for seat in range(before.players):
                cards = step.move.cards if seat == before.turn else ()
                assert sorted(after.hands[seat] + cards) == sorted(before.hands[seat])
                assert after.played[seat] == before.played[seat] + cards
            assert all(card in after.played[play.seat] for play in after.table for card in play.cards)


def test_hands_are_in_order_and_outside_the_play_of_a_round_they_and_the_table_are_empty(ruleset):
    for step in steps(ruleset, one_in=5):
        state = step.after
        order = hand_order(step.rules.options_in_force(state))
        assert all(list(hand) == sorted(hand, key=order) for hand in state.hands)
        assert state.phase in ("play", "exchange") or not (any(state.hands) or state.table)


def test_the_last_seat_deals_first_and_the_deal_moves_clockwise(ruleset):
    for game in games(ruleset):
        assert (game[0].before.dealer, game[0].after.dealer) == (None, game[0].before.players - 1)
        for earlier, step in pairwise(game):
            dealer, after = earlier.after.dealer, step.after
            if after.round != earlier.after.round:
                seats = [seat for seat in range(after.players) if seat not in after.open_seats]
                dealer = min((seat for seat in seats if seat > dealer), default=seats[0])
            assert after.dealer == dealer


def test_play_never_shifts_later_deals(ruleset):
    later_deals = 0
    for game in [game for game in games(ruleset) if not game[0].rules.drops_in(game[0].before)][:15]:
        rules, table = game[0].rules, game[0].before
        other = play_out(rules, table.players, rules.options_in_force(table), game[0].shuffle, Random(1))
        assert [step.move for step in other] != [step.move for step in game]
        rounds = min(len(deals(game)), len(deals(other)))
        assert deals(other)[:rounds] == deals(game)[:rounds]
        later_deals += rounds - 1
    assert later_deals >= 10


def test_no_two_shuffles_of_a_game_share_an_occasion(ruleset):
    occasions = []

    def shuffle(occasion, deck):
        occasions.append(occasion)
        return shuffle_with(bytes(32))(occasion, deck)

    for game in games(ruleset)[:15]:
        rules, table = game[0].rules, game[0].before
        occasions.clear()
        other = play_out(rules, table.players, rules.options_in_force(table), shuffle, Random(len(game)))
        assert len(set(occasions)) == len(occasions) >= len(deals(other))
