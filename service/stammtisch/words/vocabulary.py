"""The words that forms are made of: cards and small numbers. Each language translates them."""

from stammtisch.rules.cards import RANKS, rank_name

_RANK_NAMES = {rank: rank_name(number) for number, rank in enumerate(RANKS, 2)}

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# A template for each rank, since articles and endings go by its gender.
CARDS = {rank: f"the {name} of {{suit:suit}}" for rank, name in _RANK_NAMES.items()}
SETS = {rank: f"{{count:one=one {name}|other={{count:word}} {name}s}}" for rank, name in _RANK_NAMES.items()}
RANKS_IN_PLURAL = {rank: f"{name}s" for rank, name in _RANK_NAMES.items()}
COURT_LETTERS = ("J", "Q", "K", "A")
NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1))
NUMBERS |= {9: "nine", 10: "ten", 11: "eleven", 12: "twelve"}

TEMPLATES = (
    *SUITS.values(),
    *CARDS.values(),
    *SETS.values(),
    *RANKS_IN_PLURAL.values(),
    *COURT_LETTERS,
    *NUMBERS.values(),
)
