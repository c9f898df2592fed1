"""What a player can do, and why it may not be allowed."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from stammtisch.rules.cards import Cards
from stammtisch.rules.sentences import Sentence

# What the codes mean that more than one game may give.
COMMON_REFUSALS = {
    "wrong_phase": "This type of move does not belong to the current phase.",
    "card_not_held": "A card is not in the mover's hand.",
    "card_listed_twice": "A card is listed more often than it is held.",
    "cannot_pass": "The mover leads, or the game has no passing.",
}


Args = dict[str, Any]


class Arg(Struct, frozen=True):
    """Something that a move may name besides its cards. Whether it must is for the game's `objection` to say."""

    name: str
    description: str
    choices: Sequence[str] | Sequence[int]  # texts, truths or whole numbers, such as SUITS or range(1, 8)
    secret: bool = False  # Only the mover learns it, until the round is over.


class Move(Struct, frozen=True):
    type: str
    cards: Cards = ()
    args: Args = {}

    def __hash__(self) -> int:
        return hash((self.type, self.cards))


PASS = Move("pass")


class IllegalMove(Exception):
    """A well-formed move that the rules refuse. It speaks only of what the mover may know."""

    def __init__(self, code: str, detail: str, **params: Any) -> None:
        """With `params`, `detail` is the template of a `Sentence`. Most are never read, so it is filled in later."""
        super().__init__(code, detail)
        self.code = code
        self.template = detail
        self.params = params

    @cached_property
    def detail(self) -> str:
        return Sentence(self.template, **self.params)

    def __str__(self) -> str:
        return self.detail


def not_held(hand: Cards, cards: Cards) -> IllegalMove | None:
    for card in cards:
        held, listed = hand.count(card), cards.count(card)
        if not held:
            return IllegalMove("card_not_held", "You do not hold {card}.", card=card)
        if listed > held:
            counts = {"card": card, "listed": listed, "held": held}
            return IllegalMove("card_listed_twice", "You listed {card} {listed} times but hold only {held}.", **counts)
    return None
