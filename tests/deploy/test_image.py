"""Builds the image, and plays against it as web and as worker."""

import re
import shutil

import pytest
import requests

from tests.deploy.image import Container, Image
from tests.deploy.tools import run
from tests.support.client import Api, ok
from tests.support.packages import write_the_tutorial
from tests.support.processes import free_port

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    try:
        yield Image(folder)
    finally:
        shutil.rmtree(folder)


@pytest.fixture
def web(image, redis, tmp_path):
    port = free_port()
    with Container(image, tmp_path, port, "serve", "--no-worker", PORT=port, REDIS_URL=redis.url) as container:
        yield container


def test_it_runs_as_a_plain_user_whose_writes_show(image):
    assert image.config["User"] == "10001:10001"
    assert run(*image.command("id", "-u")).strip() == "10001"
    run(*image.command("touch", "/var/tmp/file"))
    assert image.written() == ["/var/tmp/file"]
    (image.root / "var/tmp/file").unlink()


def test_the_build_leaves_no_source_or_installer_behind(image):
    programs = {path.name for path in (image.root / "opt/stammtisch/bin").iterdir()}
    assert "stammtisch" in programs
    assert "pip" not in programs
    assert not (image.root / "src").exists()


def test_a_start_compiles_no_module(image):
    modules = "stammtisch.cli.serve, stammtisch.server.web, stammtisch.server.work, stammtisch.api.app"
    said = run(*image.command("sh", "-c", f"python3 -v -c 'import {modules}' 2>&1"))
    origins = re.findall(r"^# code object from '?(.*?)'?$", said, re.M)
    assert len(origins) > 500 and [path for path in origins if not path.endswith(".pyc")] == []


def test_a_game_against_bots_is_played_through_web_and_worker(image, web, redis, tmp_path):
    port = free_port()
    with Container(image, tmp_path, port, "worker", STAMMTISCH_WORKER_PORT=port, REDIS_URL=redis.url) as worker:
        table = Api(web.url).create(
            seats=[{"name": "Ada"}, {"bot": "steady"}, {"bot": "random"}], options={"rounds": 2}
        )
        while ok(table.get("/view?wait=30", 0))["status"] == "playing":
            ok(table.move(0, ok(table.get("/hint", 0))))
        assert table.summary()["end_reason"] == "completed"
        assert 'by="bot"' in requests.get(f"{worker.url}/metrics", timeout=30).text
        worker.main_process().terminate()
        assert worker.process.wait(30) == 0
    assert image.written() == []


def test_the_pages_are_in_the_image(web):
    for path in ("/", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.json", "/metrics", "/readyz"):
        assert requests.get(web.url + path, timeout=30).status_code == 200, path


def test_sigterm_ends_a_stream_cleanly(web):
    table = Api(web.url).create()
    with table.stream(0) as stream:
        stream.through(table.view()["last_event_id"])
        web.main_process().terminate()
        assert list(stream) == []
    assert web.process.wait(30) == 0


def test_the_tutorials_image_has_its_game(image, tmp_path):
    (tmp_path / "Dockerfile").write_text(*write_the_tutorial(tmp_path)["dockerfile"])
    said = image.build_on_it(tmp_path, "sh", "-c", "id -u; stammtisch check thirty_one --games 1")
    assert said.startswith("10001\nThirty-One breaks no rule")
