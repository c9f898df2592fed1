import gc
import signal
import subprocess
import time
from itertools import zip_longest
from random import Random
from types import SimpleNamespace

import pytest
from werkzeug.routing import Rule

from stammtisch.api.app import create_app
from stammtisch.apps.webhooks import backoff
from stammtisch.games.service import Service
from stammtisch.settings import Settings
from stammtisch.table import rematch
from tests.support.apps import Receiver
from tests.support.client import Api
from tests.support.processes import RedisServer, Replica


def pytest_configure():
    pytest.register_assert_rewrite("tests.evening")
    # So that a run that is told to stop still ends the servers that its fixtures started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Tests that ask for more time go first, so that no worker begins one when the others are nearly done.

    A short one follows each, since a worker keeps its next test to itself.
    """
    asked = {item: mark.args[0] for item in items for mark in item.own_markers if mark.name == "timeout"}
    long, short = sorted(asked, key=asked.get, reverse=True), [item for item in items if item not in asked]
    items[:] = [item for pair in zip_longest(long, short) for item in pair if item]


def pytest_collection_finish():
    """What is loaded by now stays, and the tests make much that is soon freed, so the collector has little to find."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _url_builders_on_demand():
    """Werkzeug compiles two functions for `url_for` with each route, which is most of what a new app costs."""
    compile_builder = Rule._compile_builder

    def when_called(_, append_unknown):
        return lambda rule, **values: compile_builder(rule, append_unknown)(rule, **values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", when_called)
        yield


class Clock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.now = time.time_ns() // 1_000_000

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += round(seconds * 1000)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def _redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis(_redis):
    """A real Redis, empty."""
    _redis.client.flushall()
    return _redis


@pytest.fixture
def make_service(redis, clock):
    """Services in this process, on the test's clock, or with `clock=None` on Redis's. Other keywords are settings."""
    services = []

    def make(clock=clock, **settings):
        services.append(Service(Settings(**{"redis_url": redis.url, **settings}), clock))
        return services[-1]

    yield make
    for service in services:
        service.close()


@pytest.fixture
def make_api(make_service):
    return lambda **settings: Api.of_app(create_app(make_service(**settings)))


@pytest.fixture
def service(make_service):
    return make_service()


@pytest.fixture
def api(service):
    return Api.of_app(create_app(service))


@pytest.fixture
def worker(service):
    """Does nothing until told to `catch_up()`."""
    return service.worker()


@pytest.fixture
def receiver(monkeypatch):
    """Of webhooks. The first retry comes at once."""
    monkeypatch.setattr(backoff, "FIRST_RETRY_SECONDS", 0)
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    """An authority as most guides make it, with no key usage, and its certificate for 127.0.0.1."""
    folder = tmp_path_factory.mktemp("certificates")
    (folder / "names").write_text("subjectAltName=IP:127.0.0.1")
    for command in (
        "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=authority -keyout ca.key -out ca.pem",
        "req -newkey rsa:2048 -nodes -subj /CN=service -keyout key.pem -out request.pem",
        "x509 -req -in request.pem -CA ca.pem -CAkey ca.key -set_serial 1 -days 2 -extfile names -out service.pem",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def seeded_rematches(monkeypatch):
    """The dice from which rematches take their secrets. A game's own seed does not reach its rematch."""
    dice = Random(0)
    monkeypatch.setattr(rematch, "secrets", SimpleNamespace(token_bytes=dice.randbytes))
    return dice


@pytest.fixture(scope="session")
def replicas(tmp_path_factory):
    """Two real `stammtisch serve`, each with a worker, on one Redis. They are shared: do not stop them."""
    folder = tmp_path_factory.mktemp("replicas")
    with RedisServer(folder) as server:
        pair = [Replica(folder, server.url, STAMMTISCH_HEARTBEAT_SECONDS=1) for _ in range(2)]
        try:
            for replica in pair:
                replica.redis = server
                replica.start(wait=False)
            yield [replica.wait_until_up() for replica in pair]
        finally:
            for replica in pair:
                replica.kill()


@pytest.fixture
def one(replicas):
    return Api(replicas[0].url)


@pytest.fixture
def other(replicas):
    return Api(replicas[1].url)
