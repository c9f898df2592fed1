"""The measures of memory and of delay under load."""

import asyncio
import itertools
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bench.speed import games, scenes
from bench.speed.games import Match
from bench.speed.report import Row, ratio
from bench.speed.stack import Stack, cpu_seconds, stack
from bench.speed.wire import Connection

IDLE_STREAMS = 5000
MOVES_A_SECOND = 200
TABLES = 40
SECONDS = 20  # longer than the time between heartbeats
KIB = 1024


async def stored_size(folder: Path) -> list[Row]:
    with stack(folder) as service:
        matches = [await Match.open(service.port, seed, 5) for seed in range(16)]
        moves = statistics.mean(len(match.steps) for match in matches)
        await asyncio.gather(*(match.play() for match in matches))
        sizes = [scenes.bytes_stored(service, match.id) for match in matches]
    state, log, keys = (statistics.mean(part) / KIB for part in zip(*sizes, strict=True))
    measure = "Redis memory of a finished five-round game of four"
    return [
        Row(
            measure,
            f"{state + log + keys:.1f} KiB",
            f"{moves:.0f} moves; the largest {max(map(sum, sizes)) / KIB:.1f} KiB",
        ),
        Row(
            "The same a day later, without its idempotency keys",
            f"{state + log:.1f} KiB",
            f"{state:.1f} KiB of it state",
        ),
    ]


async def stream_size(folder: Path) -> list[Row]:
    rows = []
    for each, where in ((4, "four to a table"), (1, "each at its own table")):
        with stack(folder / str(each)) as service:
            tables = [(id, tokens[:each]) for id, tokens in scenes.quiet_tables(service, IDLE_STREAMS // each + 1)]
            streams = scenes.idle_streams(service, tables[:1])  # so that what is loaded once is not counted
            before = service.web_process().memory_info().rss
            streams += scenes.idle_streams(service, tables[1:])
            cpu = cpu_seconds(service.processes())
            await asyncio.sleep(SECONDS)
            busy = (cpu_seconds(service.processes()) - cpu) / SECONDS
            size = (service.web_process().memory_info().rss - before) / IDLE_STREAMS / KIB
            rows.append(Row(f"One of 5,000 idle streams, {where}", f"{size:.1f} KiB", f"all take {busy:.1%} of a core"))
            for stream in streams:
                stream.close()
    return rows


@asynccontextmanager
async def busy_bots(service: Stack) -> AsyncIterator[None]:
    """Enough tables of strong bots to keep the worker searching without a pause."""
    connection = await Connection.open(service.port)
    tables = [await games.create(connection, [{"bot": "strong"}] * 4, 200) for _ in range(8)]
    yield
    connection.close()
    connection = await Connection.open(service.port)
    for table in tables:
        await connection.call("DELETE", f"/v1/games/{table['id']}", token=table["host_token"])
    connection.close()


async def _p99_milliseconds(service: Stack) -> float:
    """From when a move was due to be sent, so that a stall counts against the moves that it holds up."""
    matches = [await Match.open(service.port, seed % 16, 5, streams="events") for seed in range(TABLES)]
    start, delays = time.perf_counter() + 0.1, []

    async def keep_pace(place: int, match: Match) -> None:
        for slot in range(place, SECONDS * MOVES_A_SECOND, TABLES):
            due = start + slot / MOVES_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            delays.append(await match.move() - due)

    await asyncio.gather(*itertools.starmap(keep_pace, enumerate(matches)))
    for match in matches:
        match.close()
    return statistics.quantiles(delays, n=100)[98] * 1000


async def delay_under_load(folder: Path, repeats: int) -> list[Row]:
    calm, loaded = [], []
    for repeat in range(repeats):
        # A new stack each time: closed streams linger until their next heartbeat.
        with stack(folder / str(repeat)) as service:
            tables = scenes.quiet_tables(service, IDLE_STREAMS // 4)
            warm_up = await Match.open(service.port, 0, 5, streams="events")
            await warm_up.play()
            calm.append(await _p99_milliseconds(service))
            streams = scenes.idle_streams(service, tables)
            async with busy_bots(service):
                cpu = cpu_seconds([service.worker_process()])
                loaded.append(await _p99_milliseconds(service))
                if cpu_seconds([service.worker_process()]) - cpu < SECONDS / 4:
                    raise RuntimeError("the bots were not busy: is something else using the cores?")
            for stream in streams:
                stream.close()
    measure = "Move-to-event p99 at 200 moves a second, with 5,000 idle streams and busy bots against without"
    return [ratio(measure, loaded, calm, "ms")]
