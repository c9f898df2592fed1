"""A SIGTERM ends the service at once at any point of its start, also as process 1 of a container."""

import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.processes import Process, free_port, wait_until

AS_PROCESS_1 = ["unshare", "--map-root-user", "--pid", "--fork", "--kill-child"]
# Holds a process at the import of a module, so that the signal comes just there.
HOLD = """
import os, sys, time

def hold(event, arguments):
    if event == "import" and arguments[0] == os.environ["HOLD_AT"]:
        open("held", "w").close()
        time.sleep(600)

sys.addaudithook(hold)
"""


@pytest.mark.parametrize(
    ("command", "module", "status"),
    [
        pytest.param("serve", "click", 143, id="serve's first import"),
        pytest.param("serve", "redis", 143, id="serve's later imports"),
        pytest.param("serve", "gunicorn", 0, id="gunicorn's master"),
        pytest.param("serve", "gevent.selectors", 0, id="a web process that has just been forked"),
        pytest.param("serve", "stammtisch.api.app", 0, id="a web process that loads the app"),
        pytest.param("worker", "redis", 143, id="a worker"),
    ],
)
def test_it_stops_and_waits_out_no_drain(tmp_path, redis, command, module, status):
    if sys.platform != "linux" or subprocess.run([*AS_PROCESS_1, "true"]).returncode:
        pytest.skip("this machine cannot make such a namespace")
    (tmp_path / "sitecustomize.py").write_text(HOLD)
    variables = {"PYTHONPATH": tmp_path, "HOLD_AT": module, "REDIS_URL": redis.url, "PORT": free_port()}
    variables |= {"STAMMTISCH_DRAIN_SECONDS": 120, "STAMMTISCH_WORKERS": 0}
    program = Path(sys.executable).with_name("stammtisch")
    with Process(tmp_path, command, [*AS_PROCESS_1, program, command], variables) as container:
        wait_until((tmp_path / "held").exists)
        [first] = psutil.Process(container.process.pid).children()
        first.send_signal(signal.SIGTERM)
        assert container.process.wait(30) == status
        assert "Traceback" not in container.log
