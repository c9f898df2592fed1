"""The measures of CPU. Each is a ratio of slices that take turns, since a machine's speed drifts."""

import asyncio
import json
import subprocess
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

import psutil

from bench.speed import scenes
from bench.speed.games import Match
from bench.speed.report import Row, ratio
from bench.speed.stack import ROOT, Stack, cpu_seconds, stack, yardstick
from bench.speed.wire import Connection, request

MATCHES = 16  # as many as the peer plays at once
MOVES_EACH = 200

Slice = Callable[[], Awaitable[float]]


async def _microseconds_each(processes: list[psutil.Process], work: Iterable[Awaitable[None]], count: int) -> float:
    before = cpu_seconds(processes)
    await asyncio.gather(*work)
    return (cpu_seconds(processes) - before) / count * 1e6


async def take_turns(slices: dict[str, Slice], repeats: int) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {name: [] for name in slices}
    for repeat in range(repeats):
        for name in list(slices)[:: -1 if repeat % 2 else 1]:
            found[name].append(await slices[name]())
    return found


async def moves(service: Stack, streams: str = "") -> float:
    return await _cost_of(service, [await Match.open(service.port, seed, 5, streams) for seed in range(MATCHES)])


async def floor_moves(floor: Stack) -> float:
    return await _cost_of(floor, [await Match.on_the_floor(floor.port, seed) for seed in range(MATCHES)])


async def _cost_of(service: Stack, matches: list[Match]) -> float:
    try:
        work = (match.play(MOVES_EACH) for match in matches)
        return await _microseconds_each(service.processes(), work, MATCHES * MOVES_EACH)
    finally:
        for match in matches:
            match.close()


async def _peer(store: str) -> float:
    done = subprocess.run(
        ["node", "load.js", store, "3"], cwd=ROOT / "bench" / "peer", capture_output=True, timeout=120
    )
    if done.returncode:
        raise RuntimeError(f"the peer failed: {done.stderr.decode()}")
    return json.loads(done.stdout)["server_cpu_us_per_move"]


async def against_yardsticks(folder: Path, repeats: int, peer: bool = True) -> list[Row]:
    with (
        stack(folder) as service,
        yardstick("hello", folder) as bare,
        yardstick("floor", folder, service.redis.url) as floor,
    ):

        async def greet(times: int) -> None:
            connection = await Connection.open(bare.port)
            for _ in range(times):
                await connection.send(request("GET", "/healthz"))
            connection.close()

        async def greetings() -> float:
            return await _microseconds_each(bare.family(), (greet(600) for _ in range(MATCHES)), MATCHES * 600)

        slices: dict[str, Slice] = {"hello": greetings, "plain": lambda: moves(service)}
        slices["streams"] = lambda: moves(service, streams="view")
        slices["floor"] = lambda: floor_moves(Stack(service.redis, floor))
        await take_turns(slices, 1)  # to warm up
        if peer:
            slices |= {"file": lambda: _peer("flatfile"), "memory": lambda: _peer("memory")}
        found = await take_turns(slices, repeats)

    def row(measure: str, top: str, bottom: str) -> Row:
        return ratio(measure, found[top], found[bottom], "µs")

    rows = [row("CPU per move with no streams, against a bare Flask route", "plain", "hello")]
    rows.append(row("CPU per move with four view streams, against a bare Flask route", "streams", "hello"))
    rows.append(row("CPU per move with four view streams, against the floor", "streams", "floor"))
    if peer:
        rows.append(row("CPU per move with four view streams, against boardgame.io's file store", "streams", "file"))
        rows.append(
            row("CPU per move with four view streams, against boardgame.io's memory store", "streams", "memory")
        )
        rows.append(row("The floor, against boardgame.io's file store", "floor", "file"))
    return rows


async def late_against_early(folder: Path, repeats: int) -> list[Row]:
    with stack(folder) as service:
        with service.unsynced():
            positions = {
                name: [scenes.played_to(service, seed, round) for seed in range(4)]
                for name, round in (("late", 200), ("early", 2))
            }

        async def one_round(name: str) -> float:
            with service.unsynced():
                fresh = [copy for position in positions[name] for copy in scenes.copies(service, position, 8)]
            port = service.port
            matches = [Match(port, p.id, p.tokens, list(p.steps), await Connection.open(port)) for p in fresh]
            count = min(len(p.steps) for both in positions.values() for p in both)
            cost = await _microseconds_each(service.processes(), (m.play(count) for m in matches), count * len(matches))
            for match in matches:
                match.close()
            return cost

        await moves(service)
        found = await take_turns({name: lambda name=name: one_round(name) for name in positions}, 2 * repeats)
    return [ratio("A move in round 200, against one in round 2", found["late"], found["early"], "µs")]


async def many_against_few(folder: Path, repeats: int) -> list[Row]:
    with stack(folder / "many") as many, stack(folder / "few") as few:
        for service, count in ((many, 100_000), (few, 10_000)):
            with service.unsynced():
                scenes.copies(service, scenes.played_to(service, 0, 1, more_moves=10, turn_seconds=86_400), count)
            await moves(service)
        found = await take_turns({"many": lambda: moves(many), "few": lambda: moves(few)}, 2 * repeats)
    return [ratio("A move with 100,000 games stored, against 10,000", found["many"], found["few"], "µs")]
