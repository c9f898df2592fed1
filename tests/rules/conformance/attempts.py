"""Moves to try in a position, legal and not."""

from collections.abc import Iterator
from itertools import combinations, groupby
from random import Random

from stammtisch.rules import RULESETS
from stammtisch.rules.moves import IllegalMove, Move
from tests.rules.conformance.games import Step
from tests.rules.conformance.oracles import FRENCH_DECK, height

EVERY_MOVE = list(dict.fromkeys(move for rules in RULESETS.values() for move in rules.moves))


def attempts(hand: tuple[str, ...], dice: Random) -> Iterator[Move]:
    for word in [*EVERY_MOVE, "resign"]:
        yield Move(word)
        yield Move(word, hand[:1] or ("2C",))
    for _, same_rank in groupby(hand, height):
        cards = list(same_rank)
        for count in range(1, len(cards) + 1):
            for chosen in combinations(cards, count):
                yield Move("play", tuple(dice.sample(chosen, count)))
        yield Move("play", (*cards, cards[0]))
        yield Move("play", (cards[0], cards[0]))
        yield Move("play", (cards[0], dice.choice(hand)))
        yield Move("play", (cards[0], cards[0][:-1] + dice.choice("CDHS")))
    for count in range(1, min(len(hand), 4) + 1):
        yield Move("give", tuple(dice.sample(hand, count)))
        yield Move("give", (*dice.sample(hand, count - 1), dice.choice(FRENCH_DECK)))
    for card in [*dice.sample(FRENCH_DECK, 6), "2C", "joker"]:
        yield Move("play", (card,))


def refusal(step: Step, state, seat: int, move: Move) -> tuple[str, str] | None:
    """The code and detail, or None if the move is accepted. Any error but IllegalMove fails the test."""
    try:
        step.rules.move(state, seat, move, step.shuffle)
    except IllegalMove as illegal:
        return illegal.code, illegal.detail
    return None
