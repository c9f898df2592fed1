"""The memory and time of an export and an import, and what they cost a running service: `python -m bench.backup`.

It ends with the longest game, which is exported, played on, left to expire, restored and finished.
"""

import json
import os
import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench import long_game
from stammtisch.store import keys
from tests.support.apps import CLUB, Receiver, with_webhook
from tests.support.client import Api, Table, types
from tests.support.processes import Process, RedisServer, Replica, wait_until
from tests.support.stored import keys_of, snapshot

SIZES = (500, 5000)


def finished_game(api: Api) -> Table:
    table = api.create(seats=4, options={"rounds": 5})
    while (view := table.view())["status"] == "playing":
        table.move(view["turn"], table.view(view["turn"])["legal_moves"][0], key=secrets.token_hex())
    return table


def fill(redis: RedisServer, table: Table, count: int) -> None:
    """With copies of this game under new ids."""
    fields, log, used_keys = snapshot(redis, table)
    state = json.loads(fields[b"state"])
    for _ in range(count):
        game_id = secrets.token_hex(16)
        names = keys.of_game(keys.shard_of(game_id), game_id)
        own = json.dumps(state | {"id": game_id}, separators=(",", ":"))
        pipeline = redis.client.pipeline(transaction=False)
        pipeline.hset(names[0], mapping=fields | {b"state": own})
        pipeline.rpush(names[1], *log).hset(names[2], mapping=used_keys).execute()


def measure(folder: Path, store: RedisServer, table: Table, *arguments: object) -> str:
    """Runs a command, while this table's view is read from the same Redis up to 100 times a second."""
    command = Process(folder, "command", [sys.executable, "-m", "stammtisch", *arguments], {"REDIS_URL": store.url})
    store.client.slowlog_reset()
    began, waits, peak = time.monotonic(), [], 0
    process = command.start(wait=False).process
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        waits.append(wait_for_view(table))
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = max(peak, int(status.partition("VmHWM:")[2].partition("kB")[0] or 0))
    seconds = time.monotonic() - began
    status = process.wait()
    assert status == 0, command.log
    longest = max((call["duration"] for call in store.client.slowlog_get(-1)), default=0) / 1000
    return f"{peak >> 10} MiB | {seconds:.0f} s | {longest:.0f} ms | {spread(waits)}"


def wait_for_view(table: Table) -> float:
    time.sleep(0.01)
    began = time.monotonic()
    table.api.session.get(f"{table.api.url}{table.path}/view").raise_for_status()
    return (time.monotonic() - began) * 1000


def spread(waits: list[float]) -> str:
    p99 = statistics.quantiles(waits, n=100, method="inclusive")[-1]
    return f"{statistics.median(waits):.1f}, {p99:.0f}, {max(waits):.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="stammtisch-backup-") as scratch, Receiver() as receiver:
        folder, file = Path(scratch), Path(scratch, "games.jsonl.gz")
        club = json.dumps([with_webhook("club", CLUB, receiver)])
        settings = {"STAMMTISCH_RATE_LIMITS": "off", "STAMMTISCH_APPS": club}
        with (
            RedisServer(folder, "--slowlog-log-slower-than", 500, "--slowlog-max-len", 10**5, durable=True) as redis,
            Replica(folder, redis.url, **settings) as web,
            Replica(folder, redis.url, "--no-worker", STAMMTISCH_KEEP_PLAYING_SECONDS=2, **settings) as forgetful,
        ):
            table = finished_game(Api(web.url))
            print("| | peak memory | took | longest Redis call | a view meanwhile: median, p99, longest |")
            print(f"|---|---|---|---|---|\n| neither | | | | {spread([wait_for_view(table) for _ in range(1000)])} |")

            def export(what: str) -> None:
                cost = measure(folder, redis, table, "export", file)
                print(f"| export of {what}, to {file.stat().st_size / 2**20:.1f} MiB | {cost} |", flush=True)

            def restore() -> None:
                print(f"| the import | {measure(folder, redis, table, 'import', file)} |", flush=True)

            for count in SIZES:
                fill(redis, table, count)
                export(f"{count:,} games")
                clear(redis, table)
                restore()
                assert clear(redis, table) == 3 * count

            long = long_game.in_its_last_round(table.api, redis, club)
            saved = long.summary()["last_event_id"]
            hear(receiver, lambda last: last["id"] == saved)
            export(f"one game of {saved:,} events")
            long.via(Api(forgetful.url)).step()
            lost = long.events(after_id=saved)
            hear(receiver, lambda last: last["data"] == {"reason": "expired"})
            wait_until(lambda: not redis.client.exists(*keys_of(long)))
            restore()
            long.play_until()
            hear(receiver, lambda last: last["type"] == "game_ended")
            news, log = receiver.news()[long.id], long.events()
            assert news == [*log[:saved], *lost, news[saved + len(lost)], *log[saved:]]
            assert types(news[saved + len(lost) :][:2]) == ["game_deleted", "game_restored"]
            print(f"\nThe receiver had all {len(news):,} events, in order and once each.")


def hear(receiver: Receiver, is_enough: Callable[[dict[str, Any]], bool]) -> None:
    wait_until(lambda: receiver.taken and is_enough(receiver.taken[-1].data["events"][-1]), 900, "webhooks")


def clear(redis: RedisServer, but: Table) -> int:
    others = {name.decode() for name in redis.client.keys("*:game:*")} - set(keys_of(but))
    return int(redis.client.delete(*others))


if __name__ == "__main__":
    main()
