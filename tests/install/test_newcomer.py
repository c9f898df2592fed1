"""From a fresh copy of the project to a finished game, by the docs alone."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import chromium
from tests.support.client import Api, of_seats, ok, play
from tests.support.packages import api_of, write_the_tutorial
from tests.support.processes import Replica, environment, is_gone, wait_until

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def checkout(tmp_path):
    """The files that git does not ignore, as they are now, in a repository of their own."""
    copy = tmp_path / "check out"
    for name in subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Copy"]):
        subprocess.run([*git, *command], cwd=copy, check=True)
    return copy


def play_the_readme(server, ruleset="king_and_peasant"):
    (script,) = re.findall(r"```sh\n(GAME=.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    script = script.replace("localhost:8000", f"127.0.0.1:{server.port}")
    if ruleset == "karnoeffel":
        script = script.replace("king_and_peasant", ruleset).replace('{"bot"', '{"bot": "steady"}, {"bot"', 1)
        script = re.sub(r'.*"type": "play".*\n', "", script)
    output = subprocess.run(["sh", "-e"], input=script, text=True, capture_output=True, check=True, timeout=300).stdout
    assert '"code":' not in output
    summary = ok(Api(server.url).get(f"/v1/games/{re.findall('[0-9a-f]{32}', output)[0]}"))
    assert (summary["ruleset"], summary["end_reason"]) == (ruleset, "completed")
    return output


def follow_as_the_readme_does(server):
    (line,) = re.findall(r"```sh\n(curl -N .*?)\n```", (ROOT / "README.md").read_text())
    table = Api(server.url).create()
    variables = os.environ | {"URL": server.url + table.path, "ME": f"Authorization: Bearer {table.tokens[0]}"}
    with subprocess.Popen(["sh", "-c", f"exec {line}"], env=variables, stdout=subprocess.PIPE, text=True) as curl:
        first = next(each for each in curl.stdout if each.startswith("data: "))
        table.delete(who="host")
        assert json.loads(first[6:])["view"]["you"] == 0
        assert curl.wait(60) == 0


def test_make_run_sets_everything_up_and_the_readmes_game_plays(checkout, tmp_path):
    server = Replica(tmp_path, MAKEFLAGS="", MAKELEVEL="")
    server.command, server.cwd = ["make", "run"], checkout
    del server.variables["STAMMTISCH_DATA_DIR"]
    try:
        server.start(wait=False).wait_until_up(600)
        output = play_the_readme(server)
        assert '"phase":"duel' in output
        assert '"exchange":{"gave"' in output
        play_the_readme(server, "karnoeffel")
        follow_as_the_readme_does(server)
        family = server.family()
        server.stop()
        wait_until(lambda: all(map(is_gone, family)))
    finally:
        server.kill()
    assert (checkout / ".data" / "redis").is_dir()
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=checkout) == b""


def installed_server(checkout, tmp_path, source):
    """`stammtisch serve`, not yet started, from a new environment in `env`. The checkout is gone afterwards."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    pip = [tmp_path / "env" / "bin" / "pip", "--quiet", "--disable-pip-version-check"]
    target = f"git+{checkout.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, checkout], check=True)
        (target,) = tmp_path.glob("stammtisch-*.whl")
    subprocess.run([*pip, "install", target], check=True)
    shutil.rmtree(checkout)

    server = Replica(tmp_path, XDG_DATA_HOME=tmp_path / "share")
    server.command = [str(tmp_path / "env" / "bin" / "stammtisch"), "serve"]
    del server.variables["STAMMTISCH_DATA_DIR"]
    return server


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_install_outside_the_checkout_serves_the_api_the_table_and_the_docs(checkout, tmp_path, source):
    server = installed_server(checkout, tmp_path, source)
    with server:
        play_the_readme(server)
        api = Api(server.url)
        assert ok(api.get("/openapi.json"))["openapi"].startswith("3.1")
        for page in ("/", "/docs"):
            parts = re.findall(r'(?:src|href)="([^"#]+)"', api.get(page).text)
            assert parts
            assert [part for part in parts if not api.get("/" + part.lstrip("./")).ok] == []
    assert (tmp_path / "share" / "stammtisch" / "redis").is_dir()


