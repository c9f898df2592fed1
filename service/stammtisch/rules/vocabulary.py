"""The words that a template's forms are made of: cards and small numbers. Each language translates them."""

from stammtisch.rules.cards import JOKER, RANKS

_RANKS = {rank: rank for rank in RANKS} | {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

# By form and value. There is a template for each rank, since articles and endings go by its gender.
WORDS = {
    "name": {rank: f"the {name} of {{suit:suit}}" for rank, name in _RANKS.items()},
    "set": {rank: f"{{count:one=one {name}|other={{count:word}} {name}s}}" for rank, name in _RANKS.items()},
    "rank": {rank: f"{name}s" for rank, name in _RANKS.items()},
    "suit": {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"},
    "word": {str(number): word for number, word in enumerate(_NUMBERS, 1)},
}
WORDS["name"][JOKER] = "a joker"
SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def spoken(card: str) -> str:
    """A card that is none of the 52: RED_7 is "red 7"."""
    return card.lower().replace("_", " ")
