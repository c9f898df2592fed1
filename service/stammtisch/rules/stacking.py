"""Positions set up for tests: cards that a hand must be dealt, the rest being shuffled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from stammtisch.rules.cards import Card, Cards, without
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.sentences import Sentence
from stammtisch.rules.state import State, dealer_of

Deals = Sequence[Sequence[Sequence[Card]]]  # by round, and then by seat


def faults(rules: Ruleset[Any, Any], state: State, deals: Deals) -> dict[str, Sentence]:
    """What keeps this table from being dealt so, by where the fault is: `deals[0][2]` is round 1, seat 2."""
    if rules.drops_in(state):
        return {"deals": Sentence("Hands cannot be set up where people drop in: the seats may change.")}
    return {
        "deals" + "".join(f"[{place}]" for place in (round - 1, *seat)): fault
        for round, hands in enumerate(deals, 1)
        for seat, fault in _faults_of_round(rules, state, round, hands)
    }


def _faults_of_round(
    rules: Ruleset[Any, Any], state: State, round: int, hands: Sequence[Sequence[Card]]
) -> Iterator[tuple[tuple[int, ...], Sentence]]:
    if len(hands) > state.players:
        counts = {"round": round, "listed": len(hands), "seats": state.players}
        yield (), Sentence("Round {round} lists {listed} hands, but the table has {seats} seats.", **counts)
        return
    pack, named = Counter(rules.pack(state)), Counter[Card]()
    for seat, hand in enumerate(hands):
        named.update(hand)
        most = len(_places(rules, state, pack.total(), round, seat))
        card = next((card for card in hand if named[card] > pack[card]), None)
        if len(hand) > most:
            counts = {"round": round, "seat": seat, "most": most, "listed": len(hand)}
            yield (seat,), Sentence("In round {round} seat {seat} is dealt {most} cards, not {listed}.", **counts)
        elif card is not None and card not in pack:
            yield (seat,), Sentence("This game's pack has no {card}.", card=card)
        elif card is not None:
            values = {"round": round, "card": card, "listed": named[card], "held": pack[card]}
            yield (seat,), Sentence("Round {round} lists {card} {listed} times, but the pack has {held}.", **values)


def stacked(shuffle: Shuffle, rules: Ruleset[Any, Any], state: State, deals: Deals) -> Shuffle:
    """A shuffle that deals each seat its cards first, in their order. The deals must be without `faults`."""

    def stacked_shuffle(occasion: str, deck: Cards) -> Cards:
        kind, _, number = occasion.partition("/")
        if kind != "deal" or int(number) > len(deals):
            return shuffle(occasion, deck)
        round = int(number)
        hands = deals[round - 1]
        fixed = {
            place: card
            for seat, hand in enumerate(hands)
            for place, card in zip(_places(rules, state, len(deck), round, seat), hand, strict=False)
        }
        rest = iter(shuffle(occasion, without(deck, chain(*hands))))
        return tuple(fixed.get(place) or next(rest) for place in range(len(deck)))

    return stacked_shuffle


def _places(rules: Ruleset[Any, Any], state: State, pack: int, round: int, seat: int) -> range:
    """Where in the shuffled pack a seat's cards lie."""
    players, each = state.players, rules.cards_each(state, round)
    dealt = pack if each is None else each * players
    return range((seat - dealer_of(round, players) - 1) % players, dealt, players)
