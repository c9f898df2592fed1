"""Export and import on the private Redis, with and without its service."""

import os
import subprocess
import sys
from pathlib import Path

from stammtisch.server.private_redis import PrivateRedis
from tests.backup.moving import COMMAND, copies_in, exported, stammtisch
from tests.server import hosts
from tests.server.damage import documented
from tests.support.client import Api, first_legal
from tests.support.processes import Replica, environment, wait_until


def run_documented(words, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command, variables = ["bash", "-eo", "pipefail", "-c", documented(words)], environment(PATH=path, **variables)
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_documented_backup_during_play_is_restored_to_a_new_folder_and_moved_on(tmp_path, target, restored):
    with Replica(tmp_path / "old", None, "--no-worker") as old:
        table = Api(old.url).create()
        saved = table.step()
        run_documented("stammtisch export games-", tmp_path, STAMMTISCH_DATA_DIR=old.folder / "data")
        assert table.step()["version"] > saved["version"]  # Its Redis is left running.
    (file,) = tmp_path.glob("games-*")
    file.rename(tmp_path / "games.jsonl.gz")
    data = tmp_path / "new"
    run_documented("stammtisch import games.jsonl.gz\n", tmp_path, STAMMTISCH_DATA_DIR=data)
    assert not PrivateRedis(data).socket.exists()
    run_documented("NEW_REDIS_URL", tmp_path, STAMMTISCH_DATA_DIR=data, NEW_REDIS_URL=target.url)
    after = table.via(restored).view(saved["you"])
    assert {name for name in saved if after[name] != saved[name]} == {
        "version",
        "last_event_id",
        "expires_at",
        "restored_at",
    }


def test_a_full_disk_that_has_stopped_redis_does_not_stop_the_export(tmp_path):
    disk, file = tmp_path.resolve() / "disk", tmp_path / "games"
    with hosts.small_disk(disk) as host:
        replica = Replica(tmp_path, None, "--no-worker", STAMMTISCH_DATA_DIR=disk)
        replica.command = host.command(*replica.command)
        with replica:
            table = Api(replica.url).create(options={"rounds": 200})
            hosts.fill(host, disk)
            view = table.view_on_turn()
            while table.move(view["you"], first_legal(view)).ok:
                view = table.view_on_turn()
            host.run("env", f"STAMMTISCH_DATA_DIR={disk}", *COMMAND, "export", file)
    [copy] = copies_in(file.read_bytes())
    assert (copy.id, len(copy.log)) == (table.id, view["last_event_id"])


def test_a_service_that_starts_during_an_import_waits_for_it(api, redis, tmp_path):
    tables = [api.create(), api.create()]
    head, first, *rest = exported(redis.url).splitlines(keepends=True)
    data = tmp_path / "data"
    command, variables = [*COMMAND, "import", "--moved", "-"], environment(STAMMTISCH_DATA_DIR=data)
    service, impatient = Replica(tmp_path, None, "--no-worker"), Replica(tmp_path, None, "--no-worker")
    with subprocess.Popen(command, env=variables, stdin=subprocess.PIPE, bufsize=0) as importing:
        try:
            importing.stdin.write(head + first)
            wait_until(PrivateRedis(data).socket.exists)
            service.start(wait=False), impatient.start(wait=False)
            wait_until(lambda: all("Waiting for an export or import" in each.log for each in (service, impatient)))
            impatient.stop(10)
            importing.communicate(b"".join(rest), 60)
            assert importing.returncode == 0
            service.wait_until_up()
            assert [table.via(Api(service.url)).view(0) for table in tables] == [table.view(0) for table in tables]
        finally:
            service.kill(), impatient.kill()
    stammtisch("export", tmp_path / "after-a-kill", store=data)
    assert len(copies_in((tmp_path / "after-a-kill").read_bytes())) == 2
