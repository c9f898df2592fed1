"""Playing cards, written as rank then suit: 2C, 10H, QS, AD. A game may have others, such as JOKER."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

Card = str
CardValue = Annotated[Card, Meta(title="Card")]  # a field that the OpenAPI document shows as a card, not as any text
Cards = tuple[CardValue, ...]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
JACK, QUEEN, KING, ACE = 11, 12, 13, 14

DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK: dict[Card, int] = {card: 2 + place // 4 for place, card in enumerate(DECK)}
SUIT: dict[Card, str] = {card: card[-1] for card in DECK}

JOKER = "JOKER"

_CODE = re.compile("[A-Z0-9_]{1,16}")
_PLACE = {card: place for place, card in enumerate(DECK)}
_AS_TYPED = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", "\ufe0e\ufe0f\u200b\ufeff")


def as_code(text: str) -> Card | None:
    """Read any game's card as people type it: any case, T for 10, suit symbols, stray spaces."""
    if text in RANK:
        return text
    card = "".join(unicodedata.normalize("NFKC", text).translate(_AS_TYPED).split()).upper()
    if card.startswith("T") and card[1:] in SUITS:
        return "10" + card[1:]
    return card if _CODE.fullmatch(card) else None


def parse_card(text: str) -> Card | None:
    """The same, for the 52."""
    return card if (card := as_code(text)) in RANK else None


def in_order(cards: Iterable[Card]) -> Cards:
    """By rank, then clubs, diamonds, hearts, spades. Any others come last."""
    return tuple(sorted(cards, key=lambda card: (_PLACE.get(card, len(DECK)), card)))


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """The hand less one copy of each of the cards."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def by_rank(hand: Cards) -> dict[int, Cards]:
    sets: dict[int, Cards] = {}
    for card in hand:
        sets[RANK[card]] = (*sets.get(RANK[card], ()), card)
    return sets


def deal_round(cards: Sequence[Card], players: int, dealer: int) -> tuple[Cards, ...]:
    """One card at a time from the dealer's left. Each hand is in the order dealt."""
    return tuple(tuple(cards[(seat - dealer - 1) % players :: players]) for seat in range(players))
