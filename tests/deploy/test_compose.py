"""Reads compose.yaml with the real Compose client. No engine runs it."""

import json
import os

import pytest

from stammtisch.games.service import Service
from stammtisch.settings import VARIABLES, Settings
from tests.deploy.manifests import SECRETS
from tests.deploy.tools import ROOT, TOOLS, run
from tests.support.processes import RedisServer


def read(env_file=os.devnull, **variables):
    command = (TOOLS / "docker-compose", "--env-file", env_file, "-f", ROOT / "compose.yaml", "config", "--format=json")
    return json.loads(run(*command, env=variables))


@pytest.fixture(scope="module")
def project():
    return read()


@pytest.mark.parametrize("name", ["web", "worker"])
def test_the_settings_of_apps_are_passed_through(project, name, tmp_path):
    def settings(project):
        found = Settings.from_environment(project["services"][name]["environment"])
        return [app.name for app in found.apps], found.open_creation, found.base_path

    assert settings(project) == ([], True, "")
    (tmp_path / ".env").write_text(f"STAMMTISCH_APPS='{SECRETS['stammtisch-apps']['apps']}'\n")
    given = read(tmp_path / ".env", STAMMTISCH_OPEN_CREATION="off", STAMMTISCH_BASE_PATH="/cards")
    assert settings(given) == (["club"], False, "/cards")


def test_the_worker_has_a_way_out_for_webhooks(project):
    assert not all(project["networks"][name].get("internal") for name in project["services"]["worker"]["networks"])


@pytest.mark.parametrize(("name", "port"), [("web", "port"), ("worker", "worker_port")])
def test_the_settings_are_real_and_match_the_health_check(project, name, port):
    service = project["services"][name]
    assert service["environment"].keys() <= VARIABLES.keys()
    assert f":{getattr(Settings.from_environment(service['environment']), port)}/" in service["healthcheck"]["test"][-1]


def test_redis_is_only_on_the_internal_network(project):
    redis = project["services"]["redis"]
    assert "ports" not in redis
    assert list(redis["networks"]) == ["store"]
    assert project["networks"]["store"]["internal"]


def test_the_service_finds_no_risk_in_its_redis(project, tmp_path, caplog):
    with RedisServer(tmp_path, *project["services"]["redis"]["command"]) as server:
        service = Service(Settings(redis_url=server.url))
        assert service.warn_of_risks()
        service.close()
    assert caplog.messages == []