def test_from_the_wheel_a_game_of_daifugo_is_played_and_verified_and_a_bot_enters_the_arena(checkout, tmp_path):
    game, arena = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/fairness.md").read_text(encoding="utf-8"), re.DOTALL)
    home = tmp_path / "home"
    home.mkdir()
    variables = environment(PATH=f"{tmp_path / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}", PYTHONPATH="")

    def follow(script):
        done = subprocess.run(
            ["sh", "-e"], input=script, cwd=home, env=variables, text=True, capture_output=True, timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    with installed_server(checkout, tmp_path, "wheel") as server:
        *_, verdict, path = follow(game.replace("localhost:8000", f"127.0.0.1:{server.port}") + "echo /${URL#*/}")
        assert re.fullmatch(r"Verified: 2 deals, 2 exchanges, \d+ moves and the scores\.", verdict)
        api = Api(server.url)
        played, (climbing, _) = ok(api.get(path)), ok(api.get("/v1/rulesets"))["rulesets"]
        [daifugo] = [preset["options"] for preset in climbing["presets"] if preset["id"] == "daifugo"]
        assert (played["end_reason"], played["options"] | daifugo) == ("completed", played["options"])
    assert re.match(r"mybot:play won [\d.]+% ± [\d.]+% of 200 rounds", follow(arena)[0])
    assert follow("python -c 'import stammtisch; print(stammtisch.Table(\"karnoeffel\").turn)'") == ["0"]
    assert list(tmp_path.glob("env/lib/*/site-packages/stammtisch/py.typed"))


def find_redis_with_only(tools, tmp_path):
    """Runs `stammtisch find-redis` on a PATH that has no Redis, and of the package managers only these."""
    hidden = {"redis-server", "valkey-server", "micromamba", "mamba", "conda", "apt-get"} - set(tools)
    folder = tmp_path / "bin"
    folder.mkdir(exist_ok=True)
    for program in (p for entry in os.get_exec_path() if Path(entry).is_dir() for p in Path(entry).iterdir()):
        if program.name not in hidden and not (folder / program.name).is_symlink():
            (folder / program.name).symlink_to(program)
    variables = environment(PATH=folder, XDG_CACHE_HOME=tmp_path / "cache")
    command = [sys.executable, "-m", "stammtisch", "find-redis"]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


@pytest.mark.parametrize(("tool", "source"), [("micromamba", "conda-forge's"), ("apt-get", "Debian's")])
def test_without_redis_one_is_fetched_and_that_is_said(tmp_path, tool, source):
    if not shutil.which(tool):
        pytest.skip(f"this machine has no {tool}")
    found = find_redis_with_only([tool], tmp_path)
    assert found.returncode == 0, found.stderr
    assert f"fetching {source} build" in found.stderr
    assert found.stdout.startswith(str(tmp_path / "cache"))

    assert find_redis_with_only([tool], tmp_path).stderr == ""
    with Replica(tmp_path, PATH=tmp_path / "bin", XDG_CACHE_HOME=tmp_path / "cache") as server:
        assert Api(server.url).create().step()["version"] == 2


def test_with_no_way_to_fetch_redis_the_line_to_install_it_is_printed(tmp_path):
    found = find_redis_with_only([], tmp_path)
    assert found.returncode == 1
    assert re.search(r"(apt-get|brew) install redis", found.stderr)
    assert "Traceback" not in found.stderr


def test_the_tutorial_leads_from_the_wheel_to_a_game_on_the_page_and_mau_mau_installs_beside_it(checkout, tmp_path):
    home, example = tmp_path / "thirty one", shutil.copytree(checkout / "examples/mau_mau", tmp_path / "example")
    install, serve = write_the_tutorial(home)["sh"]
    variables = environment(PATH=f"{tmp_path / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}", PYTHONPATH="")

    def follow(script, folder):
        done = subprocess.run(["sh", "-e"], input=script, cwd=folder, env=variables, text=True, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    server = installed_server(checkout, tmp_path, "wheel")
    said = follow(install + "pytest", home)
    assert "Thirty-One breaks no rule" in said and "steady won" in said and "1 passed" in said
    assert " passed" in follow("pip install .; pytest", example)
    assert serve.split() == ["stammtisch", server.command[-1]]
    with server, sync_playwright() as playwright:
        table = api_of(server).create("thirty_one", 2, deals=[[["AS", "KS", "QS"], ["KH", "QH"]]])
        ok(table.move(0, play("AS") | {"args": {"value": 11}}))
        for seat, card in ((1, "KH"), (0, "KS"), (1, "QH")):
            view = ok(table.move(seat, play(card)))
        assert (view["round"], of_seats(view, "score")) == (2, [1, 0])
        page = playwright.chromium.launch(executable_path=chromium()).new_page()
        page.goto(server.url)
        for title in ("Thirty-One", "Mau-Mau"):
            expect(page.get_by_role("region", name=title)).to_be_visible(timeout=60_000)
        table = table.api.create("thirty_one", 3)
        table.play_until()
        assert "Verified: 3 deals" in follow(f"stammtisch verify {server.url}{table.path}", home)
