"""How long people and bots wait while the one worker has more searches than it can do."""

import asyncio
import random
import re
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bench.speed import games
from bench.speed.crowded import TABLES, Crowded, Turn
from bench.speed.report import Row, waits
from bench.speed.stack import Stack, cpu_seconds, stack
from bench.speed.wire import Connection, request

WARM_UP_SECONDS = 5
SECONDS = 30
THINKING_SECONDS = 0.1  # at most, and at random, so that the person does not fall into step with the worker
SEATS = [{"name": "Ada"}, {"bot": "steady"}, {"bot": "steady"}]


@dataclass
class Findings:
    calm: list[float] = field(default_factory=list)
    loaded: list[float] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    hurried: float = 0
    # One of each for every repeat.
    fewest_tables: list[int] = field(default_factory=list)
    fewest_searches: list[int] = field(default_factory=list)
    worker_share: list[float] = field(default_factory=list)

    def waits(self, kind: str) -> list[float]:
        return [turn.waited for turn in self.turns if turn.kind == kind]


async def beside_strong_bots(folder: Path, repeats: int) -> list[Row]:
    found = Findings()
    for repeat in range(repeats):
        with stack(folder / str(repeat)) as service:
            found.calm += await _waits_of_a_person(service)
            await _measure_under_load(service, found)
    searches, forced = found.waits("search"), found.waits("forced")
    scene = f"beside {TABLES} tables of an absent person and seven `strong` bots, on one worker"
    return [
        waits(f"From a person's move until two `steady` bots have moved, {scene}", found.loaded),
        waits("The same without those tables", found.calm),
        waits("A `strong` turn with a choice at those tables, from due to made", searches),
        waits("One with a single legal move", forced),
        waits("How late a one-second clock fires there", found.waits("clock")),
        Row(
            "Searches that were hurried",
            f"{found.hurried / len(searches):.0%}",
            f"{found.hurried:,.0f} of {len(searches):,}",
        ),
        Row(
            "The load throughout",
            f"{min(found.fewest_tables)} to {TABLES} tables in play",
            f"at least {min(found.fewest_searches)} searches in every second; "
            f"the worker took {min(found.worker_share):.0%} of a core or more",
        ),
    ]


async def _measure_under_load(service: Stack, found: Findings) -> None:
    with closing(await Connection.open(service.port)) as connection:
        crowded, worker = Crowded(service, connection), [service.worker_process()]
        keeper = asyncio.create_task(crowded.keep_full())
        await asyncio.sleep(WARM_UP_SECONDS)
        hurried, cpu, began = await _hurried(service), cpu_seconds(worker), time.time()
        found.loaded += await _waits_of_a_person(service)
        found.hurried += await _hurried(service) - hurried
        ended = time.time()
        found.worker_share.append((cpu_seconds(worker) - cpu) / (ended - began))
        crowded.stop()
        await keeper
        turns = [turn for turn in await crowded.turns() if began <= turn.made_at < ended]
    by_second = Counter(int(turn.made_at - began) for turn in turns if turn.kind == "search")
    found.turns += turns
    found.fewest_tables.append(crowded.fewest_playing)
    found.fewest_searches.append(min(by_second[second] for second in range(SECONDS)))
    if found.worker_share[-1] < 1 / 4:
        raise RuntimeError("the bots were not busy: is something else using the cores?")


async def _waits_of_a_person(service: Stack) -> list[float]:
    """A move after which the person is on turn again before two more are made is left out."""
    taken, stop_at = [], time.monotonic() + SECONDS
    with closing(await Connection.open(service.port)) as connection:
        game = await games.create(connection, SEATS, 200)

        async def call(method: str, path: str, body: object = None) -> Any:
            return await connection.call(method, f"/v1/games/{game['id']}{path}", body, game["seats"][0]["token"])

        while time.monotonic() < stop_at:
            if not (await call("GET", "/view?wait=30"))["legal_moves"]:
                continue
            move = await call("GET", "/hint")
            await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
            sent_at = time.perf_counter()
            view = await call("POST", "/moves", move)
            both_moved = view["version"] + 2
            while view["version"] < both_moved and view["turn"] not in (view["you"], None):
                view = await call("GET", f"/view?wait=30&after_version={view['version']}")
            if view["version"] >= both_moved:
                taken.append(time.perf_counter() - sent_at)
    return taken


async def _hurried(service: Stack) -> float:
    with closing(await Connection.open(service.port)) as connection:
        metrics = await connection.send(request("GET", "/metrics"))
    (count,) = re.findall(rb"^stammtisch_hurried_searches_total (\S+)", metrics, re.MULTILINE)
    return float(count)
