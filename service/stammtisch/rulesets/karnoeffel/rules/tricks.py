"""Who wins a trick, why, and for which team."""

from collections.abc import Sequence

from stammtisch.rules.cards import JACK, KING, QUEEN, RANK, SUIT, Card
from stammtisch.rules.state import Play

# The ladder above the plain cards of the suit led, which count as their rank, 2 to 10.
_TRUMP_POWERS = {JACK: 20, 6: 18, 2: 17, 3: 15, 4: 13, 5: 11}
_DEVIL_POWER = 19
_NAMES = {
    20: "karnoeffel",
    _DEVIL_POWER: "devil",
    18: "pope",
    17: "kaiser",
    15: "oberstecher",
    13: "unterstecher",
    11: "farbenstecher",
}
_PLAIN = "highest_of_suit_led"
REASONS = (*_NAMES.values(), _PLAIN)
_COURT_POWERS = {KING: 16, QUEEN: 14, JACK: 12}


def team_of(seat: int) -> int:
    return seat % 2


def devil(trump: str | None) -> Card:
    return f"7{trump}"


def power(card: Card, lead: Card, trump: str | None) -> int:
    """The card's height on the ladder in a trick opened by `lead`. A discard has 0."""
    rank, suit = RANK[card], SUIT[card]
    if suit == trump:
        if rank in _TRUMP_POWERS:
            return _TRUMP_POWERS[rank]
        if card == lead == devil(trump):
            return _DEVIL_POWER
    return _COURT_POWERS.get(rank, rank) if suit == SUIT[lead] else 0


def trick_winner(plays: Sequence[Play], trump: str | None) -> int:
    lead = plays[0].cards[0]
    return max(plays, key=lambda play: power(play.cards[0], lead, trump)).seat


def why_won(plays: Sequence[Play], trump: str | None) -> tuple[Card, str]:
    """The card that won the trick, and which of the REASONS made it win."""
    cards = [play.cards[0] for play in plays]
    height, card = max((power(card, cards[0], trump), card) for card in cards)
    return card, _NAMES.get(height, _PLAIN)
