"""What is kept of each round's start, so that its frames need nothing of the rounds before it."""

import base64
import zlib
from typing import Annotated, Generic

import msgspec
from msgspec import Meta, Struct

from stammtisch.rules.events import Dealt, Event
from stammtisch.rules.rounds import S
from stammtisch.rules.state import State
from stammtisch.store.games import GameStore
from stammtisch.table.game import Game

# What most states say, which saves a quarter or more. It belongs to the format: after any change none could be read.
_USUAL = (
    b'{"hands":[["2C","3D","4H","5S"],["6C","7D","8H","9S"],["10C","JD","QH","KS","AC"]],"played":[[],[],[],[]],'
    b'"scores":[0,0,0,0],"options":{"rounds":true,false},"phase":"play","round":2,"turn":0,"table":[],'
    b'"last_round":{"round":1,"winners":[0],"points":[0,1,0,1],{"seat":0,"cards":["]}],"first_dealer":null,'
    b'"dealt_by":null,"open_seats":[],"sitting_out":[],"leaving":[],"'
)


class Start(Struct, Generic[S], array_like=True):
    event_id: Annotated[int, Meta(gt=0)]  # of its deal
    state: S  # as the whole commit left it


def as_stored(game: Game, events: list[Event]) -> tuple[int, bytes] | None:
    """For a commit of these events, once they have been counted in. None unless it deals a round."""
    for back, event in enumerate(reversed(events)):
        if event.type == Dealt.type:
            return game.state.round, encode(Start(game.last_event_id - back, game.state))
    return None


def read(store: GameStore, game: Game, round: int) -> Start[State] | None:
    """None for a round that an earlier release dealt."""
    return None if (stored := store.round_start(game.id, round)) is None else decode(game, stored)


def encode(start: Start[State]) -> bytes:
    """Unpacked, these would add a third to a game. They stay text, like all else in the store and its export."""
    packer = zlib.compressobj(wbits=12, memLevel=4, zdict=_USUAL)
    return base64.b64encode(packer.compress(msgspec.json.encode(start)) + packer.flush())


def decode(game: Game, stored: bytes) -> Start[State]:
    try:
        text = zlib.decompressobj(zdict=_USUAL).decompress(base64.b64decode(stored))
    except zlib.error as error:
        raise ValueError("it cannot be unpacked") from error
    return msgspec.json.decode(text, type=Start[game.rules.state_type])  # type: ignore[name-defined]
