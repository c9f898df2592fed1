"""The page comes in a few requests, is kept for good, and is never kept beyond its release."""

import os
import re
import shutil

import pytest
import requests
from playwright.sync_api import expect

from stammtisch.api import pages
from stammtisch.api.app import create_app
from tests.support.processes import Replica


def test_a_second_visit_asks_for_no_script_style_or_catalog(visit):
    vroni = visit(locale="de-DE")
    fetched = """() => performance.getEntriesByType("resource")
        .filter(({ name }) => /[.](js|css|json)([?]|$)/.test(name) && !name.endsWith("manifest.json"))
        .map(({ name, transferSize }) => [new URL(name).pathname, transferSize > 0])"""
    files = ["/table/built/page.css", "/table/built/page.js", "/table/text/de.json"]
    for is_first in (True, False):
        vroni.page.goto("about:blank")
        vroni.open().region("Karnöffel").get_by_role("button", name="Gegen Bots").click()
        expect(vroni.cards).to_have_count(5)
        assert sorted(vroni.page.evaluate(fetched)) == [[file, is_first] for file in files]


@pytest.mark.parametrize("changed", ["page.js", "page.css"])
def test_a_release_with_a_file_of_the_same_size_and_date_meets_no_kept_one(
    make_service, tmp_path, monkeypatch, changed
):
    table = shutil.copytree(pages.TABLE, tmp_path / "web")
    monkeypatch.setattr(pages, "TABLE", table)
    monkeypatch.setattr(pages, "BUILT", table / "built")
    get = create_app(make_service()).test_client().get

    def address():
        return re.search(rf"/table/built/{changed}\?v=\w+", get("/").text)[0]

    old, index = address(), get("/")
    kept = get(old)
    assert "immutable" in kept.headers["Cache-Control"] and index.headers["Cache-Control"] == "no-cache"

    assert get("/", headers={"If-None-Match": index.headers["ETag"]}).status_code == 304

    file = table / "built" / changed
    stat = file.stat()
    file.write_bytes(file.read_bytes()[:-1] + b" ")
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert address() != old
    assert get("/", headers={"If-None-Match": index.headers["ETag"]}).status_code == 200
    # As when a rolling update sends a browser to a replica of another release.
    stray = get(old, headers={"If-None-Match": kept.headers["ETag"]})
    assert (stray.status_code, stray.headers["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize("base", ["", "/pub"])
def test_chromium_finds_a_manifest_that_opens_the_first_screen(visit, tmp_path, base):
    with Replica(tmp_path, STAMMTISCH_BASE_PATH=base) as server:
        ada = visit(server.url + base).open()
        found = ada.page.context.new_cdp_session(ada.page).send("Page.getAppManifest")
        manifest = found["manifest"]
        assert found["errors"] == [] and manifest["display"] == "kStandalone"
        assert manifest["startUrl"] == manifest["scope"] == f"{server.url}{base}/"
        pictures = [requests.get(icon["url"], timeout=10) for icon in manifest["icons"]]
        assert [int.from_bytes(picture.content[16:20]) for picture in pictures] == [192, 512]
        ada.page.close()
