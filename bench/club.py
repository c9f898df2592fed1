"""What each pod of k8s/overlays/club uses, at rest and on a club's evening: `python -m bench.club`."""

import json
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import requests

from tests.support.apps import CLUB, Receiver, with_webhook
from tests.support.client import Api, Table, ok
from tests.support.processes import Process, RedisServer, Replica, WorkerProcess

TABLES, TABLES_WITH_BOTS = 25, 5
SECONDS_A_MOVE = 3
SECONDS_AT_REST, SECONDS_IN_PLAY = 20, 120


def follow(table: Table, seat: int) -> None:
    with suppress(requests.RequestException), table.stream(seat) as stream:
        for _ in stream:
            pass


def play(url: str, number: int, until: float) -> int:
    """Returns the table's last version."""
    time.sleep(number * SECONDS_A_MOVE / TABLES)
    api, bots = Api(url), 2 * (number < TABLES_WITH_BOTS)
    seats = [{"name": f"Member {seat}"} for seat in range(4 - bots)] + [{"bot": "strong"}] * bots
    body = {"ruleset": "king_and_peasant", "seats": seats, "bot_delay_ms": 1000}
    table = Table(api, ok(api.post("/v1/games", body, token=CLUB), 201))
    for seat in range(4 - bots):
        threading.Thread(target=follow, args=(table, seat), daemon=True).start()
    while time.monotonic() < until:
        time.sleep(SECONDS_A_MOVE)
        if table.summary()["turn"] in range(4 - bots):
            table.step()
    return int(table.summary()["version"])


def cpu_seconds(pod: Process) -> float:
    return sum(sum(member.cpu_times()[:2]) for member in pod.family())


def measure(pods: dict[str, Process], seconds: float) -> dict[str, str]:
    before = {name: cpu_seconds(pod) for name, pod in pods.items()}
    time.sleep(seconds)
    return {
        name: f"{(cpu_seconds(pod) - before[name]) / seconds * 1000:.0f}m, "
        f"{sum(member.memory_info().rss for member in pod.family()) >> 20} MiB"
        for name, pod in pods.items()
    }


def main() -> None:
    receiver = Receiver()
    apps = json.dumps([with_webhook("club", CLUB, receiver)])
    with (
        receiver,
        tempfile.TemporaryDirectory(prefix="stammtisch-club-") as scratch,
        RedisServer(Path(scratch), durable=True) as redis,
        Replica(Path(scratch), redis.url, "--no-worker", STAMMTISCH_APPS=apps) as web,
        WorkerProcess(Path(scratch), redis.url, STAMMTISCH_APPS=apps) as worker,
        ThreadPoolExecutor(TABLES) as pool,
    ):
        pods = {"web": web, "worker": worker, "Redis": redis}
        at_rest = measure(pods, SECONDS_AT_REST)
        until = time.monotonic() + SECONDS_IN_PLAY
        tables = [pool.submit(play, web.url, number, until) for number in range(TABLES)]
        in_play = measure(pods, SECONDS_IN_PLAY)
        print(f"{sum(table.result() for table in tables)} changes at {TABLES} tables in {SECONDS_IN_PLAY} s")
        print(f"{len(receiver.taken)} webhooks\n")
    print("| pod | at rest | in play |\n|---|---|---|")
    for name in pods:
        print(f"| {name} | {at_rest[name]} | {in_play[name]} |")


if __name__ == "__main__":
    main()
