"""Runs the Redis of k8s/ from its own command and files, with the service as the manifests set it up."""

import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from redis import AuthenticationError, Redis

from stammtisch.games.service import Service
from stammtisch.settings import Settings
from tests.backup.moving import everything
from tests.deploy.manifests import BASE, CLUB, PASSWORD, container, mebibytes, named, pods, render, variables
from tests.deploy.tools import TOOLS, run
from tests.server import hosts
from tests.server.damage import documented, garble_the_middle
from tests.support.client import Api
from tests.support.processes import Process, Replica, environment, free_port


@pytest.fixture
def server(tmp_path):
    pod = pods(render(BASE))["redis"]
    spec, port = container(pod), free_port()
    for name, text in named(render(BASE), "ConfigMap", pod["spec"]["volumes"][0]["configMap"]["name"])["data"].items():
        (tmp_path / name).write_text(text)
    (mount,) = [each["mountPath"] for each in spec["volumeMounts"] if each["name"] == "config"]
    command = [part.replace(mount, str(tmp_path)) for part in spec["command"]]
    given = variables(render(BASE), "redis") | {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}"}
    # Redis would otherwise overwrite the command line that a test reads.
    server = Process(
        tmp_path, "redis", [*command, "--bind", "127.0.0.1", "--port", port, "--set-proc-title", "no"], given
    )
    program, *arguments = spec["readinessProbe"]["exec"]["command"]
    probe = [program, "-p", str(port), *arguments]
    server.is_up = lambda: subprocess.run(probe, env=given, capture_output=True).returncode == 0
    server.port = port
    server.url = variables(render(BASE), "web")["REDIS_URL"].replace("@stammtisch-redis:6379", f"@127.0.0.1:{port}")
    assert "@127.0.0.1:" in server.url
    return server


def test_the_service_finds_no_risk_and_a_game_outlives_a_kill(server, tmp_path, caplog):
    given = variables(render(BASE), "web") | {"REDIS_URL": server.url, "PORT": free_port()}
    with server, Replica(tmp_path, None, *container(pods(render(BASE))["web"])["args"][1:], **given) as web:
        service = Service(Settings(redis_url=server.url))
        assert service.warn_of_risks()
        service.close()
        assert caplog.messages == []
        table = Api(web.url).create()
        moved = table.step()
        server.kill()
        server.start()
        assert table.view(moved["you"])["hand"] == moved["hand"]
        assert table.view()["version"] == moved["version"]


@pytest.mark.parametrize("network", hosts.NETWORKS)
def test_it_answers_on_every_kind_of_network(server, network):
    probe = container(pods(render(BASE))["redis"])["readinessProbe"]["exec"]["command"]
    with hosts.network(network) as host:

        def answers(*options):
            command = host.command(probe[0], *options, *probe[1:])
            return subprocess.run(command, env=server.variables, capture_output=True).returncode == 0

        server.command = host.command(*server.command[: server.command.index("--bind")])
        server.is_up = answers
        with server:
            assert all(answers("-h", address) for address in host.addresses)


def run_documented(words, server, folder):
    """What docs/repair.md has `kubectl exec` run, on the server's files. A question is answered with yes."""
    script, count = re.subn(r"kubectl -n stammtisch exec (-i )?\S+ -- ", 'env -C "$DATA" ', documented(words))
    assert count == len(script.splitlines())
    script = script.replace("redis-cli", f"redis-cli -p {server.port}")
    run("sh", "-ec", script, cwd=folder, env=server.variables | {"DATA": str(server.folder)}, input="y\n")


def test_the_documented_repair_keeps_a_copy_and_the_writes_before_the_damage(server, tmp_path_factory):
    client, here = Redis.from_url(server.url, protocol=2), tmp_path_factory.mktemp("operator")
    with server:
        for number in range(20):
            client.pipeline().rpush("a", number).rpush("b", number).execute()
    file = garble_the_middle(server.folder)
    damaged = file.read_bytes()
    assert server.start(wait=False).process.wait(30) == 1
    assert "Bad file format reading the append only file" in server.log
    run_documented("damaged.tar", server, here)
    with tarfile.open(here / "damaged.tar") as copy:
        assert copy.extractfile(f"appendonlydir/{file.name}").read() == damaged
    with server:
        assert 0 < client.llen("a") == client.llen("b") < 20


def test_the_documented_snapshot_is_restored(server, tmp_path_factory):
    client, here = Redis.from_url(server.url, protocol=2), tmp_path_factory.mktemp("operator")
    with server:
        client.set("game", "saved")
        run_documented("--rdb backup.rdb", server, here)
        client.set("game", "later")
    run_documented("dd of=", server, here)
    with server:
        assert client.getset("game", "played on") == b"saved"
    with server:
        assert client.get("game") == b"played on"


def test_the_documented_export_and_import_go_to_and_from_another_version_of_redis(server, api, redis, tmp_path_factory):
    def in_the_worker(words, url, flags=""):
        # Through `cat`, as kubectl gives a command pipes and never files.
        script, count = re.subn(
            r"kubectl -n stammtisch exec (-i )?deploy/stammtisch-worker -- ", "pod ", documented(words)
        )
        assert count == 2
        variables = environment(REDIS_URL=url, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        script = script.replace("stammtisch import - ", f"stammtisch import {flags} - ")
        script = f'pod() {{ cat | "$@" | cat; }}\n{script}'
        run("bash", "-eo", "pipefail", "-c", script, cwd=here, env=variables, stdin=subprocess.DEVNULL)

    here = tmp_path_factory.mktemp("operator")
    table = api.create(public=True, turn_seconds=3600)
    table.step()
    before = everything(redis.client)
    with server:
        for source, target in ((redis.url, server.url), (server.url, redis.url)):
            in_the_worker("games.part", source)
            (file,) = here.glob("games-*")
            assert file.stat().st_mode & 0o077 == 0
            file.replace(here / "games.jsonl.gz")
            redis.client.flushall()
            in_the_worker("- < games.jsonl.gz", target, "--moved")
    assert everything(redis.client) == before
    redis.client.flushall()
    in_the_worker("- < games.jsonl.gz", redis.url)
    assert table.events()[-1]["type"] == "game_restored"


def test_the_password_is_needed_and_is_not_in_the_command_line(server):
    with server:
        assert PASSWORD not in " ".join(server.family()[0].cmdline())
        with pytest.raises(AuthenticationError):
            Redis.from_url(f"redis://127.0.0.1:{server.port}", protocol=2).ping()


@pytest.mark.parametrize("variant", [BASE, CLUB])
def test_it_is_of_the_images_version_and_has_room_to_fork(server, variant):
    spec = container(pods(render(variant))["redis"])
    server.command += spec.get("args", [])
    assert f"v={spec['image'].rpartition(':')[2]}." in run(TOOLS / "redis-server", "--version")
    limit = mebibytes(spec["resources"]["limits"]["memory"]) << 20
    with server:
        assert 0 < Redis.from_url(server.url, protocol=2).info()["maxmemory"] < limit / 2


@pytest.mark.parametrize("password", ["", "a/b", "abc\n"])
def test_it_does_not_start_with_a_password_that_would_not_work(server, password):
    given = server.variables | {"REDISCLI_AUTH": password}
    done = subprocess.run(server.command, env=given, cwd=server.folder, capture_output=True, text=True, timeout=30)
    assert done.returncode == 1
    assert "The password in the Secret" in done.stderr
