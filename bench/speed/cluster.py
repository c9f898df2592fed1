"""What a move costs a Redis Cluster, at six primaries and at one."""

import asyncio
from contextlib import ExitStack
from pathlib import Path

from bench.speed.cpu import MATCHES, take_turns
from bench.speed.games import Match
from bench.speed.report import Row, ratio
from bench.speed.stack import SETTINGS, cpu_seconds
from tests.failover.servers import Node, Servers
from tests.support.processes import Replica

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
MOVES_EACH = 100


async def _cost(nodes: list[Node], port: int, tables: int, at_once: bool) -> float:
    """Microseconds of all nodes together, for a move with four streams of views."""
    matches = [await Match.open(port, seed % MATCHES, 5, "view") for seed in range(tables)]
    processes = [process for node in nodes for process in node.family()]
    before = cpu_seconds(processes)
    if at_once:
        await asyncio.gather(*(match.play(MOVES_EACH) for match in matches))
    else:
        for _ in range(MOVES_EACH):
            for match in matches:
                await match.move()
    spent = cpu_seconds(processes) - before
    for match in matches:
        match.close()
    return spent / tables / MOVES_EACH * 1e6


async def six_against_one(folder: Path, repeats: int) -> list[Row]:
    with ExitStack() as stack:
        servers, sides = stack.enter_context(Servers(folder)), {}
        for count in (1, 6):
            nodes, _ = servers.cluster(False, *DURABLE, count=count)
            sides[count] = nodes, stack.enter_context(Replica(folder, servers.url(nodes), **SETTINGS)).port
        scenes = {
            "one move at a time": lambda count: _cost(*sides[count], MATCHES, at_once=False),
            f"{MATCHES} tables at once for each primary": lambda count: _cost(*sides[count], MATCHES * count, True),
            f"{MATCHES} tables at once in all": lambda count: _cost(*sides[count], MATCHES, at_once=True),
        }
        rows = []
        for name, scene in scenes.items():
            slices = {str(count): lambda count=count, scene=scene: scene(count) for count in sides}
            found = await take_turns(slices, repeats)
            rows.append(ratio(f"Redis CPU per move at 6 primaries against 1, {name}", found["6"], found["1"], "µs"))
        return rows
