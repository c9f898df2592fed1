"""Places to start from in a game of King and Peasant."""

from tests.rules.conformance.oracles import hand_order
from tests.rules.positions import Position, cards, table_for


def table(players: int, **options) -> Position:
    return table_for("king_and_peasant", players, **options)


def opening(*hands: str, **options) -> Position:
    """Round 1 with these hands, seat 0 to open."""
    held = tuple(tuple(sorted(cards(hand), key=hand_order(options))) for hand in hands)
    return table(len(hands), **options).having(phase="play", round=1, turn=0, hands=held)


def clean_table(*hands: str, lead: int = 0, **options) -> Position:
    """Round 1, past its opening. Seats with no cards went out in seat order."""
    out = tuple(seat for seat, hand in enumerate(hands) if not hand)
    played = (("2C",), *[()] * (len(hands) - 1))
    return opening(*hands, **options).having(turn=lead, out=out, played=played)


def round_ending(players: int = 3, **options) -> Position:
    """Seat 0 is about to be King and the last seat Peasant: the seat before it has only to play its 9C."""
    return clean_table(*[""] * (players - 2), "9C", "3C 4D", lead=players - 2, **options)


def duel_offered(*hands: str, **options) -> Position:
    """Seat 0 is King and seat 2 Peasant. Each hand to come is written as the Peasant's card, then the King's."""
    position = round_ending(**options).then("1: 9C")
    for number, hand in enumerate(hands):
        position = position.stack(f"duel/1/{number}", hand)
    return position


def duel(*hands: str, **options) -> Position:
    return duel_offered(*hands, **options).then("2: challenge", "0: accept")
