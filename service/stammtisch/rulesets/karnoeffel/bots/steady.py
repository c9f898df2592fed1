"""A club player's Karnöffel: take tricks cheaply, leave the partner's alone, and keep the trumps for later."""

from random import Random

from stammtisch.rules.cards import RANK, SUIT, Card
from stammtisch.rules.moves import Move
from stammtisch.rules.state import View

from ..rules.state import KarnoeffelSection
from ..rules.tricks import devil, power, team_of, trick_winner


def worth(card: Card, trump: str | None) -> int:
    """How loath a player is to part with a card. Trumps with powers count most, as they can take any suit."""
    if SUIT[card] == trump and (ruffs := power(card, "2S" if trump == "C" else "2C", trump)):
        return ruffs + 4
    return 17 if card == devil(trump) else RANK[card]


def play_steady(view: View[KarnoeffelSection], dice: Random) -> Move:
    trump = view.section.trump
    cards = sorted((move.cards[0] for move in view.legal_moves), key=lambda card: worth(card, trump))
    return Move("play", (_follow(view, cards) if view.table else _lead(cards, trump),))


def _lead(cards: list[Card], trump: str | None) -> Card:
    # The Devil and the plain high cards are at their best when led. Trumps can wait.
    if devil(trump) in cards:
        return devil(trump)
    plain = [card for card in cards if worth(card, trump) == RANK[card]]
    return plain[-1] if plain else cards[0]


def _follow(view: View[KarnoeffelSection], cards: list[Card]) -> Card:
    assert view.you is not None
    trump, lead = view.section.trump, view.table[0].cards[0]
    to_beat = max(power(play.cards[0], lead, trump) for play in view.table)
    takers = [card for card in cards if power(card, lead, trump) > to_beat]
    if team_of(trick_winner(view.table, trump)) == team_of(view.you):
        return next((card for card in cards if card not in takers), cards[0])
    return takers[0] if takers else cards[0]
