import asyncio
import resource
import tempfile
from pathlib import Path

import click

from bench.speed import (
    apps,
    busy,
    cluster,
    cpu,
    following,
    frames,
    idle,
    library,
    load,
    overload,
    page,
    players,
    presence,
    soak,
)
from bench.speed.stack import hardware, stack

PARTS = (
    "cost",
    "cluster",
    "rounds",
    "frames",
    "visitors",
    "games",
    "keys",
    "streams",
    "following",
    "presence",
    "delay",
    "overload",
    "busy",
    "idle",
    "size",
    "webhooks",
    "listings",
    "library",
    "page",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS, "soak"]))
@click.option("--repeats", default=5, type=click.IntRange(1, 50), help="Turns that each side of a ratio takes.")
@click.option("--peer/--no-peer", default=True, help="Measure boardgame.io too, which needs Node.js.")
@click.option("--minutes", default=10, type=click.IntRange(3, 600), help="The length of the soak.")
def main(parts: tuple[str, ...], repeats: int, peer: bool, minutes: int) -> None:
    """Play real games over HTTP on loopback, and print what they cost. By default, all parts but the soak."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    measures = {
        "cost": lambda folder: cpu.against_yardsticks(folder, repeats, peer),
        "cluster": lambda folder: cluster.six_against_one(folder, repeats),
        "rounds": lambda folder: cpu.late_against_early(folder, repeats),
        "frames": lambda folder: frames.late_against_early(folder, repeats),
        "games": lambda folder: cpu.many_against_few(folder, repeats),
        "visitors": lambda folder: players.late_against_early(folder, repeats),
        "keys": lambda folder: players.my_games(folder, repeats),
        "streams": load.stream_size,
        "following": following.many_against_one,
        "presence": lambda folder: presence.with_against_without(folder, repeats),
        "delay": lambda folder: load.delay_under_load(folder, repeats),
        "overload": lambda folder: overload.beside_strong_bots(folder, repeats),
        "busy": lambda folder: busy.beside_other_programs(folder, repeats),
        "idle": idle.commands_a_second,
        "size": load.stored_size,
        "webhooks": lambda folder: apps.webhooks(folder, repeats),
        "listings": lambda folder: apps.listings(folder, repeats),
        "library": lambda folder: library.against_the_service(folder, repeats),
        "page": lambda folder: page.on_slow_4g(folder, repeats),
        "soak": lambda folder: soak.run(folder, minutes),
    }
    with tempfile.TemporaryDirectory(prefix="stammtisch-bench-") as scratch:
        with stack(Path(scratch)) as service:
            click.echo(f"{hardware(service)}\n\n| measure | result | detail |\n|---|---|---|")
        for part in parts or PARTS:
            limited = asyncio.wait_for(measures[part](Path(scratch, part)), 60 * (minutes + 4 * repeats))
            for row in asyncio.run(limited):
                click.echo(row)


main()
