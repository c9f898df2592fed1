"""With STAMMTISCH_BASE_PATH. A request outside it would fail the `visit`."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import Replica


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    with Replica(tmp_path_factory.mktemp("cards"), STAMMTISCH_BASE_PATH="/pub/cards") as replica:
        yield f"{replica.url}/pub/cards"


def test_a_table_is_opened_shared_and_played(visit, cards):
    ada, ben = visit(cards), visit(cards)
    ada.page.goto(f"{cards}/")
    ada.open_table("Karnöffel", "Ada", choices={"Bots": "2"})
    link = ada.page.locator("input[readonly]").input_value()
    assert link.startswith(f"{cards}/#")
    ben.page.goto(link)
    ben.take_seat("Ben")
    ada.wait_for_turn()
    ada.play(ada.hand()[:1])
    expect(ada.cards).to_have_count(4)


def test_the_reference_sends_its_requests_under_the_path(visit, cards):
    page = visit(cards).open("docs").page
    page.locator(".opblock-summary", has_text="/v1/rulesets").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"{cards}/v1/rulesets") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.ok
