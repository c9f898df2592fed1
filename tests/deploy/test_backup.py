"""The component `backup`: its script on a real store, and its pods."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.deploy.manifests import LARGE, WITH_ALL, container, named, pods, render, variables
from tests.support.processes import environment, free_port

EARLIER = [f"games-2026-01-{day:02}T031700Z.jsonl.gz" for day in range(1, 8)]
PROGRAMS = Path(sys.executable).parent


@pytest.fixture
def volume(tmp_path):
    folder = tmp_path / "backups"
    (folder / "lost+found").mkdir(parents=True)
    for name in EARLIER:
        (folder / name).write_text("an earlier night's")
    return folder


def files(volume):
    return sorted(path.name for path in volume.iterdir() if path.is_file())


@pytest.fixture
def back_up(tmp_path, volume, redis):
    """Runs the CronJob's command on the script that its pod would have."""
    objects = render(WITH_ALL)
    pod = pods(objects)["backup"]
    shell, script = container(pod)["command"]
    [mount] = [each for each in container(pod)["volumeMounts"] if each["mountPath"] == str(Path(script).parent)]
    [source] = [each["configMap"]["name"] for each in pod["spec"]["volumes"] if each["name"] == mount["name"]]
    (tmp_path / "script").write_text(named(objects, "ConfigMap", source)["data"][Path(script).name])

    def run(url=redis.url):
        given = environment(REDIS_URL=url, PATH=f"{tmp_path}/bin:{PROGRAMS}:{os.environ['PATH']}")
        return subprocess.run([shell, tmp_path / "script"], cwd=volume, env=given, capture_output=True, text=True)

    return run


def test_it_keeps_the_newest_seven_and_a_game_comes_back_from_the_last(back_up, volume, api, redis):
    table = api.create()
    hand = table.view(0)["hand"]
    killed, by_hand = volume / "..new-games-a.jsonl.gz.1.part", volume / "..new-games-b.jsonl.gz.2.part"
    for path, age in ((killed, 86_400), (by_hand, 0)):
        path.touch()
        os.utime(path, (time.time() - age,) * 2)
    done = back_up()
    assert done.returncode == 0, done.stderr
    *kept, newest = files(volume)
    assert (kept, done.stdout) == ([by_hand.name, *EARLIER[1:]], f"{newest} is whole.\n")
    assert (volume / newest).stat().st_mode & 0o077 == 0
    redis.client.flushall()
    subprocess.run(
        [PROGRAMS / "stammtisch", "import", newest], cwd=volume, env=environment(REDIS_URL=redis.url), check=True
    )
    assert table.view(0)["hand"] == hand


def test_a_store_that_is_away_fails_the_job_and_costs_no_backup(back_up, volume):
    done = back_up(f"redis://127.0.0.1:{free_port()}")
    assert (done.returncode, files(volume)) == (1, EARLIER) and "Cannot read the store" in done.stderr


def test_a_file_that_is_not_whole_fails_the_job_and_is_not_kept(back_up, volume, api, tmp_path):
    api.create()
    (tmp_path / "bin").mkdir()
    bad_disk = f'#!/bin/sh\n"{PROGRAMS}/stammtisch" "$@" || exit\n[ "$1" != export ] || truncate -s -20 "$2"\n'
    (tmp_path / "bin/stammtisch").write_text(bad_disk)
    (tmp_path / "bin/stammtisch").chmod(0o700)
    done = back_up()
    assert (done.returncode, files(volume)) == (1, EARLIER) and "is cut off" in done.stderr


def test_an_empty_store_pushes_no_backup_out(back_up, volume):
    assert (back_up().returncode, files(volume)) == (0, EARLIER)


@pytest.mark.parametrize("variant", [WITH_ALL, LARGE])
@pytest.mark.parametrize("component", ["backup", "restore"])
def test_its_pods_have_the_workers_image_and_store_and_work_in_the_volume(variant, component):
    objects = render(variant)
    pod, worker = pods(objects)[component], container(pods(objects)["worker"])
    assert (container(pod)["image"], variables(objects, component)) == (worker["image"], variables(objects, "worker"))
    assert all(mount in container(pod)["volumeMounts"] for mount in worker.get("volumeMounts", []))
    [mount] = [each for each in container(pod)["volumeMounts"] if each["mountPath"] == container(pod)["workingDir"]]
    [claim] = [each["persistentVolumeClaim"] for each in pod["spec"]["volumes"] if each["name"] == mount["name"]]
    assert named(objects, "PersistentVolumeClaim", claim["claimName"])
    assert pod["spec"]["securityContext"]["fsGroup"] == pod["spec"]["securityContext"]["runAsGroup"]


def test_the_alert_names_the_cronjob():
    [group] = named(render(WITH_ALL), "PrometheusRule", "stammtisch")["spec"]["groups"]
    [rule] = [rule for rule in group["rules"] if rule["alert"] == "StammtischBackupOld"]
    assert named(render(WITH_ALL), "CronJob", rule["expr"].split('"')[1])
