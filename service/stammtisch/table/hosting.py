"""What a host changes about a table: the pause, the clock, the bots' pace, its listing and its invite."""

from msgspec import Struct

from stammtisch.rules.events import Event
from stammtisch.table import turns
from stammtisch.table.access import Role, digest
from stammtisch.table.events import InviteReplaced, TableChanged
from stammtisch.table.game import Game
from stammtisch.table.refusal import invalid
from stammtisch.table.replies.types import TableSettings


class TableChange(Struct, frozen=True, kw_only=True):
    """What is None stays as it is."""

    paused: bool | None = None
    turn_seconds: int | None = None  # 0 removes the clock
    bot_delay_ms: int | None = None
    public: bool | None = None


def change_table(game: Game, role: Role, change: TableChange, now: int) -> list[Event]:
    if change.public and game.seeded:
        raise invalid({"public": "A seeded game cannot be public: its host would know every card."})
    if change.public and game.shared_host:
        raise invalid(
            {"public": "A table with a shared host cannot be public: any stranger could sit down and run it."}
        )
    turns.require_unfinished(game)
    if change.paused:
        turns.require_in_play(game)
    before = _settings(game)
    if change.paused is not None:
        game.paused = change.paused
    if change.turn_seconds is not None and change.turn_seconds != (game.turn_seconds or 0):
        game.turn_seconds, game.turn_started_at = change.turn_seconds or None, now
    if change.bot_delay_ms is not None:
        game.bot_delay_ms = change.bot_delay_ms
    if change.public is not None:
        game.public = change.public
    return [] if _settings(game) == before else [TableChanged(role.seat, _settings(game)).as_event()]


def end_pause_if_deserted(game: Game) -> list[Event]:
    """Nobody is left to wait for, and perhaps nobody who could resume."""
    if not game.paused or game.has_people:
        return []
    game.paused = False
    return [TableChanged(None, _settings(game)).as_event()]


def replace_invite(game: Game, role: Role, invite: str) -> list[Event]:
    game.invite_hash = digest(invite)
    return [InviteReplaced(role.seat).as_event()]


def _settings(game: Game) -> TableSettings:
    return TableSettings(
        paused=game.paused, turn_seconds=game.turn_seconds, bot_delay_ms=game.bot_delay_ms, public=game.public
    )
