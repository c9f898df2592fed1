"""Twins of a game: the same to one viewer, and different in all that this viewer cannot see."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from stammtisch.rules.chance import Shuffle
from stammtisch.rules.moves import Move
from stammtisch.rules.state import State
from tests.rules.conformance.games import Step
from tests.rules.conformance.oracles import ORACLES, hand_order


def twin_state(step: Step, viewer: int | None, dice: Random, move: Move | None = None) -> State:
    """The state before the step, with the hidden cards dealt afresh. What `move` will show stays put."""
    state, oracle = step.before, ORACLES[step.rules.id]
    placed = oracle.cards_placed(state, move)
    kept = [
        Counter(hand if seat == viewer else [card for card in hand if card in placed])
        for seat, hand in enumerate(state.hands)
    ]
    if move:
        kept[state.turn] |= Counter(move.cards)
    hidden = Counter(oracle.pack(state))
    for cards in (*kept, *state.played):
        hidden.subtract(cards)
    stock = list(hidden.elements())
    dice.shuffle(stock)
    order = hand_order(step.rules.options_in_force(state))
    hands = tuple(
        tuple(sorted([*keep.elements(), *(stock.pop() for _ in range(len(hand) - keep.total()))], key=order))
        for hand, keep in zip(state.hands, kept, strict=True)
    )
    return oracle.redraw_other_secrets(replace(state, hands=hands), viewer, move, dice)


def twin_shuffle(step: Step, viewer: int | None, dice: Random) -> Shuffle:
    """The step's shuffle, with the cards that the viewer will not see swapped about."""

    def shuffle(occasion, deck):
        real = step.shuffle(occasion, deck)
        may_hold = ORACLES[step.rules.id].may_hold(step.after, viewer, real)
        cards = list(real)
        for here in range(len(cards)):
            there = dice.randrange(len(cards))
            if may_hold(here, cards[there]) and may_hold(there, cards[here]):
                cards[here], cards[there] = cards[there], cards[here]
        return tuple(cards)

    return shuffle
