"""Turns a game into what Redis keeps, and back. docs/storage.md describes the formats."""

import re
import zlib
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import RULESETS
from stammtisch.rules.cards import Cards
from stammtisch.store import keys
from stammtisch.table.access import Caller
from stammtisch.table.game import Game
from stammtisch.table.player import Past
from stammtisch.table.refusal import Refusal

NEWEST = keys.FORMAT

encode = msgspec.json.Encoder().encode


class _Setup(Struct):
    """What callers can make large, and no move changes."""

    deals: tuple[tuple[Cards, ...], ...]
    entropy: tuple[str, ...]


_decode_setup = msgspec.json.Decoder(_Setup).decode
_decode_past = msgspec.json.Decoder(Past).decode
_NO_PAST = Past()


def as_stored(game: Game) -> tuple[bytes, bytes, bytes]:
    """The state, the setup and the past. Those two are empty where what is stored already will do."""
    count = len(game.deals) + len(game.entropy)  # It only ever grows.
    setup = encode(_Setup(game.deals, game.entropy)) if count != game.set_aside else b""
    game.set_aside = count
    game.format = NEWEST
    past = b""
    if game.past is not None and (game.has_past or game.past != _NO_PAST):
        game.past_checksum = zlib.crc32(past := encode(game.past))
    return encode(replace(game, deals=(), entropy=(), past=None) if count or game.past else game), setup, past


# The ruleset decides the type of the state. Peeking at it saves parsing the game twice.
_RULESET = re.compile(rb'"ruleset":\s*"([^"]*)"')
_DECODERS: dict[bytes, Callable[[bytes], Any]] = {
    name.encode(): msgspec.json.Decoder(
        msgspec.defstruct("Game", [("format", int), ("state", ruleset.state_type)], bases=(Game,), kw_only=True)
    ).decode
    for name, ruleset in RULESETS.items()
}


def decode(stored: bytes, setup: bytes = b"", past: bytes = b"") -> Game:
    try:
        game: Game = _DECODERS[ruleset[1] if (ruleset := _RULESET.search(stored)) else b""](stored)
    except (msgspec.ValidationError, KeyError):
        found = msgspec.json.decode(stored)
        if found["format"] <= NEWEST and found["ruleset"] in RULESETS:
            raise
        if found["format"] <= NEWEST:
            raise Refusal(
                "ruleset_missing",
                "This is a game of {ruleset}, which is not installed here. It is kept, and goes on once that is back.",
                ruleset=str(found["ruleset"]),
            ) from None
    else:
        if game.format <= NEWEST:
            if game.set_aside:
                game.deals, game.entropy = msgspec.structs.astuple(_decode_setup(setup))
            if past and zlib.crc32(past) == game.past_checksum:  # Otherwise it is missed where it is needed.
                game.past = _decode_past(past)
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
