from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import Inspection
from tests.browser.test_every_screen import HOLD_ON
from tests.browser.visitor import DESKTOP, PHONE, SHORT, SIDEWAYS, SMALL, seat_at, until_turn_of
from tests.support.client import ok

LONG_NAME = "Maximiliane " + "W" * 48
PARTS = ".seat > *, main .card, .announcement, .duellist, .duel h2, .player-area button, .toolbar button"
BOXES = "nodes => nodes.filter((node) => node.checkVisibility()).map((node) => node.getBoundingClientRect().toJSON())"


def boxes(visitor, selector):
    return visitor.page.locator(selector).evaluate_all(BOXES)


def assert_all_on_screen(visitor, screen):
    size = visitor.page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
    assert size == [screen["width"], screen["height"]]
    for box in boxes(visitor, PARTS):
        assert 0 <= box["left"] <= box["right"] <= screen["width"], box
        assert 0 <= box["top"] <= box["bottom"] <= screen["height"], box


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def assert_seats_keep_apart(visitor, count):
    places, names = boxes(visitor, ".coaster"), boxes(visitor, ".plate")
    assert len(places) == len(names) == count
    for one, other in combinations(zip(places, names, strict=True), 2):
        assert not any(overlap(a, b) for a in one for b in other), count


def on(*screens):
    return pytest.mark.parametrize("screen", screens, ids=lambda screen: "{width}x{height}".format(**screen))


@on(PHONE, SMALL, SHORT, SIDEWAYS, DESKTOP)
def test_twelve_seats_fit_the_screen_in_play_in_a_duel_and_at_the_end(visit, api, screen):
    ada = visit(screen=screen)
    table = seat_at(api, ada, others=11, name=LONG_NAME, turn_seconds=3600)
    until_turn_of(ada, table, lambda view: view["table"])
    pictures = Inspection(ada.page, "twelve {width}x{height}".format(**screen), [LONG_NAME, "Player"])
    pictures.look("play", ada.cards)
    assert_all_on_screen(ada, screen)
    assert_seats_keep_apart(ada, 12)

    table.play_until(lambda view: sum(seat["card_count"] > 0 for seat in view["seats"]) <= 2)
    ada.page.reload()
    expect(ada.seats).to_have_count(12)
    ada.page.evaluate(HOLD_ON, ".announcement")
    table.play_until(lambda view: view["phase"] == "duel")
    summary = ada.region("Round summary")
    pictures.look("summary", summary)
    expect(summary.locator("tbody tr")).to_have_count(12)
    for part in summary.locator("h3, tbody tr, button").all():
        expect(part).to_be_in_viewport(ratio=0.95)
    ada.page.reload()
    expect(ada.page.locator(".forehead")).to_have_count(2)
    assert_all_on_screen(ada, screen)

    ok(table.post("/end", who="host"))
    expect(ada.region("Result").get_by_role("row")).to_have_count(13)
    pictures.look("result", ada.region("Result"))
    assert_all_on_screen(ada, screen)
    pictures.assert_no_faults()


@on(SMALL, SHORT, SIDEWAYS)
def test_seats_keep_apart_at_every_size_of_table(visit, api, screen):
    ada = visit(screen=screen)
    for count in range(3, 12):
        table = api.create(seats=[{"name": f"{number} {LONG_NAME}"[:60]} for number in range(count)])
        expect(ada.open(f"#game={table.id}&seat={table.tokens[0]}").seats).to_have_count(count)
        assert_seats_keep_apart(ada, count)


@on(PHONE, SMALL, SHORT, SIDEWAYS)
def test_the_largest_hand_fits_a_phone_and_its_new_cards_are_marked_on_themselves(visit, api, screen):
    table = api.create(seed="table", options={"decks": 2, "duels": False})
    king = table.play_until(lambda view: view["round"] == 2)["king_and_peasant"]["king"]
    ada = visit(screen=screen).open(f"#game={table.id}&seat={table.tokens[king]}")
    expect(ada.page.locator(".flag")).to_have_count(2)
    pictures = Inspection(ada.page, "largest hand {width}x{height}".format(**screen), [])
    pictures.look("play", ada.cards.nth(33))
    assert_all_on_screen(ada, screen)
    assert min(box["width"] for box in boxes(ada, ".slot")) >= (24 if screen["width"] in (360, 375) else 20)
    for flag, card in zip(boxes(ada, ".flag"), boxes(ada, ".slot:has(.flag) .card"), strict=True):
        assert card["top"] <= flag["top"] and card["left"] <= flag["left"]
    pictures.assert_no_faults()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "deal")])
def test_cards_move_only_for_those_who_want_motion(visit, api, motion, animation):
    ada = visit(motion=motion)
    seat_at(api, ada)
    expect(ada.page.locator(".lift").first).to_have_css("animation-name", animation)
