"""`stammtisch serve` with its private Redis, as a person at a terminal meets it."""

import os
import signal
import socket
import stat
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest
import requests

from tests.support.client import KARNOEFFEL, Api, first_legal, ok
from tests.support.processes import Process, Replica, WorkerProcess, environment, free_port, is_gone, wait_until

BOTS = [{"bot": "random"}] * 3


def member(replica, word):
    return next((p for p in replica.family() if not is_gone(p) and word in " ".join(p.cmdline())), None)


def private_redis(replica):
    return next((p for p in replica.family() if not is_gone(p) and p.name().endswith("-server")), None)


def finishes(table):
    return wait_until(lambda: ok(table.get("/view?wait=5"))["status"] == "finished", 60)


def serve_and_fail(**variables):
    """It does not wait for a port to come free."""
    code = (
        "from stammtisch import cli; from stammtisch.server import listening as l; l.PATIENCE_SECONDS = 0; cli.main()"
    )
    command = [sys.executable, "-c", code, "serve"]
    done = subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Replica(tmp_path_factory.mktemp("serve")) as replica:
        yield replica


def test_the_private_redis_is_out_of_reach_of_other_users_and_hosts(running):
    redis = private_redis(running)
    assert redis.net_connections("inet") == []
    (path,) = {c.laddr for c in redis.net_connections("unix") if c.laddr}
    assert stat.S_IMODE(os.stat(path).st_mode) == 0o600  # noqa: PTH116
    assert stat.S_IMODE((running.folder / "data" / "redis").stat().st_mode) == 0o700


def test_the_private_redis_gives_no_cause_for_a_warning(running):
    ok(Api(running.url).get("/readyz"))
    assert [line for line in running.log_lines() if "Redis" in line["message"] and line["level"] != "info"] == []


def test_the_worker_has_the_priority_of_serve_and_a_share_of_the_cores_apart_from_the_web(running):
    wait_until(lambda: "A worker is running" in running.log)
    worker, web = member(running, "server.work"), member(running, "server.web")
    assert worker.nice() == web.nice() == psutil.Process().nice()
    assert os.getsid(worker.pid) != os.getsid(web.pid)
    if (autogroup := Path(f"/proc/{worker.pid}/autogroup")).exists():
        assert autogroup.read_text().split()[-2:] == ["nice", "0"]


def test_a_second_start_on_the_same_data_folder_says_so_and_harms_nothing(running):
    message = serve_and_fail(STAMMTISCH_DATA_DIR=running.folder / "data", PORT=free_port())
    assert f"already using the data folder {running.folder / 'data'}" in message
    ok(Api(running.url).get("/readyz"))


def test_a_second_start_on_the_same_port_says_so(running, tmp_path):
    assert f"Port {running.port} on 127.0.0.1 is already in use" in serve_and_fail(
        STAMMTISCH_DATA_DIR=tmp_path, PORT=running.port
    )


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "STAMMTISCH_DATA_DIR" in serve_and_fail(STAMMTISCH_DATA_DIR=tmp_path / "file" / "data", PORT=free_port())


def test_bad_settings_stop_the_start_and_are_all_named():
    message = serve_and_fail(PORT="eighty", WEB_CONCURRENCY="many", STAMMTISCH_RATE_LIMITS="maybe")
    assert "PORT must be a whole number" in message
    assert "WEB_CONCURRENCY must be a whole number" in message
    assert "STAMMTISCH_RATE_LIMITS must be one of: on, off" in message


def test_a_bad_redis_url_is_named_without_its_password():
    message = serve_and_fail(REDIS_URL="postgres://ada:hunter2@127.0.0.1/cards", PORT=free_port())
    assert "REDIS_URL" in message
    assert "hunter2" not in message


def test_a_further_worker_finds_the_private_redis_by_its_data_folder(tmp_path):
    command = [sys.executable, "-m", "stammtisch", "worker"]
    with Replica(tmp_path, None, "--no-worker") as replica:
        table = Api(replica.url).create(seats=BOTS, options={"rounds": 1})
        assert member(replica, "server.work") is None
        with Process(tmp_path, "worker", command, {"STAMMTISCH_DATA_DIR": tmp_path / "data"}) as worker:
            assert finishes(table)
            assert worker.stop() == 0


def test_a_dead_redis_and_a_dead_worker_are_started_again(tmp_path):
    with Replica(tmp_path) as replica:
        api = Api(replica.url)
        table = api.create()
        table.step()
        before = table.view(0)
        private_redis(replica).kill()
        member(replica, "server.work").kill()
        wait_until(lambda: api.get("/readyz").ok)
        assert table.view(0) == before
        assert finishes(api.create(seats=BOTS, options={"rounds": 1}))


