"""What apps cost: webhooks to a prompt receiver, and pages of their lists."""

import asyncio
import itertools
import json
import re
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path

from bench.speed import cpu, games, load
from bench.speed.games import Match
from bench.speed.report import Row, ratio
from bench.speed.stack import Stack, stack
from bench.speed.wire import Connection, request
from stammtisch.apps.wiring import Apps
from stammtisch.games.service import Service
from stammtisch.settings import Settings
from stammtisch.table.setting_up import Guest, NewTable
from tests.support.apps import ADMIN, CLUB, SECRET, apps

TABLES = 50
MOVES_A_SECOND = 100
SECONDS = 10
BACKLOG = 3000
ENTRIES = [{"name": "club", "key": CLUB}, {"name": "staff", "key": ADMIN, "admin": True}]

_LENGTH = re.compile(rb"Content-Length: (\d+)")


class Receiver:
    """It answers at once, and notes when each event came."""

    def __init__(self) -> None:
        self.posts: list[float] = []
        self.heard_at: dict[tuple[str, int], float] = {}

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError), closing(writer):
            while length := _LENGTH.search(await reader.readuntil(b"\r\n\r\n")):
                data = json.loads(await reader.readexactly(int(length[1])))["data"]
                self.posts.append(time.perf_counter())
                writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
                for event in data["events"]:
                    self.heard_at.setdefault((data["game_id"], event["id"]), self.posts[-1])

    async def hears(self, events: list[tuple[str, int]]) -> None:
        while not all(event in self.heard_at for event in events):
            await asyncio.sleep(0.1)


@asynccontextmanager
async def with_receiver(folder: Path) -> AsyncIterator[tuple[Stack, Receiver]]:
    receiver = Receiver()
    async with await asyncio.start_server(receiver.serve, "127.0.0.1", 0) as server:
        hook = {"webhook_url": f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", "webhook_secret": SECRET}
        with stack(folder, STAMMTISCH_APPS=json.dumps([ENTRIES[0] | hook])) as service:
            yield service, receiver
        await asyncio.sleep(0.1)  # for its connections to end. Python 3.11 logs a traceback for each one cancelled.


async def _delays(service: Stack, receiver: Receiver) -> list[float]:
    """In milliseconds, from when a move was due to be sent until the receiver has its last event."""
    matches = [await Match.open(service.port, seed % 16, 5, app_key=CLUB) for seed in range(TABLES)]
    start, due_at = time.perf_counter() + 1, {}

    async def keep_pace(place: int, match: Match) -> None:
        for slot in range(place, SECONDS * MOVES_A_SECOND, TABLES):
            due = due_at[match.id, match.steps[0].last_event_id] = start + slot / MOVES_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            await match.move()
        match.close()

    await asyncio.gather(*itertools.starmap(keep_pace, enumerate(matches)))
    await receiver.hears(list(due_at))
    return [(receiver.heard_at[event] - due) * 1000 for event, due in due_at.items()]


async def _deliveries_a_second(service: Stack, receiver: Receiver) -> float:
    """Of a backlog that has built up while the worker was frozen: each a new game's first three events."""
    connection, worker = await Connection.open(service.port), service.worker_process()
    worker.suspend()
    try:
        seats = [{"name": name} for name in games.NAMES]
        opened = [await games.create(connection, seats, 5, app_key=CLUB) for _ in range(BACKLOG)]
    finally:
        worker.resume()
    connection.close()
    await receiver.hears([(game["id"], 1) for game in opened])
    times = receiver.posts[-BACKLOG:]
    return (BACKLOG - 1) / (times[-1] - times[0])


async def webhooks(folder: Path, repeats: int) -> list[Row]:
    rates, calm, busy = [], [], []
    async with with_receiver(folder) as (service, receiver):
        for _ in range(repeats):
            calm += await _delays(service, receiver)
            async with load.busy_bots(service):
                busy += await _delays(service, receiver)
            rates.append(await _deliveries_a_second(service, receiver))

    def delay(measure: str, delays: list[float]) -> Row:
        p99 = statistics.quantiles(delays, n=100)[98]
        return Row(measure, f"{statistics.median(delays):.0f} ms", f"the median of {len(delays):,}; p99 {p99:.0f} ms")

    return [
        Row(
            "Webhooks a second from one worker",
            f"{statistics.median(rates):,.0f}",
            f"{min(rates):,.0f} to {max(rates):,.0f}",
        ),
        delay(f"From a move to its webhook's receipt, at {MOVES_A_SECOND} moves a second on {TABLES} tables", calm),
        delay("The same while `strong` bots keep that worker searching", busy),
    ]


def _fill(service: Stack, count: int) -> None:
    """Each channel and each player has ten games, however many there are."""
    settings = Settings(redis_url=service.redis.url, rate_limits=False, apps=apps(*ENTRIES))
    with closing(Service(settings)) as own, service.unsynced():
        app = Apps(own).keys.app(CLUB, "")
        for number in range(count):
            seats = [Guest("Ada", ref=f"user-{number // 10}"), Guest(), Guest()]
            own.opener.create(app, NewTable(ruleset=games.RULESET, seats=seats, ref=f"room-{number // 10}"))


async def listings(folder: Path, repeats: int) -> list[Row]:
    queries = {
        "A page of 50 of an app's games": ("", CLUB),
        "The 10 that pass three filters": ("status=waiting&ref=room-7&seat_ref=user-7", CLUB),
        "A filter that none passes": ("status=finished", CLUB),
        "A page of all games, for an admin": ("all=true", ADMIN),
    }
    settings, rows = {"STAMMTISCH_APPS": json.dumps(ENTRIES), "STAMMTISCH_WORKERS": 0}, []
    with stack(folder / "many", **settings) as many, stack(folder / "few", **settings) as few:
        _fill(many, 100_000)
        _fill(few, 10_000)

        async def pages(service: Stack, query: str, key: str) -> float:
            async def ask() -> None:
                for _ in range(100):
                    await connection.send(request("GET", f"/v1/app/games?{query}", token=key))

            with closing(await Connection.open(service.port)) as connection:
                return await cpu._microseconds_each(service.processes(), [ask()], 100)

        for measure, asked in queries.items():
            slices = {name: partial(pages, side, *asked) for name, side in (("many", many), ("few", few))}
            found = await cpu.take_turns(slices, 2 * repeats)
            rows.append(ratio(f"{measure}, with 100,000 stored against 10,000", found["many"], found["few"], "µs"))
    return rows
