"""All chance in a game comes from its secret."""

import hashlib
import hmac
from collections.abc import Callable, Iterable

from stammtisch.rules.cards import Cards

# Takes the occasion ("deal/3") and a deck. The same occasion always gives the same order.
Shuffle = Callable[[str, Cards], Cards]


def derive(secret: bytes, purpose: str) -> bytes:
    """256 bits that tell nothing of the secret, or of what it gives for any other purpose."""
    return hmac.digest(secret, purpose.encode(), "sha256")


def secret_from(seed: str) -> bytes:
    return hashlib.sha256(seed.encode()).digest()


def commitment_to(secret: bytes) -> str:
    """What can be shown before the deal, and binds the service to this secret."""
    return hashlib.sha256(secret).hexdigest()


def key_with(secret: bytes, entropy: Iterable[str]) -> bytes:
    """What the deals come from: the secret, once each of the players' strings has been stirred in."""
    for text in entropy:
        secret = derive(secret, f"entropy/{text}")
    return secret


def shuffle_with(secret: bytes) -> Shuffle:
    def shuffle(occasion: str, deck: Cards) -> Cards:
        # Sorting by independent 256-bit keys makes every order equally likely.
        places = sorted(range(len(deck)), key=lambda place: derive(secret, f"shuffle/{occasion}/{place}"))
        return tuple(deck[place] for place in places)

    return shuffle
