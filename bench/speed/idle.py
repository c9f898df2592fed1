"""What a service with nobody connected asks of Redis."""

import asyncio
import time
from collections import Counter
from pathlib import Path

from bench.speed import games
from bench.speed.report import Row
from bench.speed.stack import Stack, stack
from bench.speed.wire import Connection
from stammtisch.settings import DAY, Settings

GAMES = 1000
SETTLE_SECONDS = 5
SECONDS = 30


async def commands_a_second(folder: Path) -> list[Row]:
    with stack(folder, WEB_CONCURRENCY=Settings().web_processes) as service:
        empty = await _row(service, "Redis commands a second from an idle `stammtisch serve`, on an empty store")
        connection = await Connection.open(service.port)
        for _ in range(GAMES):
            await games.create(connection, [{"name": name} for name in games.NAMES], 5, turn_seconds=DAY)
        connection.close()
        return [empty, await _row(service, f"The same with {GAMES:,} games whose clocks are a day away")]


async def _row(service: Stack, measure: str) -> Row:
    await asyncio.sleep(SETTLE_SECONDS)
    before, began = calls(service), time.monotonic()
    await asyncio.sleep(SECONDS)
    made, seconds = calls(service) - before, time.monotonic() - began
    made -= Counter(info=1)  # our own
    detail = ", ".join(f"{name.upper()} {count / seconds:.1f}" for name, count in made.most_common())
    return Row(measure, f"{made.total() / seconds:.1f}", detail)


def calls(service: Stack) -> Counter[str]:
    """Redis counts the commands inside a script too."""
    stats = service.redis.client.info("commandstats")
    return Counter({name.removeprefix("cmdstat_"): each["calls"] for name, each in stats.items()})
