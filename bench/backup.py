"""The memory and time of an export and an import, and what they cost a running service: `python -m bench.backup`."""

import json
import os
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path

from stammtisch.store import keys
from tests.support.client import Api, Table
from tests.support.processes import Process, RedisServer, Replica
from tests.support.stored import keys_of, snapshot

SIZES = (500, 5000)
LONG_GAME = 200  # times a game of five rounds


def finished_game(api: Api) -> Table:
    table = api.create(seats=4, options={"rounds": 5})
    while (view := table.view())["status"] == "playing":
        table.move(view["turn"], table.view(view["turn"])["legal_moves"][0], key=secrets.token_hex())
    return table


def fill(redis: RedisServer, table: Table, count: int, times: int = 1) -> None:
    """With copies of this game under new ids, their logs and keys repeated so many times."""
    fields, log, used_keys = snapshot(redis, table)
    state = json.loads(fields[b"state"])
    used_keys = {b"%d%b" % (n, name): marks for n in range(times) for name, marks in used_keys.items()}
    for _ in range(count):
        game_id = secrets.token_hex(16)
        names = keys.of_game(keys.shard_of(game_id), game_id)
        own = json.dumps(state | {"id": game_id, "last_event_id": len(log) * times}, separators=(",", ":"))
        pipeline = redis.client.pipeline(transaction=False)
        pipeline.hset(names[0], mapping=fields | {b"state": own})
        pipeline.rpush(names[1], *log * times).hset(names[2], mapping=used_keys).execute()


def measure(folder: Path, store: RedisServer, table: Table, *arguments: object) -> str:
    """Runs a command, while this table's view is read from the same Redis up to 100 times a second."""
    command = Process(folder, "command", [sys.executable, "-m", "stammtisch", *arguments], {"REDIS_URL": store.url})
    began, waits, peak = time.monotonic(), [], 0
    process = command.start(wait=False).process
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        waits.append(wait_for_view(table))
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = max(peak, int(status.partition("VmHWM:")[2].partition("kB")[0] or 0))
    seconds = time.monotonic() - began
    usage = os.wait4(process.pid, 0)[2]
    return f"{peak >> 10} MiB | {usage.ru_utime + usage.ru_stime:.1f} s | {seconds:.0f} s | {spread(waits)}"


def wait_for_view(table: Table) -> float:
    time.sleep(0.01)
    began = time.monotonic()
    table.api.session.get(f"{table.api.url}{table.path}/view").raise_for_status()
    return (time.monotonic() - began) * 1000


def spread(waits: list[float]) -> str:
    p99 = statistics.quantiles(waits, n=100, method="inclusive")[-1]
    return f"{statistics.median(waits):.1f}, {p99:.0f}, {max(waits):.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="stammtisch-backup-") as scratch:
        folder, file = Path(scratch), Path(scratch, "games.jsonl.gz")
        with (
            RedisServer(folder, durable=True) as redis,
            Replica(folder, redis.url, STAMMTISCH_RATE_LIMITS="off") as web,
        ):
            table = finished_game(Api(web.url))
            print("| | peak memory | CPU | took | a view meanwhile: median, p99, longest |\n|---|---|---|---|---|")
            print(f"| neither | | | | {spread([wait_for_view(table) for _ in range(1000)])} |")
            for count, times in (*((size, 1) for size in SIZES), (1, LONG_GAME)):
                what = f"{count:,} games" if times == 1 else f"a game of {times * 5:,} rounds"
                fill(redis, table, count, times)
                cost = measure(folder, redis, table, "export", file)
                print(f"| export of {what}, to {file.stat().st_size / 2**20:.1f} MiB | {cost} |", flush=True)
                clear(redis, table)
                print(f"| their import | {measure(folder, redis, table, 'import', file)} |", flush=True)
                assert clear(redis, table) == 3 * count


def clear(redis: RedisServer, but: Table) -> int:
    others = {name.decode() for name in redis.client.keys("*:game:*")} - set(keys_of(but))
    return int(redis.client.delete(*others))


if __name__ == "__main__":
    main()
