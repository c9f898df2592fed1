"""Captures the OpenAPI document's examples from real servers: `make openapi-examples`."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from stammtisch.api.openapi.examples import CAPTURED
from tests.support.client import Api
from tests.support.processes import RedisServer, Replica
from tools.contract.capture import apps, every_route, players, refusals, successes
from tools.contract.capture.album import Album

STRICT = {f"STAMMTISCH_{limit}": 1 for limit in ("REQUESTS_PER_MINUTE", "GAMES_PER_HOUR")}
APPS = {"STAMMTISCH_APPS": json.dumps([{"name": "club", "key": apps.KEY}])}


def capture(folder: str) -> Album:
    album = Album()
    with (
        RedisServer(folder) as redis,
        Replica(folder, redis.url, STAMMTISCH_RATE_LIMITS="off", **APPS) as replica,
        Replica(folder, redis.url, "--no-worker", **STRICT, **APPS, STAMMTISCH_OPEN_CREATION="off") as strict,
    ):
        api = Api(replica.url)
        successes.capture(album, api)
        refusals.capture(album, api)
        players.capture(album, api, redis)
        apps.capture(album, api, Api(strict.url))
        table = api.create()
        every_route.bad_requests(album, table)
        every_route.damaged(album, table, redis)
        every_route.without_its_ruleset(album, table, redis)
        every_route.over_the_limit(album, table.via(Api(strict.url)))
        redis.kill()
        every_route.without_a_store(album, table)
    return album


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        text = capture(scratch).as_text()
    (Path(sys.argv[1]) if sys.argv[1:] else CAPTURED).write_text(text, encoding="utf-8")
