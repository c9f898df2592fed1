"""The example frontend on another origin, the Python client and two bots finish a game through a restart."""

import sys
from collections import Counter
from concurrent.futures import Future
from pathlib import Path

import pytest
from playwright.sync_api import expect

from stammtisch.client import Stammtisch
from tests.support.processes import Process, Replica
from tests.support.tcp_proxy import in_background

EXAMPLE = Path(__file__).parents[2] / "examples/frontend.html"


def play(game, result):
    try:
        events = []
        for update in game.follow(after=0):
            events += update["events"]
            if moves := update["view"]["legal_moves"]:
                game.move(moves[0])
        result.set_result(events)
    except Exception as error:
        result.set_exception(error)


@pytest.fixture
def service(tmp_path):
    with Replica(tmp_path / "service") as replica:
        yield replica


@pytest.mark.parametrize(
    ("ruleset", "options", "how"),
    [("king_and_peasant", {"rounds": 1}, "kill"), ("karnoeffel", {"rounds_to_win": 1}, "stop")],
)
def test_they_finish_a_game_together_through_a_restart(visit, elsewhere, service, tmp_path, ruleset, options, how):
    api = Stammtisch(service.url, lang="en")
    seats = [{"name": "Page"}, {"name": "Python"}, {"name": "Terminal"}, {"bot": "steady"}]
    made = api.create(ruleset=ruleset, options=options, seats=seats, bot_delay_ms=0, seed="together")
    ada, ben, cem = (api.game(made["id"], seat["token"]) for seat in made["seats"][:3])

    (tmp_path / "index.html").write_text(
        EXAMPLE.read_text("utf-8").replace("http://127.0.0.1:8000", service.url), "utf-8"
    )
    (tmp_path / "favicon.ico").touch()
    visitor = visit(elsewhere)
    visitor.origins.append(service.url)
    visitor.expect_failed_requests("(net::ERR_|503)")
    page = visitor.open(f"#game={ada.id}&token={ada.token}").page
    (tmp_path / "mybot.py").write_text("def play(view):\n    return view['legal_moves'][0]\n")
    command = [sys.executable, "-m", "stammtisch", "play", f"{service.url}/#game={cem.id}", "--bot", "mybot:play"]
    in_background(play, ben, heard := Future())

    with Process(tmp_path, "bot", command, {"STAMMTISCH_TOKEN": cem.token}) as bot:
        clicks, heading = 0, page.get_by_role("heading")
        while page.get_by_role("button").or_(heading.filter(has_text="finished")).first.text_content():
            if "finished" in heading.text_content():
                break
            if (clicks := clicks + 1) == 3:  # All have moved by now, and this move is sent while nobody answers.
                getattr(service, how)()
            button = page.get_by_role("button").first.element_handle()
            button.click()
            if clicks == 3:
                service.start()
            button.wait_for_element_state("hidden")
        assert bot.process.wait(30) == 0, bot.log

    events, view = heard.result(30), ada.view()
    assert view["end_reason"] == "completed"
    assert [event["id"] for event in events] == list(range(1, view["last_event_id"] + 1))
    moves = ada.request("GET", "/record")["rounds"][0]["moves"]
    made_by = Counter(move["seat"] for move in moves if not move["stand_in"] and not move["timed_out"])
    assert made_by[0] == clicks > 3 and min(made_by[seat] for seat in range(4)) > 3
    expect(page.get_by_role("log").locator("div")).to_have_count(len(events))
    expect(page.get_by_role("log").locator("div").first).to_have_text(events[-1]["narration"])
    assert "Reconnecting" in bot.log and events[-1]["narration"] in bot.log
