"""The pack as numbers, for speed. Suits are renamed so that hearts are always trump and one set of tables serves."""

from stammtisch.rules.cards import SUIT, SUITS, Card

from ..rules import PACK
from ..rules.tricks import devil, power

TRUMP = "H"
NUMBERS = range(len(PACK))
DEVIL = PACK.index(devil(TRUMP))

# POWERS[lead][card], straight from the rules.
POWERS = tuple(tuple(power(card, lead, TRUMP) for card in PACK) for lead in PACK)
# To those who follow, leads of one suit differ only in the power to beat, so the suit's 10 stands for them all.
SUIT_LED = tuple(PACK.index(f"10{SUIT[lead]}") for lead in PACK)


def _numbered(trump: str) -> dict[Card, int]:
    renamed = {trump: TRUMP, TRUMP: trump}
    return {card: PACK.index(card[:-1] + renamed.get(SUIT[card], SUIT[card])) for card in PACK}


# NUMBER[trump][card]
NUMBER: dict[str | None, dict[Card, int]] = {trump: _numbered(trump) for trump in SUITS}
