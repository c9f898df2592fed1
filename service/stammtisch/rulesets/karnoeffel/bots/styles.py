"""Ways in which people play a card. A style puts the whole pack in order, and its player takes the first held."""

from collections.abc import Callable
from functools import cache

from stammtisch.rules.cards import JACK, KING, QUEEN, RANK

from ..rules import PACK, TRICKS
from .pack import DEVIL, NUMBERS, POWERS, SUIT_LED, TRUMP
from .steady import worth

# BOLD leads its best card and THRIFTY its best plain one. Both take what they can, cheaply.
# SHREWD weighs the chance of this trick against what the card may do later.
STYLES = BOLD, THRIFTY, SHREWD = range(3)

# Gives a card's place in the order of preference.
Order = Callable[[int], int]

# SHREWD's figures were fitted in play against the other two styles in equal parts.
# Roughly the share of a later trick that a card is good for.
_TRUMP_PROMISE = {"JH": 0.9, "6H": 0.8, "2H": 0.72, "3H": 0.58, "4H": 0.48, "5H": 0.38, "7H": 0.1}
_COURT_PROMISE = {KING: 0.2, QUEEN: 0.13, JACK: 0.08}
# How often a player who can go higher does, and how often a partner then wins the trick back.
_WILLING = 0.65
_WINS_BACK = 0.37


@cache
def lead_order(style: int, won: int, lost: int) -> Order:
    """For a leader whose team has won and lost so many tricks."""

    def reluctance(card: int) -> float:
        height = POWERS[card][card]
        if style == BOLD:
            return -height
        if style == THRIFTY:
            value = worth(PACK[card], TRUMP)
            return -height if card == DEVIL or value == RANK[PACK[card]] else value
        beaten = _chance_to_beat(SUIT_LED[card], height, TRICKS - won - lost)
        holds = (1 - beaten) ** 2
        return _patience(lost) * _promise(card) - holds - (1 - holds) * beaten * _WINS_BACK

    return _order(reluctance)


@cache
def follow_order(style: int, suit: int, to_beat: int, ours: bool, place: int, won: int, lost: int) -> Order:
    """For the player at `place` in a trick (1 to 3) that the partner holds, if `ours`, or else an opponent."""

    def reluctance(card: int) -> float:
        height = POWERS[suit][card]
        takes = height > to_beat
        if style != SHREWD:
            return worth(PACK[card], TRUMP) - (100 if takes and not ours else 0)
        beaten = _chance_to_beat(suit, max(height, to_beat), TRICKS - won - lost) if place < 3 else 0
        partner = beaten if place == 1 else 0
        chance = 1 - beaten + beaten * partner * _WINS_BACK if takes or ours else partner
        return _patience(lost) * _promise(card) - chance

    return _order(reluctance)


def _patience(lost: int) -> float:
    # With two tricks lost there is no later unless this one is won.
    return 0.25 if lost == TRICKS // 2 else 0.9


def _promise(card: int) -> float:
    rank = RANK[PACK[card]]
    return _TRUMP_PROMISE.get(PACK[card]) or _COURT_PROMISE.get(rank, rank / 200)


@cache
def _chance_to_beat(suit: int, height: int, cards: int) -> float:
    """That one player with so many cards can and will go higher."""
    higher = sum(power > height for power in POWERS[suit])
    return _WILLING * (1 - (1 - higher / len(PACK)) ** cards)


def _order(reluctance: Callable[[int], float]) -> Order:
    # Cards that are liked equally share a place, so that playing one says nothing against holding another.
    values = list(map(reluctance, NUMBERS))
    places = {value: place for place, value in enumerate(sorted(set(values)))}
    return [places[value] for value in values].__getitem__
