"""Python programs written against the release run on today's package."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.processes import RedisServer, environment

# Every public name in the two packages, less those that come from other libraries.
LIST_NAMES = """
import importlib, pkgutil, stammtisch.bots, stammtisch.rules
for package in (stammtisch.rules, stammtisch.bots):
    inside = pkgutil.walk_packages(package.__path__, package.__name__ + ".")
    for module in [package, *(importlib.import_module(found.name) for found in inside)]:
        for name in vars(module):
            if not name.startswith("_") and name not in ("Sequence", "Struct"):
                print(module.__name__, name)
"""

USE_THE_SERVICE = """
from stammtisch.api.app import create_app
from stammtisch.table.access import Caller
from stammtisch.table.seating import Guest, NewTable
from stammtisch.games.service import Service
from stammtisch.settings import Settings
service, anyone = Service(Settings.from_environment()), Caller.of(None, "127.0.0.1")
table = NewTable(ruleset="king_and_peasant", seats=[Guest(bot="random")] * 3, options={"rounds": 2}, seed="x")
id = service.referee.create(anyone, table)["id"]
service.worker().catch_up()
first = service.reader.record(id, anyone, 0, 10)["rounds"][0]
print(first["moves"][0]["cards"], first["result"]["king"], first["duel"]["outcome"], first["duel"]["moves"][0]["type"])
print(service.reader.view(id, anyone)["last_round"].order, service.reader.duel(id, anyone).outcome)
print(service.ledger.open(id, None).game.version, service.store_answers(), service.worker_lags())
print(create_app(service).test_client().get(f"/v1/games/{id}").json["winners"])
service.close()
"""


def test_a_program_that_uses_the_service_prints_what_it_did(release, tmp_path):
    with RedisServer(tmp_path) as redis:
        then, now = (
            subprocess.check_output(
                [sys.executable, "-c", USE_THE_SERVICE], env=environment(REDIS_URL=redis.url, **path)
            )
            for path in ({"PYTHONPATH": release / "service"}, {})
        )
    assert now == then


def names(**variables):
    command = [sys.executable, "-c", LIST_NAMES]
    return set(subprocess.check_output(command, env=environment(**variables), text=True).splitlines())


def test_every_name_of_the_rules_and_the_bots_can_still_be_imported(release):
    released = names(PYTHONPATH=release / "service")
    assert "stammtisch.rules.state RoundResult" in released
    assert "stammtisch.rules.events TypedEvent" not in released
    assert released - names() == set()


def test_the_releases_own_tests_of_rules_and_bots_pass(release):
    # Its conftest starts servers, through modules that were never public.
    command = [sys.executable, "-m", "pytest", "-q", "-p", "as_released", "--confcutdir"]
    shutil.copy(Path(__file__).with_name("as_released.py"), release)
    for folder in ("tests/rules", "tests/bots"):
        done = subprocess.run(
            [*command, folder, folder], cwd=release, env=environment(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout
