"""A table of quick play. It has no host, so bots fill it after a while, and it goes when everybody has left."""

from stammtisch import bots
from stammtisch.rules.events import Event
from stammtisch.rules.options import OptionValues
from stammtisch.table import seating, setting_up, tokens, turns
from stammtisch.table.access import Role
from stammtisch.table.game import Game
from stammtisch.table.players import MOST_PLAYERS
from stammtisch.table.setting_up import Guest, NewTable

TURN_SECONDS, AWAY_AFTER = 30, 2
BOT_DELAY_MS = 850  # as on the page

_SERVICE = Role(host=True)


def create(
    game_id: str, app: str | None, ruleset: str, options: OptionValues, seats: int, bots_after_ms: int, now: int
) -> Game:
    """All its seats are open. The host's token and the invite are thrown away."""
    table = NewTable(
        ruleset=ruleset,
        seats=[Guest()] * seats,
        options=options,
        public=app is None,
        turn_seconds=TURN_SECONDS,
        away_after=AWAY_AFTER,
        bot_delay_ms=BOT_DELAY_MS,
    )
    game, _ = setting_up.create(table, now, game_id)
    game.app, game.bots_at = app, now + bots_after_ms
    return game


def waits(game: Game) -> bool:
    return game.bots_at is not None and game.status == "waiting"


def has_room(game: Game) -> bool:
    return bool(game.open_seats) and game.arrivals < MOST_PLAYERS


def seat_held(game: Game, token: str, ref: str | None) -> int | None:
    held = tokens.seat_of(game, token)
    for number, seat in enumerate(game.seats):
        if ref is not None and seat.token_hash and seat.ref == ref and number != held:
            raise setting_up.already_seated(number)
    return held


def seat(game: Game, guest: Guest, token: str, now: int) -> tuple[int, list[Event]]:
    """One who waits here already keeps their seat and name, and is no longer away."""
    if (held := seat_held(game, token, guest.ref)) is not None:
        return held, seating.change_seat(game, held, None, False, now)
    return seating.join(game, _SERVICE, guest, token, None, None, now)


def due_at(game: Game) -> int | None:
    """When the service calls the bots, or deletes the table."""
    return game.bots_at if waits(game) else game.finished_at if is_deserted(game) else None


def call_bots(game: Game, now: int) -> list[Event]:
    """They take the seats that are open or away."""
    events = []
    for number in [number for number, seat in enumerate(game.seats) if seat.away]:
        events += seating.vacate(game, _SERVICE, number, now)
    while waits(game):
        events += seating.join(game, _SERVICE, Guest(bot=bots.stand_in(game.ruleset)), None, None, None, now)[1]
    return events


def close_if_deserted(game: Game) -> list[Event]:
    """In the commit by which the last person goes, so that nobody gets a seat that is about to be deleted."""
    return turns.end(game, "abandoned") if waits(game) and not game.has_people else []


def is_deserted(game: Game) -> bool:
    return game.bots_at is not None and game.end_reason == "abandoned" and not game.state.round
