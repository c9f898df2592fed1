"""What a stream of many idle games costs, against a stream of one. No two streams follow the same game."""

import asyncio
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from bench.speed import idle, players, wire
from bench.speed.load import KIB
from bench.speed.players import GAMES_A_KEY
from bench.speed.report import Row
from bench.speed.stack import Stack, cpu_seconds, stack
from bench.speed.wire import Connection

KEYS = 200
UNCOUNTED = 5  # streams that open first, so that what is loaded once is not counted
SECONDS = 60  # longer than all that a stream does by the clock


class Cost(NamedTuple):
    """Of one stream. All but the memory is by the second."""

    kib: float
    microseconds: float
    commands: float


async def many_against_one(folder: Path) -> list[Row]:
    with stack(folder, STAMMTISCH_STREAMS_PER_ADDRESS=10**6, STAMMTISCH_WORKERS=0) as service:
        players.fill(service, (UNCOUNTED + KEYS) * GAMES_A_KEY)
        games = {}
        with closing(await Connection.open(service.port)) as connection:
            for key in map(players.key, range(UNCOUNTED + KEYS)):
                games[key] = [game["id"] for game in (await connection.call("GET", "/v1/me/games", token=key))["games"]]
        # Ten times as many of the small ones, so that both sides take memory enough to measure.
        one = await _cost(service, [(key, f"?games={id}", 1) for key, ids in games.items() for id in ids[:10]])
        named = await _cost(service, [(key, f"?games={','.join(ids)}", len(ids)) for key, ids in games.items()])
        found = await _cost(service, [(key, "", len(ids)) for key, ids in games.items()])
    return [
        Row(
            f"The memory of {measure}",
            f"{cost.kib:.1f} KiB" if cost is one else f"{cost.kib / one.kib:.2f}\N{MULTIPLICATION SIGN}",
            f"{cost.kib:.1f} KiB; each second {cost.microseconds:.0f} µs of CPU and {cost.commands:.2f} Redis commands",
        )
        for measure, cost in (
            ("a stream of one idle game", one),
            (f"a stream of {GAMES_A_KEY}, against that", named),
            (f"a key's stream without `games`, which finds {GAMES_A_KEY}, likewise", found),
        )
    ]


async def _cost(service: Stack, streams: list[tuple[str, str, int]]) -> Cost:
    """Each stream is a key, a query and how many views it begins with."""
    service.replica.kill()  # A process keeps the memory that earlier streams have freed.
    service.replica.start()
    with ExitStack() as held:
        for place, (key, query, views) in enumerate(streams):
            if place == UNCOUNTED:
                before = service.web_process().memory_info().rss
                at_rest = await _rates(service, SECONDS / 6)
            held.enter_context(wire.idle_stream(service.port, f"/v1/stream{query}", key, b'"hand"', views))
        rates = await _rates(service, SECONDS)
        count, grown = len(streams) - UNCOUNTED, service.web_process().memory_info().rss - before
    return Cost(grown / count / KIB, *((now - then) / count for now, then in zip(rates, at_rest, strict=True)))


async def _rates(service: Stack, seconds: float) -> tuple[float, float]:
    """Microseconds of CPU and Redis commands, a second."""
    cpu, calls, began = cpu_seconds(service.processes()), idle.calls(service), time.monotonic()
    await asyncio.sleep(seconds)
    cpu, calls, seconds = cpu_seconds(service.processes()) - cpu, idle.calls(service) - calls, time.monotonic() - began
    return cpu / seconds * 1e6, calls.total() / seconds
