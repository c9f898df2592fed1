"""Logs and metrics, on a replica with several processes."""

import json
import logging
import re
import socket

import pytest
import requests

from stammtisch.logs import JsonFormatter
from tests.support.client import Api, ok
from tests.support.processes import RedisServer, Replica, WorkerProcess, wait_until
from tests.support.scraping import total

BOTS = [{"bot": "random"}] * 3


@pytest.fixture(scope="module")
def replica(tmp_path_factory):
    folder = tmp_path_factory.mktemp("observed")
    settings = {"WEB_CONCURRENCY": 2, "STAMMTISCH_LOG_LEVEL": "debug", "STAMMTISCH_HEARTBEAT_SECONDS": 1}
    with RedisServer(folder) as redis, Replica(folder, redis.url, STAMMTISCH_RATE_LIMIT="off", **settings) as replica:
        yield replica


def test_no_token_card_or_callers_text_reaches_the_log(replica):
    api = Api(replica.url)
    table = api.create(seats=[{"name": "Ada Lovelace"}, {"name": "Ben"}, {"name": "Cem"}], options={"rounds": 2})
    token = table.tokens[0]
    with table.stream(0, f"?token={token}") as stream:
        next(iter(stream))
    table.play_until(lambda view: view["phase"] == "duel")
    api.get(f"/v1/games/{token}/view")
    api.get(f"/{token}")
    table.get("/view", headers={"X-Request-ID": 'a"b\\ forged'})
    table.move(0, {"type": "play", "cards": ["AS", "KH"]})
    with socket.create_connection(("127.0.0.1", replica.port)) as client:
        client.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {token}\r\n\r\n".encode())
        assert b" 400 " in client.recv(100)

    assert any(line.get("game") == table.id for line in replica.log_lines())
    for secret in (*filter(None, table.tokens.values()), table.created["invite"], "Lovelace", "forged"):
        assert secret not in replica.log
    assert not re.search(r"\b(10|[2-9JQKA])[CDHS]\b", replica.log)


def test_a_reply_and_its_log_line_share_a_request_id(replica):
    api = Api(replica.url)
    made_up = api.get("/v1/rulesets").headers["X-Request-ID"]
    assert api.get("/nowhere", headers={"X-Request-ID": "from-the-proxy"}).headers["X-Request-ID"] == "from-the-proxy"
    lines = {line.get("request_id"): line for line in replica.log_lines()}
    assert (lines[made_up]["route"], lines[made_up]["status"]) == ("/v1/rulesets", 200)
    assert lines["from-the-proxy"]["status"] == 404


TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


@pytest.mark.parametrize(
    ("sent", "logged"),
    [
        (TRACE, TRACE),
        (f"01{TRACE[2:]}-what-comes-later", f"01{TRACE[2:]}"),
        (None, None),
        (f"{TRACE}0", None),
        (f"ff{TRACE[2:]}", None),
        (f"00-{'0' * 32}{TRACE[35:]}", None),
        (f"{TRACE[:36]}{'0' * 16}-01", None),
        (f'"{TRACE}', None),
    ],
)
def test_a_sound_traceparent_is_in_the_requests_line(replica, sent, logged):
    id = Api(replica.url).get("/v1/rulesets", headers={"traceparent": sent}).headers["X-Request-ID"]
    [line] = [line for line in replica.log_lines() if line.get("request_id") == id]
    assert line.get("traceparent") == logged


def test_the_start_warns_of_a_misspelt_setting_and_of_a_redis_that_forgets(replica):
    wait_until(lambda: "not persistent" in replica.log)
    assert "STAMMTISCH_RATE_LIMIT is not a setting. Did you mean STAMMTISCH_RATE_LIMITS?" in replica.log


def test_an_exception_is_logged_by_kind_and_place_but_not_by_its_text():
    hand = "AS"
    try:
        raise KeyError(hand)
    except KeyError as error:
        record = logging.makeLogRecord({"msg": "It failed.", "exc_info": (KeyError, error, error.__traceback__)})
    line = JsonFormatter().format(record)
    assert json.loads(line)["error"] == "KeyError"
    assert __file__ in json.loads(line)["stack"][0]
    assert hand not in line


def test_requests_are_summed_over_the_web_processes(replica):
    def counted():
        return total(replica, "stammtisch_requests_total", route="/v1/games", method="GET")

    # Stopping each web process in turn sends the requests to the other.
    master = next(p for p in replica.family() if "server.web" in " ".join(p.cmdline()))
    wait_until(lambda: len(master.children()) == 2)
    for resting in master.children():
        resting.suspend()
        try:
            for _ in range(3):
                assert requests.get(f"{replica.url}/v1/games").ok
        finally:
            resting.resume()
    assert counted() == 6


def test_moves_of_the_worker_and_open_streams_are_counted(replica):
    table = Api(replica.url).create(seats=BOTS, options={"rounds": 1})
    with table.stream() as stream:
        moves = sum(event["type"] in ("played", "passed") for event in stream)
    wait_until(lambda: total(replica, "stammtisch_moves_total", by="bot") == moves)

    wait_until(lambda: total(replica, "stammtisch_streams") == 0)
    waiting = Api(replica.url).create(seats=[{}, {}, {}])
    with waiting.stream(), waiting.stream(), waiting.stream():
        assert total(replica, "stammtisch_streams") == 3
    wait_until(lambda: total(replica, "stammtisch_streams") == 0)


def test_the_lag_shows_while_no_worker_runs_and_a_worker_has_probes_of_its_own(tmp_path, redis):
    with Replica(tmp_path, redis.url, "--no-worker") as replica:
        table = Api(replica.url).create(seats=BOTS, options={"rounds": 1})
        wait_until(lambda: total(replica, "stammtisch_worker_lag_seconds", queue="unattended") > 0.2)
        assert total(replica, "stammtisch_worker_lag_seconds", queue="attended") == 0
        with WorkerProcess(tmp_path, redis.url) as worker:
            wait_until(lambda: ok(table.get("/view?wait=5"))["status"] == "finished")
            assert total(replica, "stammtisch_worker_lag_seconds") == 0
            assert total(worker, "stammtisch_moves_total", by="bot") > 0
            for each in (replica, worker):
                assert requests.get(f"{each.url}/metrics", headers={"X-Forwarded-For": "10.0.0.1"}).status_code == 404
