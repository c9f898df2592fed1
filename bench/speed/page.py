"""How soon the page shows, in Chromium on a slow mobile network."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from bench.speed.report import Row
from bench.speed.stack import stack
from tests.browser.conftest import chromium
from tests.support.client import Api

SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
# Playwright's own waiting looks less and less often.
SHOWN = "(selector) => document.querySelector(selector)"

Timings = dict[str, list[tuple[float, int]]]


def _visit(browser: Browser, url: str, fragment: str, found: Timings) -> None:
    """In German, which has a catalog to load too."""
    context = browser.new_context(locale="de-DE", viewport={"width": 360, "height": 640})
    page = context.new_page()
    network, answered = context.new_cdp_session(page), []
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_4G)
    network.on("Network.loadingFinished", lambda reply: answered.append(reply["encodedDataLength"]))

    def timed(measure: str, step: Callable[[], object], selector: str) -> None:
        answered.clear()
        start = time.perf_counter()
        step()
        page.wait_for_function(SHOWN, arg=selector)
        found[measure].append((time.perf_counter() - start, sum(map(bool, answered))))
        page.wait_for_timeout(1000)

    for visit in ("first", "second"):
        page.goto("about:blank")
        screen, selector = ("A link to a game", ".slot") if fragment else ("The first screen", ".offer")
        timed(f"{screen}, on a {visit} visit", lambda: page.goto(f"{url}/{fragment}", wait_until="commit"), selector)
    if not fragment:
        press = "document.querySelectorAll('.offer button')[1].click()"
        timed("From there to a hand against bots", lambda: page.evaluate(press), ".slot")
    context.close()


def _measure(folder: Path, repeats: int) -> list[Row]:
    found: Timings = defaultdict(list)
    with stack(folder) as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for _ in range(repeats):
            table = Api(service.replica.url).create(seats=4)
            for fragment in ("", f"#game={table.id}&seat={table.tokens[0]}"):
                _visit(browser, service.replica.url, fragment, found)
    rows = []
    for measure, timings in found.items():
        seconds, requests = zip(*timings, strict=True)
        detail = f"{min(seconds):.2f} to {max(seconds):.2f}; {median(requests):.0f} requests"
        rows.append(Row(measure, f"{median(seconds):.2f} s", detail))
    return rows


async def on_slow_4g(folder: Path, repeats: int) -> list[Row]:
    return await asyncio.to_thread(_measure, folder, repeats)
