"""What presence costs: the service against a copy of it that tells Redis of nobody."""

import asyncio
import shutil
from contextlib import ExitStack
from pathlib import Path

from bench.speed import cpu, scenes
from bench.speed.load import IDLE_STREAMS, KIB
from bench.speed.report import Row, ratio
from bench.speed.stack import ROOT, Stack, cpu_seconds, stack
from stammtisch.games.streaming.presence import RENEW_MS

NO_PRESENCE = "\nPresence.arrive = Presence.leave = lambda *_: None\n"
STARTS_FOR_MOVES = 3  # for each repeat: two servers of the same code can differ by a tenth


async def with_against_without(folder: Path, repeats: int) -> list[Row]:
    copy = shutil.copytree(ROOT / "service", folder / "copy")
    with (copy / "stammtisch/games/streaming/presence.py").open("a") as source:
        source.write(NO_PRESENCE)
    found: dict[tuple[str, bool], list[float]] = {}
    for repeat in range(repeats * (1 + STARTS_FOR_MOVES)):
        with ExitStack() as servers:
            sides = {
                on: servers.enter_context(stack(folder / f"{repeat}-{on}", **({} if on else {"PYTHONPATH": copy})))
                for on in (repeat % 2 == 0, repeat % 2 == 1)
            }
            for name, figure in (await (_idle if repeat < repeats else _moves)(sides)).items():
                found.setdefault(name, []).append(figure)
    scene = "5,000 idle streams, each at its own table, with presence against without"
    return [
        ratio(f"CPU of {scene}", found["cpu", True], found["cpu", False], "µs a second"),
        ratio("The memory of each, Redis's included", found["memory", True], found["memory", False], "KiB"),
        ratio("CPU per move with four streams, likewise", found["move", True], found["move", False], "µs"),
    ]


async def _idle(sides: dict[bool, Stack]) -> dict[tuple[str, bool], float]:
    """Both at once, for as long as it takes to renew every mark once."""
    found, seconds = {}, RENEW_MS / 1000
    with ExitStack() as streams:
        for on, service in sides.items():
            tables = [(id, tokens[:1]) for id, tokens in scenes.quiet_tables(service, IDLE_STREAMS + 1)]
            first = scenes.idle_streams(service, tables[:1])  # so that what is loaded once is not counted
            found["memory", on] = -_bytes(service)
            for stream in first + scenes.idle_streams(service, tables[1:]):
                streams.enter_context(stream)
            if bool(service.redis.client.keys("*:presence:*")) != on:
                raise RuntimeError("the two sides are not with and without presence")
        await asyncio.sleep(seconds / 2)
        before = {on: cpu_seconds(service.processes()) for on, service in sides.items()}
        await asyncio.sleep(seconds)
        for on, service in sides.items():
            found["cpu", on] = (cpu_seconds(service.processes()) - before[on]) / seconds * 1e6
            found["memory", on] = (found["memory", on] + _bytes(service)) / IDLE_STREAMS / KIB
    return found


async def _moves(sides: dict[bool, Stack]) -> dict[tuple[str, bool], float]:
    return {("move", on): await cpu.moves(service, streams="events") for on, service in sides.items()}


def _bytes(service: Stack) -> float:
    return service.web_process().memory_info().rss + service.redis.client.info("memory")["used_memory"]
