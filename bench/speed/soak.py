"""A long run in which games come and go, to see whether memory stays flat."""

import asyncio
import itertools
import time
from pathlib import Path

from bench.speed import games, load, scenes
from bench.speed.games import Match
from bench.speed.report import Row
from bench.speed.stack import Stack, stack
from bench.speed.wire import Connection

MIB = 2**20
TABLES = 20
WARM_UP_MINUTES = 2


def _mebibytes(service: Stack) -> tuple[float, float, float]:
    web, worker = (process.memory_info().rss for process in (service.web_process(), service.worker_process()))
    return web / MIB, worker / MIB, service.redis.client.info("memory")["used_memory"] / MIB


async def run(folder: Path, minutes: int) -> list[Row]:
    played = {"moves": 0, "games": 0}

    async def people(place: int) -> None:
        for seed in itertools.count(place):
            match = await Match.open(service.port, seed % 16, 2, streams="events")
            while match.steps:
                await asyncio.gather(match.move(), asyncio.sleep(TABLES / load.MOVES_A_SECOND))
                played["moves"] += 1
            match.close()
            played["games"] += 1

    async def watcher() -> None:
        """Long polls, on games of bots."""
        connection = await Connection.open(service.port)
        while True:
            seats = [{"bot": level} for level in ("strong", "steady", "steady", "random")]
            view = await games.create(connection, seats, 2, bot_delay_ms=100)
            while view["status"] != "finished":
                view = await connection.call("GET", f"/v1/games/{view['id']}/view?wait=30")
            played["games"] += 1

    # Finished games expire quickly here, so that Redis too should level off.
    with stack(folder, STAMMTISCH_KEEP_FINISHED_SECONDS=30) as service:
        streams = scenes.idle_streams(service, scenes.quiet_tables(service, load.IDLE_STREAMS // 4))
        samples, start = [], time.monotonic()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in (*map(people, range(TABLES)), watcher(), watcher())]
            for minute in range(1, minutes + 1):
                await asyncio.sleep(start + 60 * minute - time.monotonic())
                samples.append(_mebibytes(service))
            for task in tasks:
                task.cancel()
        for stream in streams:
            stream.close()

    rows = [Row(f"Soak of {minutes} minutes", f"{played['moves']:,} moves by people", f"{played['games']:,} games")]
    for name, sizes in zip(("Web process", "Worker", "Redis"), zip(*samples, strict=True), strict=True):
        growth = sizes[-1] / sizes[WARM_UP_MINUTES - 1] - 1
        by_minute = " ".join(f"{size:.1f}" for size in sizes)
        rows.append(
            Row(f"{name} memory, since minute {WARM_UP_MINUTES}", f"{growth:+.1%}", f"MiB by minute: {by_minute}")
        )
    return rows
