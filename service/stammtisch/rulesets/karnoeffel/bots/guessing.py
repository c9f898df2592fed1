"""Guesses at the hidden cards that agree with all that a seat knows.

The trump suit follows from the face-up cards alone, so it tells nothing more about the hidden ones.
"""

from bisect import bisect
from itertools import accumulate
from random import Random

from stammtisch.rules.state import View

from ..rules import PLAYERS
from ..rules.state import KarnoeffelSection
from .pack import DEVIL, NUMBER, NUMBERS
from .playout import Position
from .styles import STYLES

# How often a player passes over a card that their style prefers. Never 0: people do as they please.
WHIM = 0.1


def retrace(view: View[KarnoeffelSection]) -> tuple[list[tuple[Position, int]], Position]:
    """Each card of the round with the position that it was played in, and the position now."""
    assert view.dealer is not None
    number = NUMBER[view.section.trump]
    position, history = Position((view.dealer + 1) % PLAYERS), []
    for count in range(sum(map(len, view.played))):
        card = number[view.played[position.turn][count // PLAYERS]]
        history.append((position, card))
        position = position.after(card)
    return history, position


class Guesser:
    def __init__(self, view: View[KarnoeffelSection], history: list[tuple[Position, int]]) -> None:
        number = NUMBER[view.section.trump]
        self._counts = view.card_counts
        self._known = [
            [number[card] for card in (view.hand if seat == view.you else (shown,)) if card not in view.played[seat]]
            for seat, shown in enumerate(view.section.face_up)
        ]
        seen = {card for _, card in history}.union(*self._known)
        self._unseen = [card for card in NUMBERS if card not in seen]
        self._devil_first_lead = view.options["devil_first_lead"]
        self._readings = {seat: self._read(seat, history) for seat in range(PLAYERS) if seat != view.you}

    def guess(self, dice: Random) -> tuple[list[list[int]], list[int]]:
        """Four hands, and a style for each seat that fits its play so far."""
        hands, styles = [known.copy() for known in self._known], [0] * PLAYERS
        dealt = set()
        for seat, (style_odds, card_odds) in self._readings.items():
            styles[seat] = bisect(style_odds, dice.random() * style_odds[-1])
            hand, odds = hands[seat], card_odds[styles[seat]]
            while len(hand) < self._counts[seat]:
                card = self._unseen[bisect(odds, dice.random() * odds[-1])]
                if card not in dealt:
                    dealt.add(card)
                    hand.append(card)
        return hands, styles

    def _read(self, seat: int, history: list[tuple[Position, int]]) -> tuple[list[float], list[list[float]]]:
        """Running totals of the odds of each style, and for each style of each unseen card."""
        plays = [(position, card) for position, card in history if position.turn == seat]
        hidden = self._counts[seat] - len(self._known[seat])
        style_odds, card_odds = [], []
        for style in STYLES:
            # `odds[card]` is how well the seat's plays fit with its having held that card all along.
            odds, fit = [1.0] * len(NUMBERS), 1.0
            for position, played in plays:
                fit *= odds[played]
                order = position.order(style)
                barred = DEVIL if position == history[0][0] and not self._devil_first_lead else None
                for card in NUMBERS:
                    if order(card) < order(played) and card != barred:
                        odds[card] *= WHIM
            for card in self._known[seat]:
                fit *= odds[card]
            card_odds.append(list(accumulate(odds[card] for card in self._unseen)))
            style_odds.append(fit * (card_odds[-1][-1] / len(self._unseen)) ** hidden)
        return list(accumulate(style_odds)), card_odds
