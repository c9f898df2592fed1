import pytest

from stammtisch.api.app import create_app
from tests.support.client import Api
from tests.support.processes import RedisServer


@pytest.fixture(scope="session")
def _target(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("target")) as server:
        yield server


@pytest.fixture
def target(_target):
    """A second Redis, empty."""
    _target.client.config_set("maxmemory", 0)
    _target.client.flushall()
    return _target


@pytest.fixture
def restored(make_service, target):
    """The API on that Redis."""
    return Api.of_app(create_app(make_service(redis_url=target.url)))
