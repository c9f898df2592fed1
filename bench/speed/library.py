"""The same games through `Table` and through the service, in slices that take turns."""

import time
from pathlib import Path

from bench.speed import cpu
from bench.speed.games import RULESET, script
from bench.speed.report import Row, ratio
from bench.speed.stack import stack
from stammtisch import Table

ROUNDS = 5
LAPS = 5  # so that a slice is long enough to time


async def table_moves() -> float:
    """The microseconds for a view and a move, with the dealing counted in."""
    games = [script(seed, ROUNDS)[: cpu.MOVES_EACH] for seed in range(cpu.MATCHES)]
    moves = [[{"type": s.move.type, "cards": list(s.move.cards), "version": s.version} for s in game] for game in games]
    before = time.process_time()
    for _ in range(LAPS):
        for seed, game in enumerate(moves):
            table = Table(RULESET, 4, {"rounds": ROUNDS}, str(seed))
            for move in game:
                table.view(table.turn)
                table.move(table.turn, move)
    return (time.process_time() - before) / (LAPS * sum(map(len, moves))) * 1e6


async def against_the_service(folder: Path, repeats: int) -> list[Row]:
    with stack(folder) as service:
        slices: dict[str, cpu.Slice] = {"service": lambda: cpu.moves(service), "table": table_moves}
        await cpu.take_turns(slices, 1)  # to warm up
        found = await cpu.take_turns(slices, repeats)
    return [
        ratio(
            "CPU per move in the service, against a view and a move of `Table`", found["service"], found["table"], "µs"
        )
    ]
