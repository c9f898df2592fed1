import subprocess
from pathlib import Path

import pytest
import requests

from tests.support.client import Api
from tests.support.contract import Contract
from tests.support.processes import RedisServer, Replica

RELEASE = "06b42a5"
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder with the released commit's files."""
    if subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT, capture_output=True).returncode:
        pytest.skip(f"This copy lacks commit {RELEASE}: run git fetch --unshallow.")
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def old_server(release, redis):
    with Replica(redis.folder, redis.url, PYTHONPATH=release / "service") as server:
        yield server


@pytest.fixture(scope="module")
def old(old_server, release):
    document = requests.get(f"{old_server.url}/openapi.json", timeout=30).text
    assert document == (release / "openapi/released.json").read_text(encoding="utf-8")
    return Api(old_server.url, Contract(document, extra_fields=True))


@pytest.fixture(scope="module")
def new(redis):
    """With no worker, so that whatever a bot does is the release's doing."""
    with Replica(redis.folder, redis.url, "--no-worker") as server:
        yield Api(server.url)
