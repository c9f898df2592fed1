"""How long moves, clocks, bots and webhooks wait while `strong` bots search, with and without other programs."""

import asyncio
import itertools
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

from bench.speed import apps, games, load
from bench.speed.games import Match
from bench.speed.report import Row, waits
from bench.speed.stack import Stack
from bench.speed.wire import Connection
from tests.chaos.checker import MOVE_EVENTS
from tests.support.apps import CLUB

SECONDS = 4
TABLES = 10
MOVES_A_SECOND = 50
SEATS = [{"name": "Absent"}, {"bot": "steady"}, {"bot": "steady"}]
SPIN = f"import time\nend = time.monotonic() + {SECONDS}\nwhile time.monotonic() < end: pass"

Waits = dict[str, list[float]]


async def beside_other_programs(folder: Path, repeats: int) -> list[Row]:
    found: dict[int, Waits] = {programs: defaultdict(list) for programs in (0, 2 * len(os.sched_getaffinity(0)))}
    async with apps.with_receiver(folder) as (service, receiver):
        for _, programs in itertools.product(range(repeats), found):
            await _measure(service, receiver, programs, found[programs])
    return [
        waits(f"{measure}, beside {programs or 'no'} busy programs", seconds)
        for programs, each in found.items()
        for measure, seconds in each.items()
    ]


@contextmanager
def _spinning(programs: int) -> Iterator[None]:
    with ExitStack() as started:
        for _ in range(programs):
            started.enter_context(subprocess.Popen([sys.executable, "-Sc", SPIN], start_new_session=True))
        yield


async def _measure(service: Stack, receiver: apps.Receiver, programs: int, found: Waits) -> None:
    matches = [await Match.open(service.port, seed, 5, app_key=CLUB) for seed in range(TABLES)]
    due_at = {}

    async def keep_pace(place: int, match: Match) -> None:
        for slot in range(place, SECONDS * MOVES_A_SECOND, TABLES):
            due = due_at[match.id, match.steps[0].last_event_id] = start + slot / MOVES_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            found["A move's reply"].append(await match.move() - due)
        match.close()

    with closing(await Connection.open(service.port)) as connection:
        async with load.busy_bots(service):
            timed = [await games.create(connection, SEATS, 5, turn_seconds=1) for _ in range(TABLES)]
            with _spinning(programs):
                start = time.perf_counter()
                await asyncio.gather(*itertools.starmap(keep_pace, enumerate(matches)))
        await receiver.hears(list(due_at))
        found["Its webhook"] += [receiver.heard_at[event] - due for event, due in due_at.items()]
        for game in timed:
            log = (await connection.call("GET", f"/v1/games/{game['id']}/events"))["events"]
            await connection.call("DELETE", f"/v1/games/{game['id']}", token=game["host_token"])
            for before, event in itertools.pairwise(log):
                if event["type"] in MOVE_EVENTS:
                    measure, since = ("A clock", "turn_deadline") if event["timed_out"] else ("A `steady` bot", "at")
                    waited = datetime.fromisoformat(event["at"]) - datetime.fromisoformat(before[since])
                    found[measure].append(waited.total_seconds())
