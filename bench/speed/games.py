"""Real games of four at King and Peasant. They are seeded, so their moves can be worked out beforehand."""

import asyncio
import functools
import random
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bench.speed.wire import Connection, Listener, request
from stammtisch import bots
from stammtisch.rules.moves import Move
from stammtisch.table import setting_up, turns
from stammtisch.table.access import new_game_id, new_token

RULESET = "king_and_peasant"
NAMES = ("Ada", "Ben", "Cem", "Dora")


@dataclass(frozen=True)
class Step:
    round: int
    phase: str
    seat: int
    move: Move
    version: int
    last_event_id: int  # after the move
    next_seat: int | None


def new_table(seed: int, rounds: int) -> setting_up.NewTable:
    guests = [setting_up.Guest(name) for name in NAMES]
    return setting_up.NewTable(ruleset=RULESET, seats=guests, options={"rounds": rounds}, seed=str(seed))


@functools.cache
def script(seed: int, rounds: int) -> list[Step]:
    """Every move of the game, as four steady players make them."""
    game, _ = setting_up.create(new_table(seed, rounds), 0)
    events, dice, steps = len(setting_up.open_table(game, 0)), random.Random(seed), []
    while (seat := game.state.turn) is not None:
        before = game.state
        move = bots.choose("steady", RULESET, game.rules.view(before, seat), dice)
        events += len(turns.move(game, seat, move, 0))
        steps.append(Step(before.round, before.phase, seat, move, len(steps) + 1, events, game.state.turn))
    return steps


@dataclass
class Match:
    """One game being played: each move carries its version and an idempotency key."""

    port: int
    id: str
    tokens: Sequence[str]
    steps: list[Step]
    connection: Connection
    listeners: list[Listener] = field(default_factory=list)

    @classmethod
    async def open(cls, port: int, seed: int, rounds: int, streams: str = "", app_key: str | None = None) -> "Match":
        """With `streams`, which is "view" or "events", each seat follows the game on one of that kind."""
        connection = await Connection.open(port)
        created = await create(connection, [{"name": name} for name in NAMES], rounds, app_key, seed=str(seed))
        tokens = [seat["token"] for seat in created["seats"]]
        match = cls(port, created["id"], tokens, list(script(seed, rounds)), connection)
        if streams:
            await match.follow(streams, created["last_event_id"])
        return match

    @classmethod
    async def on_the_floor(cls, port: int, seed: int) -> "Match":
        """The same requests and streams for `floor.py`, which makes one event of each move."""
        steps = [replace(step, last_event_id=step.version) for step in script(seed, 5)]
        match = cls(port, new_game_id(), [new_token("seat") for _ in NAMES], steps, await Connection.open(port))
        await match.follow("view", 0)
        return match

    async def follow(self, kind: str, last_event_id: int) -> None:
        for token in self.tokens:
            self.listeners.append(await Listener.open(self.port, f"/v1/games/{self.id}/{kind}/stream", token))
            await self.listeners[-1].hears(last_event_id)

    async def move(self) -> float:
        """Waits for the reply and every stream. Returns when the next player's had the move, or else the reply."""
        step = self.steps.pop(0)
        body = {"type": step.move.type, "cards": step.move.cards, "version": step.version}
        message = request("POST", f"/v1/games/{self.id}/moves", body, self.tokens[step.seat], str(uuid.uuid4()))
        if not self.listeners:
            await self.connection.send(message)
            return time.perf_counter()
        reply = asyncio.ensure_future(self.connection.send(message))
        await self.listeners[step.next_seat or 0].hears(step.last_event_id)
        heard_at = time.perf_counter()
        await reply
        for listener in self.listeners:
            await listener.hears(step.last_event_id)
        return heard_at

    async def play(self, moves: int | None = None) -> None:
        for _ in range(len(self.steps) if moves is None else moves):
            await self.move()

    def close(self) -> None:
        for part in (self.connection, *self.listeners):
            part.close()


async def create(
    connection: Connection, seats: list[dict[str, str]], rounds: int, app_key: str | None = None, **more: object
) -> Any:
    body = {"ruleset": RULESET, "seats": seats, "options": {"rounds": rounds}, **more}
    return await connection.call("POST", "/v1/games", body, app_key)
