"""Turns a game into what Redis keeps, and back. docs/architecture.md describes the formats."""

import functools
import re
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import RULESETS, released
from stammtisch.rules.cards import Cards
from stammtisch.store.keys import FORMATS
from stammtisch.table.access import Caller
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal

OLDEST, NEWEST = 1, 3

# All that release 1.0 keeps of a game and of a seat when it writes them back. These lists never change.
_FORMAT_1_GAME = (
    *("format", "id", "ruleset", "chosen_options", "secret", "host_hash", "invite_hash", "seats", "created_at"),
    *("expires_at", "seeded", "public", "turn_seconds", "bot_delay_ms", "version", "last_event_id", "moves"),
    *("turn_started_at", "somebody_moved", "clock_ran_out", "host_messages", "end_reason", "next_game_id", "state"),
)
_FORMAT_1_SEAT = ("name", "bot", "token_hash", "messages")
_FORMAT_1_BOTS = (None, "random", "steady", "strong")


def format_for(game: Game) -> int:
    """1 for as long as release 1.0 would drop or misread nothing of the game, and 2 from then on."""
    if game.format > OLDEST:
        return game.format
    is_new = (
        _sets_new_field(game, _FORMAT_1_GAME)
        or any(_sets_new_field(seat, _FORMAT_1_SEAT) or seat.bot not in _FORMAT_1_BOTS for seat in game.seats)
        or _has_new_rules(game)
        or _sets_new_field(game.state, released.STATE_FIELDS[game.ruleset])
    )
    return 2 if is_new else OLDEST


def _sets_new_field(stored: Struct, known: tuple[str, ...]) -> bool:
    if len(stored.__struct_fields__) == len(known):
        return False
    return any(getattr(stored, name) != default for name, default in _new_fields(type(stored), known))


@functools.cache
def _new_fields(stored: type[Struct], known: tuple[str, ...]) -> list[tuple[str, object]]:
    new = [field for field in msgspec.structs.fields(stored) if field.name not in known]
    return [(f.name, f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory()) for f in new]


def _has_new_rules(game: Game) -> bool:
    known = released.OPTIONS.get(game.ruleset)
    if known is None:
        return True
    for name, value in game.chosen_options.items():
        # A new option at its default plays as the game always has.
        harmless = known.get(name) or [option.default for option in game.rules.options if option.name == name]
        if value not in harmless:
            return True
    return False


def indexed_as(game: Game) -> int:
    """The format whose queues and lobby it is in."""
    return min(game.format, FORMATS[-1])


encode = msgspec.json.Encoder().encode


class _Setup(Struct):
    """What callers can make large, and no move changes."""

    deals: tuple[tuple[Cards, ...], ...]
    entropy: tuple[str, ...]


_decode_setup = msgspec.json.Decoder(_Setup).decode


def as_stored(game: Game) -> tuple[bytes, bytes]:
    """The state, and the setup unless that is stored already. This settles the game's format."""
    count = len(game.deals) + len(game.entropy)  # It only ever grows.
    setup = encode(_Setup(game.deals, game.entropy)) if count != game.set_aside else b""
    game.set_aside = count
    game.format = NEWEST if count or game.webhook or game.restores or game.restored_at else format_for(game)
    return encode(replace(game, deals=(), entropy=()) if count else game), setup


# The ruleset decides the type of the state. Peeking at it saves parsing the game twice.
_RULESET = re.compile(rb'"ruleset":\s*"([^"]*)"')
_DECODERS: dict[bytes, Callable[[bytes], Any]] = {
    name.encode(): msgspec.json.Decoder(
        msgspec.defstruct("Game", [("state", ruleset.state_type)], bases=(Game,), kw_only=True)
    ).decode
    for name, ruleset in RULESETS.items()
}


def decode(stored: bytes, setup: bytes = b"") -> Game:
    """Every read comes through here, so a migration would too. So far each format only adds fields with defaults."""
    try:
        game: Game = _DECODERS[ruleset[1] if (ruleset := _RULESET.search(stored)) else b""](stored)
    except (msgspec.ValidationError, KeyError):
        found = msgspec.json.decode(stored)
        if found["format"] <= NEWEST and found["ruleset"] in RULESETS:
            raise
    else:
        if game.format <= NEWEST:
            if game.set_aside:
                game.deals, game.entropy = msgspec.structs.astuple(_decode_setup(setup))
            return game
    # A newer release stored it. During a rollout, the retry may reach a replica that can read it.
    raise Refusal("store_unavailable", "The service is being updated. Try again in a moment.", retry_after=1)


_HOST_HASH = re.compile(rb'"host_hash":\s*"([0-9a-f]{32})"')


def names_as_host(stored: bytes, caller: Caller) -> bool:
    """For a state that is unreadable as a whole. No player's text can pass for a field: its quotes are escaped."""
    if caller.app and (caller.app.admin or b'"app":' + encode(caller.app.name) in stored):
        return True
    found = _HOST_HASH.search(stored)
    return found is not None and found[1].decode() == caller.token_hash
