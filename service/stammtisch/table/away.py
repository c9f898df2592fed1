"""People who step away, and come back."""

from stammtisch.rules.events import Event
from stammtisch.table import players
from stammtisch.table.events import SeatChanged
from stammtisch.table.game import Game


def step_away(game: Game, number: int) -> list[Event]:
    seat = game.seats[number]
    if seat.away:
        return []
    seat.away, seat.timeouts = True, 0
    return [seat_changed(game, number)]


def come_back(game: Game, number: int) -> list[Event]:
    seat = game.seats[number]
    seat.timeouts = 0
    if not seat.away:
        return []
    seat.away = False
    game.somebody_moved |= game.status == "playing"  # So this round's end does not find the table abandoned.
    return [seat_changed(game, number)]


def count_timeout(game: Game, number: int) -> list[Event]:
    if game.away_after is None:
        return []
    game.seats[number].timeouts += 1
    return step_away(game, number) if game.seats[number].timeouts >= game.away_after else []


def seat_changed(game: Game, number: int) -> Event:
    seat = game.seats[number]
    assert seat.name is not None
    return SeatChanged(number, seat.name, seat.away, {"substitute": players.substitute_at(game, seat)}).as_event()
