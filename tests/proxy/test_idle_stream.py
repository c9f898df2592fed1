import time
from contextlib import contextmanager

import pytest
import requests

from tests.proxy.nginx import READ_TIMEOUT_SECONDS, Nginx
from tests.support.client import KARNOEFFEL, Api, ok, types
from tests.support.every_stream import every_stream, ids_through, seats_with_a_key
from tests.support.processes import Replica, wait_until
from tests.support.streams import HEARTBEAT


@contextmanager
def behind_nginx(folder, redis, heartbeat_seconds):
    with (
        Replica(folder, redis.url, "--no-worker", STAMMTISCH_HEARTBEAT_SECONDS=heartbeat_seconds) as replica,
        Nginx(folder / "nginx", replica.url) as nginx,
    ):
        yield nginx, Api(nginx.url).create(KARNOEFFEL, seats_with_a_key())


def test_heartbeats_keep_an_idle_stream_alive_past_the_proxys_read_timeout(tmp_path, redis):
    with behind_nginx(tmp_path, redis, heartbeat_seconds=1) as (nginx, table), every_stream(table) as streams:
        idle_until = time.monotonic() + 2 * READ_TIMEOUT_SECONDS
        while time.monotonic() < idle_until:
            assert [next(stream.frames) for stream in streams] == [HEARTBEAT] * 4
        table.step()
        assert [ids_through(stream, 4) for stream in streams] == [[4]] * 4
        ok(table.post("/end", who="host"))
        assert types(streams[0]) == ["game_ended"]

        access_log = nginx.folder / "access.log"
        wait_until(lambda: "/events/stream" in access_log.read_text())
        assert table.tokens[0] not in access_log.read_text()


def test_with_no_heartbeat_in_time_the_same_proxy_cuts_the_stream(tmp_path, redis):
    with behind_nginx(tmp_path, redis, heartbeat_seconds=300) as (nginx, table), every_stream(table) as streams:
        for stream in streams:
            with pytest.raises(requests.exceptions.ChunkedEncodingError):
                next(stream.frames)
        assert "upstream timed out" in nginx.log
