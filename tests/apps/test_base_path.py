import re

import pytest

from stammtisch.api.app import create_app
from stammtisch.settings import CannotStart, Settings
from tests.support.client import KING_AND_PEASANT, Api, ok, refused


@pytest.fixture
def root(make_service):
    return Api.of_app(create_app(make_service(base_path="/pub/cards")))


@pytest.mark.parametrize(
    ("given", "path"), [("/cards", "/cards"), ("cards/", "/cards"), ("/pub/v1.2/", "/pub/v1.2"), ("/", "")]
)
def test_it_is_read_as_people_type_it(given, path):
    assert Settings.from_environment({"STAMMTISCH_BASE_PATH": given}).base_path == path


@pytest.mark.parametrize("given", ["https://example.org/cards", "/a//b", "/..", "/a b", '/"><b', "/a?b", "/%41"])
def test_what_is_no_plain_path_is_refused(given):
    with pytest.raises(CannotStart, match=r"^STAMMTISCH_BASE_PATH must"):
        Settings.from_environment({"STAMMTISCH_BASE_PATH": given})


def test_the_api_lives_under_it_and_nowhere_else(root):
    created = root.post("/pub/cards/v1/games", {"ruleset": KING_AND_PEASANT, "seats": [{}] * 3})
    assert ok(root.get(created.headers["Location"]))["id"] == ok(created, 201)["id"]
    for path in ("/", "/v1/rulesets", "/docs", "/openapi.json", "/pub", "/pub/cardsv1/rulesets", "/pub/cardsdocs"):
        assert refused(root.session.get(root.url + path)) == (404, "not_found"), path
    assert root.session.get(f"{root.url}/docs").json()["detail"].endswith("listed at /pub/cards/docs.")


@pytest.mark.parametrize("probe", ["healthz", "readyz", "metrics"])
def test_probes_and_metrics_are_at_the_root_alone_so_that_a_public_route_does_not_reach_them(root, probe):
    assert root.get(f"/{probe}").ok
    for path in (f"/{probe}", f"/{probe}/", f"//{probe}", f"/{probe}//", f"/%{ord(probe[0]):x}{probe[1:]}"):
        assert refused(root.get(f"/pub/cards{path}")) == (404, "not_found"), path


def test_each_operation_of_the_document_leads_to_its_route(root):
    document = ok(root.get("/pub/cards/openapi.json"))
    assert [server["url"] for server in document["servers"]] == ["/pub/cards"]
    for path in ("/v1/rulesets", "/healthz", "/readyz", "/metrics"):
        [server] = document["paths"][path]["get"].get("servers", document["servers"])
        assert root.get(server["url"].rstrip("/") + path).ok


@pytest.mark.parametrize("page", ["", "/", "/docs", "/docs/"])
def test_the_pages_link_to_their_files_under_it(root, page):
    links = re.findall(r'(?:href|src)="([^"]+)"', root.get(f"/pub/cards{page}").text)
    assert len(links) > 3 and all(link.startswith("/pub/cards/") and root.get(link).ok for link in links)
