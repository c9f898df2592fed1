"""What an import changes about a game, so that it can go on."""

import secrets

from stammtisch.rules.events import Event
from stammtisch.table import turns
from stammtisch.table.events import GameRestored
from stammtisch.table.game import FormerSecret, Game, Restore


def restore(game: Game, now: int, keep_ms: int) -> list[Event]:
    """For a backup. Since it was made the game may have been played on, and its secret published."""
    game.expires_at = now + keep_ms
    if game.app:  # A finished game too can have had events that the backup lacks: talk, a rematch, its deletion.
        game.restores += (Restore(game.last_event_id, now),)
    if game.status == "finished":
        return []
    game.former_secrets += (FormerSecret(game.last_event_id, game.secret),)
    game.secret, game.restored_at = secrets.token_bytes(32), now
    game.turn_started_at = now
    return [GameRestored().as_event()]


def restart_clock(game: Game, now: int) -> list[Event]:
    """For a game that has only moved, if under half its clock is left: nobody could play while it lay in a file."""
    if game.expires_at <= now:  # It only lingers for its webhook.
        return []
    if game.turn_deadline is None or game.state.turn is None or game.seats[game.state.turn].is_automatic:
        return []
    clock_ms = game.turn_deadline - game.turn_started_at
    return turns.extend_clock(game, now + clock_ms) if game.turn_deadline - now < clock_ms / 2 else []
