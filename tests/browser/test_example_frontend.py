"""examples/frontend.html and the program in docs/frontend.md, each on an origin of its own."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Table, ok

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "examples/frontend.html").read_text(encoding="utf-8")
SHORT = {KING_AND_PEASANT: {"rounds": 1}, KARNOEFFEL: {"rounds_to_win": 1}}
MARKUP = "<b>Ben</b>"


@pytest.fixture
def serving(visit, server, elsewhere, tmp_path):
    def serve(text):
        (tmp_path / "index.html").write_text(text.replace("http://127.0.0.1:8000", server.url), encoding="utf-8")
        (tmp_path / "favicon.ico").touch()
        visitor = visit(elsewhere)
        visitor.origins.append(server.url)
        return visitor

    return serve


def shows(page, view):
    expect(page.locator("#hand")).to_have_text(" ".join(view["hand"]))
    expect(page.locator("#table")).to_have_text(" · ".join(" ".join(play["cards"]) for play in view["table"]))
    moves = [" ".join([move["type"], *move["cards"]]) for move in view["legal_moves"]]
    expect(page.get_by_role("button")).to_have_text(moves)


def test_it_is_at_most_forty_ordinary_lines():
    assert len(EXAMPLE.splitlines()) <= 40
    assert max(map(len, EXAMPLE.splitlines())) <= 120


@pytest.mark.parametrize(("ruleset", "seated_by"), [(KING_AND_PEASANT, "invite"), (KARNOEFFEL, "token")])
def test_it_plays_a_whole_game_through_a_reload(serving, api, ruleset, seated_by):
    seats = [{} if seated_by == "invite" else {"name": "Ada"}, {"name": MARKUP}, {"bot": "steady"}, {"bot": "steady"}]
    table = api.create(ruleset, seats, options=SHORT[ruleset], seed="example")
    secret = table.tokens[0] or table.created["invite"]
    page = serving(EXAMPLE).open(f"#game={table.id}&{seated_by}={secret}&name=Ada").page
    expect(page.locator("#hand")).not_to_be_empty()
    assert page.url.endswith(f"/#game={table.id}")
    table.tokens[0] = page.evaluate("(id) => sessionStorage[id]", table.id)

    clicks = 0
    while (view := table.view(0))["status"] == "playing":
        if view["turn"] == 1:
            expect(page.get_by_role("heading")).to_have_text(f"{MARKUP}’s turn")
            table.step()
        elif view["turn"] == 0:
            if (clicks := clicks + 1) == 2:
                page.reload()
            expect(page.get_by_role("heading")).to_have_text("Your turn")
            expect(page.get_by_role("log").locator("div").first).to_have_text(story(table)[0])
            shows(page, view)
            with page.expect_response(re.compile("/moves")):
                page.get_by_role("button").first.click()

    assert clicks > 2
    expect(page.get_by_role("heading")).to_have_text("The game is finished")
    expect(page.get_by_role("log").locator("div")).to_have_text(story(table))
    expect(page.get_by_role("listitem").nth(1)).to_contain_text(MARKUP)


def story(table):
    events = ok(table.get("/events?lang=en&limit=1000", 0))["events"]
    return [event["narration"] for event in reversed(events) if event["narration"]]


def test_it_keeps_a_quick_seat_through_a_reload(serving, api):
    page = serving(EXAMPLE).open("#ruleset=karnoeffel&name=Zoë").page
    expect(page.get_by_role("heading")).to_have_text("The game is waiting")
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("The game is waiting")
    for name in ("Ben", "Cem", "Dora"):
        seat = ok(api.post("/v1/quick-play", {"ruleset": KARNOEFFEL, "name": name}), 201)
    table = Table(api, {"id": seat["game_id"], "host_token": None, "seats": []})
    table.tokens["own"] = page.evaluate("(id) => sessionStorage[id]", table.id)
    view = table.view("own")
    assert (view["status"], view["seats"][view["you"]]["name"]) == ("playing", "Zoë")
    shows(page, view)


def test_it_replaces_a_token_that_was_handed_over(serving, api):
    table = api.create(KARNOEFFEL, [{"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}, {"name": "Dora"}], seed=None)
    table.tokens["given"] = ok(table.post("/seats/1/token", who="host"))["token"]
    page = serving(EXAMPLE).open(f"#game={table.id}&token={table.tokens['given']}").page
    expect(page.get_by_role("listitem")).to_have_count(4)
    table.tokens["own"] = page.evaluate("(id) => sessionStorage[id]", table.id)
    assert (table.get("/view", "given").status_code, table.view("own")["you"]) == (401, 1)


def test_one_who_was_marked_away_can_come_back(serving, api):
    table = api.create(KARNOEFFEL, [{"bot": "steady"}] * 3 + [{"name": "Ada", "away": True}])
    page = serving(EXAMPLE).open(f"#game={table.id}&token={table.tokens[3]}").page
    page.get_by_role("button", name="I’m back").click()
    expect(page.get_by_role("heading")).to_have_text("Your turn")
    shows(page, table.view(3))


def test_it_shows_a_refused_seat_and_a_refused_move(serving, api):
    table = api.create(KARNOEFFEL, [{"name": "Ada"}, {"name": "Cem"}, {"name": "Dora"}, {}])
    ada = serving(EXAMPLE)
    ada.expect_failed_requests("(403|409)")
    ada.open(f"#game={table.id}&invite=wrong")
    expect(ada.notice).to_contain_text("invite")

    table.join("Ben")
    ada.open(f"#game={table.id}&token={table.tokens[table.summary()['turn']]}")
    ada.page.route(re.compile("/moves"), lambda route: route.continue_(post_data={"type": "pass", "version": 1}))
    ada.page.get_by_role("button").first.click()
    refusal = table.move(table.summary()["turn"], {"type": "pass", "version": 1})
    expect(ada.notice).to_have_text(refusal.json()["detail"])


def test_the_guides_program_plays_a_game(serving):
    (program,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/frontend.md").read_text(encoding="utf-8"), re.DOTALL)
    author = serving(f'<script type="module">{program} document.title = (await game.view()).end_reason</script>')
    expect(author.open().page).to_have_title("completed")
