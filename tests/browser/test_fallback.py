"""Games for which the page has no folder."""

import re

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.visitor import PHONE, seat_at, spoken, until_turn_of
from tests.high_card.serving import high_card_replica
from tests.support.client import ok


@pytest.fixture(scope="module")
def high_card(tmp_path_factory):
    with high_card_replica(tmp_path_factory.mktemp("high_card")) as replica:
        yield replica


def history(visitor):
    return visitor.page.get_by_role("group", name="What happened")


def summary_of(replica, game):
    return ok(requests.get(f"{replica.url}/v1/games/{game}", timeout=10))


def test_high_card_is_opened_from_the_first_screen_and_played_to_its_end_and_a_rematch(visit, high_card):
    ada = visit(high_card.url).open()
    expect(ada.region("High Card")).to_contain_text("2 to 3 players")
    game = ada.open_table("High Card", "Ada", choices={"Seats": "2", "Bots": "1"}, numbers={"Rounds": 3})
    assert summary_of(high_card, game)["options"] == {"rounds": 3, "opening": True}

    for round in (1, 2, 3):
        expect(ada.page.locator(".heading")).to_contain_text(f"Round {round} · Betting")
        # The bot bets first in round 2, and may have doubled.
        ada.press("Hold" if round == 2 else "Double")
        expect(ada.playable).to_have_count(2)
        if round != 2:
            expect(ada.page.get_by_role("list", name="State of the game")).to_have_text("Pot 2")
        best = ada.hand()[-1]
        ada.card(best).click()
        ada.press("Show")
        expect(history(ada)).to_contain_text(f"You: shown the {spoken(best)}.")

    expect(ada.region("Result")).to_contain_text("won the game!")
    expect(history(ada).get_by_text(re.compile(r"^Peeked \(peek: \w+ of \w+\)\.$"))).to_have_count(3)
    summary = summary_of(high_card, game)
    assert summary["end_reason"] == "completed"
    for name, seat in zip(("You", "Resi"), summary["seats"], strict=True):
        expect(ada.region("Result").get_by_role("row", name=name).get_by_role("cell")).to_have_text(str(seat["score"]))

    ada.button("Rematch").click()
    expect(ada.page.locator(".heading")).to_contain_text("Round 1 · Betting")
    assert ada.game_id() == summary_of(high_card, game)["next_game_id"]


def test_high_card_is_found_in_the_lobby_and_played_by_its_house_rules_from_the_keyboard(visit, high_card):
    ada, ben = visit(high_card.url).open(), visit(high_card.url, PHONE)
    ada.open_table("High Card", "Ada", choices={"Seats": "2"}, numbers={"Rounds": 300}, ticks=("Public", "Opening"))
    ben.open().region("Open tables").get_by_role("listitem").filter(has_text="High Card").get_by_role("link").click()
    ben.take_seat("Ben")

    expect(ada.caption).to_contain_text("Your turn. Pick cards to show.")
    expect(ada.cards.first).to_be_focused()
    lowest = ada.hand()[0]
    ada.page.keyboard.press("Space")
    ada.page.keyboard.press("Enter")
    shown = ben.page.get_by_role("group", name="Cards on the table").get_by_role("img")
    expect(shown).to_have_accessible_name(spoken(lowest))

    ben.button("Rules").click()
    expect(ben.sheet).to_contain_text("the highest takes the pot")
    expect(ben.sheet.locator("dl").last.locator("dd")).to_have_text(["300", "No"])


def test_sets_passes_and_a_duel_are_played_from_the_legal_moves_alone(visit, api):
    ada = visit(screen=PHONE).without_game_folders()
    table = seat_at(api, ada, options={"rounds": 2})
    made = set()
    while table.play_until(lambda view: view["turn"] == 0)["status"] == "playing":
        view = table.view(0)
        ada.wait_for_turn(view["version"])
        assert ada.hand() == view["hand"]
        kinds = dict.fromkeys(move["type"].capitalize() for move in view["legal_moves"])
        expect(ada.page.locator(".choice")).to_have_text(list(kinds))

        move = view["legal_moves"][0]
        if move["cards"]:
            ada.card(move["cards"][0]).click()
            expect(ada.picked_up).to_have_count(len(move["cards"]))
        ada.press(move["type"].capitalize())
        made.add((move["type"], len(move["cards"])))
    assert made >= {("play", 1), ("play", 4), ("pass", 0), ("call", 0)}
    expect(ada.region("Result")).to_contain_text("won the game!")


def test_an_events_data_is_worded_like_its_other_fields_and_not_at_all_if_empty(visit):
    words = """async (data) => {
        const { narrate } = await import("/table/games/fallback/narration.js");
        return narrate({}, { type: "pot_won", seat: null, data });
    }"""
    page = visit().open().page
    assert [page.evaluate(words, data) for data in ({}, {"chips": 3})] == ["Pot won.", "Pot won (chips: 3)."]


def test_the_fallback_offers_no_move_on_the_last_view_until_the_next_has_come(visit, api, server):
    with Relay(server.port) as relay:
        ada = visit(relay.url).without_game_folders()
        ada.page.clock.install()
        table = seat_at(api, ada)
        before = until_turn_of(ada, table, lambda view: view["legal_moves"] and view["legal_moves"][0]["cards"])
        ada.stop_time()

        relay.silence_streams()
        ada.playable.first.click()
        ada.press("Play")
        expect(ada.playable).to_have_count(0)
        after = table.view(0)
        assert ada.hand() == before["hand"] != after["hand"]

        ada.page.clock.resume()
        # A stream that does not bring the move is replaced long before its heartbeats are missed.
        expect(ada.page.locator(".game")).to_have_attribute("data-version", str(after["version"]), timeout=20_000)
        expect(history(ada).get_by_role("listitem").last).to_contain_text("Ada plays")
        assert ada.hand() == after["hand"]


def test_the_fallback_follows_an_early_start_that_renumbers_the_seats(visit, api):
    table = api.create(seats=[{"name": "Ben"}, {}, {}, {"name": "Cem"}, {}])
    table.join("Gone")
    ada = visit().without_game_folders().join(table, "Ada")
    ok(table.delete("/seats/1", 1))
    ok(table.post("/start", who="host"))
    expect(ada.cards.first).to_be_visible()
    expect(ada.seats.nth(1)).to_have_class(re.compile("yours"))
    expect(history(ada).get_by_role("listitem")).to_have_text(
        [
            "A table for King and Peasant opens, with five seats.",
            "Gone sits down at the table.",
            "Ada sits down at the table.",
            "Gone leaves the table.",
            "The game begins, with Ben, Ada and Cem.",
            "Round 1 is dealt.",
        ]
    )
