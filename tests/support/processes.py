"""Real Redis servers, replicas and workers. Each is started here and ended by its process id."""

import functools
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import psutil
import redis
import requests

from stammtisch.server.find_redis import find_server
from stammtisch.settings import VARIABLES

redis_program = functools.cache(find_server)
_reserved = deque(maxlen=64)


def free_port():
    """Below the ephemeral range, so that no outgoing connection takes it during a restart.

    Its UDP twin stays bound, so that tests in other processes pass it over while its server is not yet up.
    """
    while True:
        port = random.SystemRandom().randrange(10_000, 22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            twin = socket.socket(type=socket.SOCK_DGRAM)
            twin.bind(("127.0.0.1", port))
            _reserved.append(twin)
            return port


def wait_until(check, seconds=30, what=None):
    """The first true result of `check`."""
    give_up_at = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up_at, f"still waiting after {seconds} s for {what or check}"
        time.sleep(0.02)
    return result


def environment(**variables):
    """The developer's own settings must not reach a process under test."""
    inherited = {name: value for name, value in os.environ.items() if name not in VARIABLES}
    return inherited | {name: str(value) for name, value in variables.items()}


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Process:
    """Use it as a context manager. After `kill` or `stop` it can be started again."""

    def __init__(self, folder, name, command, variables=None, cwd=None):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.folder = Path(folder)
        self.log_path = self.folder / f"{name}.log"
        self.command = [str(part) for part in command]
        self.variables = variables or {}
        self.cwd = cwd or folder
        self.process = None

    def is_up(self):
        return True

    def start(self, wait=True):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.cwd,
                env=environment(**self.variables),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self.wait_until_up() if wait else self

    def wait_until_up(self, seconds=90):
        try:
            wait_until(lambda: self.process.poll() is not None or self.is_up(), seconds, self.command)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.kill()
            raise
        return self

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def log_lines(self):
        return [json.loads(line) for line in self.log.splitlines()]

    def family(self):
        """The process and all its descendants."""
        if self.process is None or self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self):
        """SIGKILL for the whole family, frozen first so that none gets to react to another's death."""
        family = self.family()
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.send_signal(number)
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                if family:
                    os.killpg(self.process.pid, signal.SIGKILL)  # one forked since the family was listed
            self.process.wait()
        wait_until(lambda: all(map(is_gone, family)))

    def stop(self, seconds=30):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(seconds)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class RedisServer(Process):
    def __init__(self, folder, *options, durable=False, port=None):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        storage = ("--appendonly", "yes", "--appendfsync", "always") if durable else ()
        command = [redis_program(), "--bind", "127.0.0.1", "--port", self.port, "--save", "", *storage, *options]
        super().__init__(folder, f"redis-{self.port}", command)
        self.client = redis.Redis.from_url(self.url, socket_timeout=10, protocol=2)

    def is_up(self):
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False


class Replica(Process):
    """`stammtisch serve`. With no `redis_url` it runs its private Redis in `folder`."""

    def __init__(self, folder, redis_url=None, *flags, **variables):
        self.port = int(variables.get("PORT") or free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        store = {"REDIS_URL": redis_url} if redis_url else {"STAMMTISCH_DATA_DIR": Path(folder) / "data"}
        variables = {"PORT": self.port, "WEB_CONCURRENCY": 1, **store, **variables}
        super().__init__(
            folder, f"replica-{self.port}", [sys.executable, "-m", "stammtisch", "serve", *flags], variables
        )

    def is_up(self):
        try:
            return requests.get(f"{self.url}/healthz", timeout=2).ok
        except requests.RequestException:
            return False


class WorkerProcess(Process):
    def __init__(self, folder, redis_url, **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        variables = {"REDIS_URL": redis_url, "STAMMTISCH_WORKER_PORT": self.port, **variables}
        super().__init__(folder, f"worker-{self.port}", [sys.executable, "-m", "stammtisch", "worker"], variables)

    is_up = Replica.is_up
