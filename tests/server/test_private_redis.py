"""The private Redis on a host with a strange locale, a full disk or damaged files."""

import logging
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import redis

from stammtisch.api.app import create_app
from stammtisch.games.service import Service
from stammtisch.server.private_redis import PrivateRedis
from stammtisch.server.redis_watch import STEADY_SECONDS, RedisWatch
from stammtisch.settings import CannotStart, Settings
from tests.server import hosts
from tests.server.damage import COMMIT_END, documented, file_of_writes, garble_the_middle
from tests.support.client import Api, first_legal, refused
from tests.support.processes import Replica, environment, redis_program, wait_until


@contextmanager
def started(data, program=None):
    with PrivateRedis(data) as private:
        private.claim()
        private._program = str(program or private._program)
        private.start()
        yield private


@contextmanager
def playing(data):
    with started(data) as private:
        service = Service(Settings(redis_url=private.url))
        try:
            yield Api.of_app(create_app(service))
        finally:
            service.close()


def refusal(data, program=None):
    with pytest.raises(CannotStart) as caught, started(data, program):
        pass
    return str(caught.value)


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


def run_documented(words, data):
    variables = environment(STAMMTISCH_DATA_DIR=data, PATH=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    command = ["sh", "-ec", documented(words)]
    done = subprocess.run(command, cwd=data, env=variables, input="y\n", capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr


def logged(caplog):
    """Without the last words of an earlier test's service, whose threads can outlast its Redis."""
    return [record.getMessage() for record in caplog.records if record.name.startswith("stammtisch.server.")]


@pytest.fixture
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("d").resolve()  # Short, so that the socket is in it.


@pytest.fixture
def game(data):
    """A table whose Redis has stopped, and seat 0's view after each commit."""
    with playing(data) as api:
        table = api.create()
        views = [table.view(0)]
        for _ in range(8):
            table.step()
            views.append(table.view(0))
    return table, views


@pytest.mark.parametrize("variable", ["LANG", "LC_ALL", "LC_COLLATE"])
def test_it_starts_under_a_locale_that_is_not_installed(data, monkeypatch, variable):
    # Redis 7 ignores the locale, so the check that Redis 8 makes is put before whichever is here.
    strict = script(
        data / "redis-server",
        f"#!{sys.executable} -IS\nimport locale, os, sys\nlocale.setlocale(locale.LC_COLLATE, '')\n"
        f"os.execv({redis_program()!r}, sys.argv)\n",
    )
    for other in ("LANG", "LC_ALL", "LC_COLLATE"):
        monkeypatch.delenv(other, raising=False)
    monkeypatch.setenv(variable, "xx_YY.UTF-8")
    with started(data, strict) as private:
        assert redis.Redis.from_url(private.url, protocol=2).ping()


def test_a_full_disk_is_named_once_and_play_goes_on_when_there_is_room(tmp_path):
    disk = tmp_path.resolve() / "disk"
    with hosts.small_disk(disk) as host:
        replica = Replica(tmp_path, None, "--no-worker", STAMMTISCH_DATA_DIR=disk)
        replica.command = host.command(*replica.command)
        with replica:
            table = Api(replica.url).create(options={"rounds": 200})
            filler = hosts.fill(host, disk)
            view = table.view_on_turn()
            while (reply := table.move(view["you"], first_legal(view))).ok:  # into the file's last block
                view = table.view_on_turn()
            assert refused(reply) == refused(table.get()) == (503, "store_unavailable")
            assert [each for each in replica.family() if each.name().endswith("-server")] == []
            filler.unlink()
            wait_until(lambda: table.api.get("/readyz").ok)
            assert table.view(view["you"]) == view
            table.step()
            wait_until(lambda: "running again" in replica.log)
        told, back = [line for line in replica.log_lines() if line.get("logger", "").endswith("redis_watch")]
        assert f"The disk that holds {disk / 'redis'} is full (No space left on device)" in told["message"]
        assert (told["level"], back["level"]) == ("error", "info")


def test_a_full_disk_stops_the_start_and_is_named(tmp_path):
    disk = tmp_path.resolve() / "disk"
    with hosts.small_disk(disk) as host:
        hosts.fill(host, disk)
        command = host.command(sys.executable, "-m", "stammtisch", "serve")
        variables = environment(STAMMTISCH_DATA_DIR=disk, PORT=0)
        done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: The disk that holds {disk / 'redis'} is full")


def test_a_limit_on_the_size_of_files_is_named(data):
    """The file of writes is what has no room, though a new file would."""
    (data / "redis" / "appendonlydir").mkdir(parents=True)
    (data / "redis" / "appendonlydir" / "appendonly.aof.1.incr.aof").write_bytes(bytes(1_500_000))
    done = subprocess.run(
        [sys.executable, "-m", "stammtisch", "serve"],
        env=environment(STAMMTISCH_DATA_DIR=data, PORT=0),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert f"Cannot write to {data / 'redis'}: File too large. Raise the limit on a file's size" in done.stderr


def test_a_folder_that_may_not_be_written_is_named(data):
    if not shutil.which("unshare"):
        pytest.skip("this machine has no unshare")
    data.chmod(0o500)
    command = ["unshare", "--user", sys.executable, "-m", "stammtisch", "serve"]  # without root's right to write
    done = subprocess.run(
        command, env=environment(STAMMTISCH_DATA_DIR=data), capture_output=True, text=True, timeout=60
    )
    if done.stderr.startswith("unshare:"):
        pytest.skip(done.stderr)
    assert done.stderr == f"Error: STAMMTISCH_DATA_DIR: cannot use {data / 'redis'}: Permission denied.\n"


@pytest.mark.parametrize("cut", [3, 200], ids=["in EXEC", "in a command"])
def test_a_write_that_was_cut_off_is_dropped_with_a_warning(data, game, caplog, cut):
    table, views = game
    file = file_of_writes(data / "redis")
    os.truncate(file, file.read_bytes().rindex(COMMIT_END) + len(COMMIT_END) - cut)
    with playing(data) as api:
        assert table.via(api).view(0) == views[-2]
    (warning,) = logged(caplog)
    assert f"{file} was cut off in the middle of a write" in warning


@pytest.mark.parametrize(
    "change", [(), (b"HSET\r\n$", b"HSET\r\n$99999")], ids=["a stray byte", "a length that points past the end"]
)
def test_damage_in_the_middle_is_named_left_alone_and_repaired_as_documented(data, game, change):
    table, views = game
    file = garble_the_middle(data / "redis", *change)
    damaged = file.read_bytes()
    message = refusal(data)
    assert re.search(f"reading the append only file .*{file.name}", message)
    assert message.endswith("keep a copy of the folder, and follow docs/repair.md.")
    run_documented('"$CHECK" --fix', data)
    assert (data / "damaged" / file.name).read_bytes() == damaged
    with playing(data) as api:
        assert table.via(api).view(0) in views[1:-1]
        table.via(api).step()


def add_a_later_file(logs):
    """A rewrite that was broken off leaves two files of writes."""
    (logs / "appendonly.aof.10.incr.aof").touch()
    with (logs / "appendonly.aof.manifest").open("a") as manifest:
        manifest.write("file appendonly.aof.10.incr.aof seq 10 type i\n")


def garble_an_earlier_file(logs):
    garble_the_middle(logs.parent)
    add_a_later_file(logs)


def cut_an_earlier_file(logs):
    file = file_of_writes(logs.parent)
    os.truncate(file, file.stat().st_size - 3)
    add_a_later_file(logs)


BEYOND_REPAIR = {
    "earlier writes": (garble_an_earlier_file, "Bad file format reading the append only file .*aof.1.incr"),
    "earlier writes cut": (
        cut_an_earlier_file,
        "Unexpected end of file reading the append only file appendonly.aof.1.",
    ),
    "snapshot": (lambda logs: os.truncate(next(logs.glob("*.base.*")), 40), "Unexpected EOF reading RDB file"),
    "manifest": (lambda logs: (logs / "appendonly.aof.manifest").write_text("junk\n"), "Invalid AOF manifest"),
    "no manifest": (lambda logs: (logs / "appendonly.aof.manifest").unlink(), "appendonly.aof.manifest is missing"),
    "no writes": (lambda logs: file_of_writes(logs.parent).unlink(), "appendonly.aof.1.incr.aof"),
    "command": (lambda logs: garble_the_middle(logs.parent, b"\nHSET\r", b"\nHSXT\r"), "command 'HSXT'"),
}


@pytest.mark.parametrize("what", BEYOND_REPAIR)
def test_damage_that_the_tool_cannot_repair_is_named_and_left_alone(data, game, what):
    logs, (damage, cause) = data / "redis" / "appendonlydir", BEYOND_REPAIR[what]
    damage(logs)
    damaged = {file: file.read_bytes() for file in logs.iterdir()}
    message = refusal(data)
    assert re.search(cause, message)
    assert "docs/repair.md" in message
    assert {file: file.read_bytes() for file in logs.iterdir()} == damaged


def test_the_cards_that_redis_quotes_stay_out_of_the_log(data):
    words = """1:M 25 Dec 2026 19:09:33.655 # Cannot run 'HSET', with args beginning with: 'state' '{"hands":"KH"}'"""
    talkative = script(data / "talkative", f"#!/bin/sh\necho {shlex.quote(words)}\nexit 1\n")
    assert "# Cannot run 'HSET', \nIf a file is damaged" in refusal(data, talkative)


def test_the_documented_snapshot_is_restored_and_a_dump_is_not(data, caplog):
    if not shutil.which("redis-cli"):
        pytest.skip("this machine has no redis-cli")
    with playing(data) as api:
        table = api.create()
        saved = table.view(0)
        redis.Redis.from_url(PrivateRedis(data).url, protocol=2).config_set("repl-diskless-sync-delay", 0)
        run_documented("--rdb games.rdb", data)
    shutil.rmtree(data / "redis" / "appendonlydir")
    shutil.copy(data / "games.rdb", data / "redis" / "dump.rdb")
    with playing(data) as api:
        assert refused(table.via(api).get()) == (404, "game_not_found")
    assert f"{data / 'redis' / 'dump.rdb'} is ignored" in caplog.text
    run_documented("cp games.rdb", data)
    with playing(data) as api:
        assert table.via(api).view(0) == saved
        moved = table.via(api).step()
    with playing(data) as api:
        assert table.via(api).view(moved["you"]) == moved


class Watched:
    """A private Redis under watch, on a clock that the test moves."""

    def __init__(self, private):
        self.private, self.now = private, 0
        self.watch = RedisWatch(private, lambda: self.now)

    def kill(self):
        self.private._process.kill()
        self.private._process.wait()

    def pass_seconds(self, seconds):
        for _ in range(seconds):
            self.watch.look()
            self.now += 1

    def answers(self):
        self.private.check()
        return redis.Redis.from_url(self.private.url, protocol=2).ping()


def test_a_redis_that_will_not_start_is_tried_ever_more_slowly_and_named_once(data, caplog):
    caplog.set_level(logging.INFO)
    real = shlex.quote(redis_program())
    program = script(data / "broken", f'#!/bin/sh\necho >> ../tries\nexec {real} "$@" --no-such-option 1\n')
    with started(data) as private:
        private._program = str(program)
        watched = Watched(private)
        watched.kill()
        watched.pass_seconds(100)
        assert len((data / "tries").read_text()) == 10  # at 1, 2, 4, 8, 16, 31 s and every 15 s more
        killed, failed = logged(caplog)
        assert "signal 9" in killed
        assert "no-such-option" in failed
        script(program, f'#!/bin/sh\nexec {real} "$@"\n')
        watched.pass_seconds(15)
        assert watched.answers()


def test_a_redis_that_keeps_dying_is_named_once_until_it_has_been_steady(data, caplog):
    caplog.set_level(logging.INFO)
    with started(data) as private:
        watched = Watched(private)
        for _ in range(6):
            watched.kill()
            watched.pass_seconds(20)
        watched.pass_seconds(STEADY_SECONDS)
        watched.kill()
        watched.pass_seconds(2)
        assert watched.answers()
    gists = ["signal 9", "running again", "keeps ending", "steady again", "signal 9", "running again"]
    assert all(gist in message for gist, message in zip(gists, logged(caplog), strict=True)), logged(caplog)


def test_damage_found_at_a_restart_is_logged_once_with_its_repair(data, game, caplog):
    with started(data) as private:
        watched = Watched(private)
        watched.kill()
        garble_the_middle(data / "redis")
        watched.pass_seconds(10)
    assert len([message for message in logged(caplog) if "Bad file format" in message and "--fix" in message]) == 1


def test_a_socket_folder_that_is_removed_comes_back(data, caplog):
    with started(data / ("long" * 25)) as private:
        redis.Redis.from_url(private.url, protocol=2).set("game", "kept")
        assert not private.socket.is_relative_to(data)
        shutil.rmtree(private.socket.parent)
        Watched(private).pass_seconds(2)
        assert redis.Redis.from_url(private.url, protocol=2).get("game") == b"kept"
        assert private.socket.parent.stat().st_mode & 0o777 == 0o700
    shutil.rmtree(private.socket.parent)
    assert f"The socket {private.socket} was removed" in caplog.text


def test_a_socket_folder_that_is_no_longer_ours_ends_the_service(data):
    with started(data / ("long" * 25)) as private:
        shutil.rmtree(private.socket.parent)
        private.socket.parent.symlink_to(data)
        try:
            with pytest.raises(CannotStart, match="must be a folder that belongs to you"):
                Watched(private).pass_seconds(2)
        finally:
            private.socket.parent.unlink()


def test_a_data_folder_that_is_gone_is_not_replaced_by_an_empty_one(data, caplog):
    with started(data) as private:
        redis.Redis.from_url(private.url, protocol=2).set("game", "kept")
        watched = Watched(private)
        (data / "redis").rename(data / "moved")
        watched.pass_seconds(5)
        assert not (data / "redis").exists()
        (data / "moved").rename(data / "redis")
        watched.pass_seconds(15)
        assert redis.Redis.from_url(private.url, protocol=2).get("game") == b"kept"
    assert caplog.text.count(f"The data folder {data / 'redis'} was removed") == 1