@pytest.mark.parametrize("how", ["SIGTERM", "Ctrl-C"])
def test_stopping_leaves_no_process_and_keeps_the_games(tmp_path, how):
    # The folder's path is too long for a unix socket, and awkward in a URL.
    with Replica(tmp_path, STAMMTISCH_DATA_DIR=tmp_path / ("Karnöffel #1 at 100% " * 5), WEB_CONCURRENCY="") as replica:
        table = Api(replica.url).create(KARNOEFFEL)
        table.step()
        before = table.view(0)
        family = replica.family()
        with table.stream(0) as stream:
            stream.through(before["last_event_id"])
            if how == "SIGTERM":
                replica.process.terminate()
            else:
                os.killpg(replica.process.pid, signal.SIGINT)
            assert list(stream) == []
        assert replica.process.wait(30) == 0
        assert [p for p in family if not is_gone(p)] == []
        assert {line["level"] for line in replica.log_lines()} == {"info"}

        replica.start()
        assert table.via(Api(replica.url)).view(0) == before


def test_a_start_works_at_once_after_the_supervisor_alone_was_killed(tmp_path):
    with Replica(tmp_path) as replica:
        table = Api(replica.url).create()
        before = table.view(0)
        orphans = replica.family()
        replica.process.kill()
        replica.process.wait()
        replica.start(wait=False)
        wait_until(lambda: all(map(is_gone, orphans)))
        replica.wait_until_up()
        assert table.via(Api(replica.url)).view(0) == before


def test_a_redis_left_over_from_an_earlier_start_is_replaced(tmp_path):
    """Where a child cannot be told of its parent's death, as on macOS, Redis outlives a killed supervisor."""
    script = (
        "import pathlib, sys; from stammtisch.server import private_redis as private;"
        "private._end_with_parent = lambda: None;"
        "redis = private.PrivateRedis(pathlib.Path(sys.argv[1])); redis.claim(); redis.start();"
        "print(redis._process.pid)"
    )
    left_over = psutil.Process(int(subprocess.check_output([sys.executable, "-c", script, tmp_path / "data"])))
    try:
        with Replica(tmp_path) as replica:
            ok(Api(replica.url).get("/readyz"))
            wait_until(lambda: is_gone(left_over))
    finally:
        if not is_gone(left_over):
            left_over.kill()


def test_every_acknowledged_move_survives_sigkill_of_everything(tmp_path):
    def play(table, acknowledged):
        try:
            while True:
                view = table.view_on_turn()
                move = first_legal(view)
                reply = table.move(view["you"], move)
                if reply.status_code != 200:
                    return
                acknowledged.append((reply.json()["version"], view["you"], move["cards"]))
        except (requests.RequestException, AssertionError):
            return

    with Replica(tmp_path) as replica:
        games = [(Api(replica.url).create(options={"rounds": 200}), []) for _ in range(4)]
        players = [threading.Thread(target=play, args=game) for game in games]
        for player in players:
            player.start()
        wait_until(lambda: all(len(acknowledged) >= 15 for _, acknowledged in games), 90)
        replica.kill()
        for player in players:
            player.join()

        replica.start()
        for table, acknowledged in games:
            table = table.via(Api(replica.url))
            first_of_version = {event["version"]: event for event in reversed(table.events())}
            assert [
                (v, first_of_version[v]["seat"], first_of_version[v]["cards"]) for v, _, _ in acknowledged
            ] == acknowledged
            table.step()


def test_port_0_takes_a_free_port_and_says_which(tmp_path, redis):
    command = [sys.executable, "-m", "stammtisch", "serve", "--no-worker"]
    with Process(tmp_path, "serve", command, {"PORT": 0, "REDIS_URL": redis.url, "WEB_CONCURRENCY": 1}) as serve:
        line = wait_until(lambda: [line for line in serve.log_lines() if "serving on" in line["message"]])[0]
        with socket.create_connection(("127.0.0.1", int(line["message"].rpartition(":")[2]))) as client:
            client.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            assert b" 200 " in client.recv(100)


def test_the_address_in_the_log_has_the_base_path(tmp_path, redis):
    with Replica(tmp_path, redis.url, "--no-worker", STAMMTISCH_BASE_PATH="/cards") as replica:
        [line] = wait_until(lambda: [line for line in replica.log_lines() if "serving on" in line["message"]])
        assert Api(line["message"].split()[-1]).get("/v1/rulesets").ok


def test_a_replica_and_a_worker_listen_on_ipv6(tmp_path, redis):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    replica = Replica(tmp_path, redis.url, "--no-worker", HOST="::1")
    worker = WorkerProcess(tmp_path, redis.url, HOST="::1")
    for process in (replica, worker):
        process.url = f"http://[::1]:{process.port}"
    with replica, worker:
        assert finishes(Api(replica.url).create(seats=BOTS, options={"rounds": 1}))
