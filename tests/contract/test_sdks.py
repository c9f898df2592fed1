"""The programs in examples/, on clients generated from the committed document."""

import os
import re
import sys
from importlib.resources import files

import pytest

from tests.contract.programs import ROOT, run

pytestmark = pytest.mark.timeout(600)

PYTHON_SDK = ROOT / "build/sdk/python"
GO = ROOT / ".tools/go/bin"
GENERATOR = files("openapi_generator_cli") / "openapi-generator.jar"
CARD = r"(\d+|[JQKA])[CDHS]"
BOTH_GAMES_AND_A_DUEL = re.compile(
    r"king_and_peasant: completed, won by \w.*\n"
    rf"duel: (king|peasant)_won, {CARD} against {CARD}\n"
    r"karnoeffel: completed, won by .+ and .+\n"
)
WITH_NARROWED_EVENTS = re.compile(
    BOTH_GAMES_AND_A_DUEL.pattern + r"tricks: (10|15), the last to (Ada|Ben|Steady bot)\n"
)


def test_the_python_example_plays_both_games(server):
    said = run(sys.executable, "examples/python/play.py", server.url, PYTHONPATH=PYTHON_SDK)
    assert WITH_NARROWED_EVENTS.fullmatch(said), said


def test_the_python_example_passes_strict_mypy(tmp_path):
    strict = ("--config-file=", "--strict", "--cache-dir", tmp_path)
    assert "Success" in run(sys.executable, "-m", "mypy", *strict, "examples/python/play.py", MYPYPATH=PYTHON_SDK)


def test_the_typescript_example_type_checks_and_plays_both_games(server):
    said = run("npm", "--silent", "start", server.url, cwd=ROOT / "examples/typescript")
    assert WITH_NARROWED_EVENTS.fullmatch(said), said


def test_the_java_client_compiles_and_plays_both_games(server, tmp_path):
    sources = [
        *(ROOT / "build/sdk/java/src/main").rglob("*.java"),
        "tests/contract/java/Generated.java",
        "examples/java/Play.java",
    ]
    # The generator's jar holds Jackson, on which the client depends.
    run("javac", "-encoding", "UTF-8", "-proc:none", "-cp", GENERATOR, "-d", tmp_path / "classes", *sources)
    said = run("java", "-cp", f"{tmp_path / 'classes'}{os.pathsep}{GENERATOR}", "Play", server.url)
    assert BOTH_GAMES_AND_A_DUEL.fullmatch(said), said


def go(*arguments):
    """With no module proxy, so that all must build from the standard library."""
    alone = {"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOFLAGS": "-buildvcs=false", "GOWORK": "off", "GOROOT": ""}
    return run(GO / "go", *arguments, cwd=ROOT / "examples/go", CGO_ENABLED=0, **alone)


def test_the_go_example_is_clean_and_plays_both_games(server):
    assert run(GO / "gofmt", "-d", "examples/go") == ""
    assert go("vet", ".") == ""
    said = go("run", ".", server.url)
    assert WITH_NARROWED_EVENTS.fullmatch(said), said
