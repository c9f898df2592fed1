"""Sets the scenes that would take too long to reach over HTTP: very long games, and very many."""

import socket
from contextlib import closing
from dataclasses import dataclass, replace

import msgspec

from bench.speed import games, wire
from bench.speed.stack import Stack
from stammtisch.games.service import Service
from stammtisch.settings import Settings
from stammtisch.store import keys
from stammtisch.table.access import Caller, new_game_id

ANYONE = Caller(None, "127.0.0.1")


@dataclass(frozen=True)
class Position:
    """A stored game, and the moves still to be made in its current round."""

    id: str
    tokens: list[str]
    steps: list[games.Step]


def own_service(stack: Stack) -> closing[Service]:
    return closing(Service(Settings(redis_url=stack.redis.url, rate_limits=False)))


def played_to(stack: Stack, seed: int, round: int, more_moves: int = 0, turn_seconds: int | None = None) -> Position:
    """A game of 200 rounds, refereed move by move up to the deal of this one."""
    steps = games.script(seed, 200)
    start = next(place for place, step in enumerate(steps) if step.round == round) + more_moves
    with own_service(stack) as service:
        table = msgspec.structs.replace(games.new_table(seed, 200), turn_seconds=turn_seconds)
        created = service.opener.create(ANYONE, table)
        tokens = [seat["token"] for seat in created["seats"]]
        for step in steps[:start]:
            service.referee.move(created["id"], Caller.of(tokens[step.seat], ""), step.move, key=str(step.version))
    # Without the round's last move, which in round 200 also ends the game.
    rest = [step for step in steps[start:] if (step.round, step.phase) == (round, "play")][:-1]
    return Position(created["id"], tokens, rest)


def copies(stack: Stack, position: Position, count: int) -> list[Position]:
    """The same game under new ids, with its log, its keys, its expiry and its clock."""
    client, shard = stack.redis.client, keys.shard_of(position.id)
    sources = keys.of_game(shard, position.id)
    state = client.hget(sources[0], "state")
    due_at = client.zscore(keys.due(shard, "attended"), position.id)
    made = [replace(position, id=new_game_id()) for _ in range(count)]
    for start in range(0, count, 1000):
        with client.pipeline(transaction=False) as pipeline:
            for copy in made[start : start + 1000]:
                shard = keys.shard_of(copy.id)
                targets = keys.of_game(shard, copy.id)
                for source, target in zip(sources, targets, strict=True):
                    pipeline.copy(source, target)
                pipeline.hset(targets[0], "state", state.replace(position.id.encode(), copy.id.encode()))
                if due_at:
                    pipeline.zadd(keys.due(shard, "attended"), {copy.id: due_at})
            pipeline.execute()
    return made


def quiet_tables(stack: Stack, count: int) -> list[tuple[str, list[str]]]:
    with own_service(stack) as service, stack.unsynced():
        created = [service.opener.create(ANYONE, games.new_table(0, 5)) for _ in range(count)]
    return [(game["id"], [seat["token"] for seat in game["seats"]]) for game in created]


def idle_streams(stack: Stack, tables: list[tuple[str, list[str]]]) -> list[socket.socket]:
    return [
        wire.idle_stream(stack.port, f"/v1/games/{game_id}/events/stream", token, b'"dealt"')
        for game_id, tokens in tables
        for token in tokens
    ]


def bytes_stored(stack: Stack, game_id: str) -> list[int]:
    """The memory of a game's state, log and idempotency keys."""
    names = keys.of_game(keys.shard_of(game_id), game_id)
    return [stack.redis.client.memory_usage(name, samples=0) for name in names]
