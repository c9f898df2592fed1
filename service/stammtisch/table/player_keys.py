"""Puts a player's new key wherever the old one is at a table."""

from stammtisch.rules.events import Event
from stammtisch.table import tokens
from stammtisch.table.events import HostTokenReplaced
from stammtisch.table.game import Game


def seat_of(game: Game, key_hash: str) -> int | None:
    return next((number for number, seat in enumerate(game.seats) if seat.token_hash == key_hash), None)


def replace(game: Game, old_hash: str, new_hash: str) -> list[Event] | None:
    """None if nothing has changed. The old key keeps its seat where the new one has another."""
    gone = {player.token_hash: player for player in game.everyone()}
    if old_hash in gone:
        if new_hash in gone:  # A token brings back only one player.
            gone[new_hash].token_hash = None
        gone[old_hash].token_hash = new_hash
    number, events = seat_of(game, old_hash), []
    if number is not None and seat_of(game, new_hash) is None:
        game.seats[number].token_hash = new_hash
        events.append(tokens.announced(game, number, by=number))
    if game.host_hash == old_hash:
        game.host_hash = new_hash
        events.append(HostTokenReplaced(number).as_event())
    return events if events or old_hash in gone else None
