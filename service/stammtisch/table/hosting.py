"""What a host changes about a table: the pause, the clock, its name and house rules, its listing and its invite."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import soundness, stacking
from stammtisch.rules.events import Event
from stammtisch.rules.options import OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.sentences import Sentence
from stammtisch.rules.state import State
from stammtisch.table import forms, turns
from stammtisch.table.access import Role, digest
from stammtisch.table.events import InviteReplaced, TableChanged, TableDetails
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.replies.types import TableSettings


class TableChange(Struct, frozen=True, kw_only=True):
    """What is None stays as it is."""

    paused: bool | None = None
    turn_seconds: int | None = None  # 0 removes the clock
    bot_delay_ms: int | None = None
    public: bool | None = None
    title: str | None = None  # "" removes it
    away_after: int | None = None  # 0 removes it
    options: OptionValues | None = None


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
    if change.title is not None:
        game.title = change.title or None
    if change.away_after is not None:
        _count_timeouts(game, change.away_after or None)
    if change.options is not None:
        change_options(game, change.options)
    return _changes(game, role.seat, before)


def _count_timeouts(game: Game, away_after: int | None) -> None:
    if away_after and not game.turn_seconds:
        raise invalid({"away_after": "It counts clocks that run out, so it needs turn_seconds."})
    game.away_after = away_after
    if away_after:
        game.clock_ran_out = False  # Such a table waits for its people.
    else:
        for seat in game.seats:
            seat.timeouts = 0


def change_options(game: Game, options: OptionValues) -> None:
    """Those that are left out take their defaults."""
    if game.status != "waiting":
        raise Refusal("game_already_started", "The house rules cannot change once the cards are dealt.")
    state = set_up_with(game, options)
    if game.deals and (faults := stacking.faults(game.rules, state, game.deals)):
        raise invalid({"options": list(faults.values())})
    if all(seat.bot for seat in game.seats) and game.rules.is_endless(state):
        raise invalid({"options": "Bots never get bored: a game with no set length needs a person or an open seat."})
    game.chosen_options, game.state = options, replace(state, first_dealer=game.state.first_dealer)


def set_up_with(game: Game, options: OptionValues) -> State:
    """This table before its first deal, under house rules that a caller has sent."""
    if foreign := foreign_options(game.rules, options):
        raise invalid({f"options.{name}": fault for name, fault in foreign.items()})
    # The request was held only to what any game's option takes.
    wrong = [each for each in game.rules.options if each.name in options and not each.takes(options[each.name])]
    if wrong:
        raise invalid({f"options.{each.name}": forms.one_of(each.values) for each in wrong})
    return soundness.set_up(game.rules, len(game.seats), options)


def foreign_options(rules: Ruleset[Any, Any], options: OptionValues) -> dict[str, list[Sentence]]:
    own = {option.name for option in rules.options}
    return {name: [Sentence("Not an option of {game}.", game=rules.title)] for name in options if name not in own}


def end_pause_if_deserted(game: Game) -> list[Event]:
    """Nobody is left to wait for, and perhaps nobody who could resume."""
    if not game.paused or game.has_people:
        return []
    before, game.paused = _settings(game), False
    return _changes(game, None, before)


def replace_invite(game: Game, role: Role, invite: str) -> list[Event]:
    game.invite_hash = digest(invite)
    return [InviteReplaced(role.seat).as_event()]


def _changes(game: Game, by: int | None, before: dict[str, Any]) -> list[Event]:
    now = _settings(game)
    if not (changed := [name for name in now if now[name] != before[name]]):
        return []
    changed += [f"options.{name}" for name, value in now["options"].items() if value != before["options"][name]]
    settings = TableSettings(
        paused=game.paused, turn_seconds=game.turn_seconds, bot_delay_ms=game.bot_delay_ms, public=game.public
    )
    details = TableDetails(changed=changed, title=game.title, away_after=game.away_after, options=now["options"])
    return [TableChanged(by, settings, details).as_event()]


def _settings(game: Game) -> dict[str, Any]:
    settings = {name: getattr(game, name) for name in TableChange.__struct_fields__ if name != "options"}
    return settings | {"options": game.rules.options_in_force(game.state)}
