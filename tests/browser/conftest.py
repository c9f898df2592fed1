import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.inspection import PAINT_PLAINLY
from tests.browser.visitor import DESKTOP, PATIENCE_MS, Visitor
from tests.support.client import Api
from tests.support.processes import Replica

# The shell is the same engine. It saves the window, with pages of its own, that Chromium builds for each visitor.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """With its default settings, rate limits included."""
    with Replica(tmp_path_factory.mktemp("table")) as replica:
        yield replica


@pytest.fixture
def api(server):
    return Api(server.url)


@pytest.fixture
def elsewhere(tmp_path):
    """The origin of somebody else's frontend."""
    (tmp_path / "index.html").write_text('<!doctype html><title>Elsewhere</title><link rel="icon" href="data:,">')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def chromium():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else PROGRAMS
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.fail(f"Found no {' or '.join(names)}. Install Chromium, or set CHROMIUM to its path.", pytrace=False)
    return program


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture
def visit(browser, server):
    """Opens a browser with storage of its own. A console error or an outside request in it fails the test."""
    visitors = []

    def open_browser(origin=server.url, screen=DESKTOP, motion="reduce", locale="en-GB"):
        context = browser.new_context(viewport=screen, reduced_motion=motion, locale=locale)
        if origin == server.url:  # From any other, the pictures too must be found.
            context.add_init_script(PAINT_PLAINLY)
        visitors.append(Visitor.first_in(context, origin, locale))
        return visitors[-1]

    yield open_browser
    faults = [fault for visitor in visitors for fault in visitor.faults()]
    for visitor in visitors:
        visitor.page.context.close()
    assert faults == []
