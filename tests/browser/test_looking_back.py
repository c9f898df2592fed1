"""Stepping through a finished round with all hands open."""

import re
from urllib.parse import parse_qs, urlsplit

import requests
from playwright.sync_api import expect

from tests.browser.inspection import faults_on
from tests.browser.visitor import INTERNAL_ERROR, PHONE, endpoint, seat_at, spoken
from tests.high_card.serving import high_card_replica
from tests.support.client import KARNOEFFEL, Api, in_phase, ok
from tests.support.contract import Contract

HOUSE_RULES = {"twos_high": True, "vice_titles": True, "king_chooses": True, "revolution": True, "final_pass": True}

# Each step is read in the page, which is much quicker than a call for each.
EVERY_STEP = """async (replay) => {
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  const cards = (within, selector = ".card") => all(within, selector).map((card) => card.ariaLabel);
  const forward = replay.querySelector("button.primary");
  const steps = [];
  for (;;) {
    const rows = all(replay, ".replay-hands li");
    steps.push({
      sentence: replay.querySelector(".replay-sentence").textContent,
      fact: replay.querySelector(".replay-head p").textContent,
      names: rows.map((row) => row.querySelector("bdi").textContent),
      notes: rows.map((row) => row.querySelector("small").textContent),
      hands: rows.map((row) => cards(row)),
      received: rows.map((row) => cards(row, ".received .card")),
      table: cards(replay, ".replay-table .card"),
      best: cards(replay, ".replay-table .best .card"),
    });
    if (forward.ariaDisabled === "true") return steps;
    forward.click();
    await null;
  }
}"""


def sentence(visitor):
    return visitor.page.locator(".replay-sentence")


def look_back(visitor, table):
    visitor.open(f"#game={table.id}").button(visitor.t("Look back")).click()
    expect(visitor.page.locator(".replay-hands")).to_be_visible()
    return visitor


def steps_of(visitor, round):
    visitor.sheet.get_by_role("combobox").select_option(str(round))
    expect(sentence(visitor)).to_contain_text(re.compile(f"round {round}", re.IGNORECASE))
    return visitor.page.locator(".replay").evaluate(EVERY_STEP)


def saying(steps, words):
    return [step for step in steps if words in step["sentence"]]


def named(cards):
    return [spoken(card) for card in cards]


def biggest_set(view):
    return max(view["legal_moves"], key=lambda move: len(move["cards"]))


def test_under_house_rules_every_hand_is_shown_as_its_player_held_it(api, visit):
    four = ["3C", "3D", "3H", "3S"]
    table = api.create(seats=4, seed="looking back", options={"rounds": 2, **HOUSE_RULES}, deals=[[four]])
    held = {1: [], 2: []}

    def note_hand(view):
        move = biggest_set(view)
        if move["type"] == "play":
            held[view["round"]].append((view["you"], named(view["hand"])))
        return move

    table.play_until(choose=note_hand)
    first, second = ok(table.get("/record"))["rounds"]
    watcher = visit()
    # The duel takes several pages of events.
    watcher.page.route(
        endpoint("events"), lambda route: route.continue_(url=route.request.url.replace("limit=50", "limit=3"))
    )
    look_back(watcher, table)
    rounds = {round: steps_of(watcher, round) for round in held}

    for round, steps in rounds.items():
        before_plays = [steps[at - 1] for at, step in enumerate(steps) if " plays " in step["sentence"]]
        shown = [(seat, step["hands"][seat]) for (seat, _), step in zip(held[round], before_plays, strict=True)]
        assert shown == held[round]

    assert [step["fact"] for step in rounds[1][1:3]] == ["", "Revolution: low beats high"]
    assert rounds[1][1]["table"] == named(four)
    [end] = saying(rounds[1], "Round 1 is over")
    assert end["table"][-len(first["moves"][-1]["cards"]) :] == named(first["moves"][-1]["cards"])
    assert [seat for seat, hand in enumerate(end["hands"]) if hand] == [first["result"]["peasant"]]
    duel = [named([hand["peasant_card"], hand["king_card"]]) for hand in first["duel"]["hands"]]
    assert duel
    [offer] = saying(rounds[1], "may challenge")
    assert offer["notes"] == end["notes"]
    assert offer["notes"][first["result"]["king"]] == "King · out in place 1"
    assert [step["table"] for step in saying(rounds[1], "each draw a card")] == duel

    assert list(map(sorted, rounds[2][0]["hands"])) == [sorted(named(hand)) for hand in second["hands"]]
    assert sorted(rounds[2][0]["notes"]) == ["King", "Peasant", "Vice King", "Vice Peasant"]
    for words, exchange in zip(
        ("hands King", "chooses", "swap a card", "swap a card"), second["exchanges"], strict=True
    ):
        [step] = saying(rounds[2], words)
        assert sorted(step["received"][exchange["to"]]) == sorted(named(exchange["cards"]))


def test_each_trick_shows_its_winner_under_that_rounds_trump(api, visit):
    table = api.create(KARNOEFFEL, seed="looking back", options={"rounds_to_win": 5})
    table.play_until(lambda view: view["round"] == 3)
    table.step()
    ok(table.post("/end", who="host"))
    tricks = [event for event in table.events() if event["type"] == "trick_won"]
    assert tricks[0]["trump"] != tricks[5]["trump"]
    watcher = look_back(visit(), table)
    # The round that was cut short is not offered.
    expect(watcher.sheet.get_by_role("option")).to_have_text(["Round 1", "Round 2"])

    for round, due in ((1, tricks[:5]), (2, tricks[5:])):
        steps = steps_of(watcher, round)
        won = saying(steps, "takes the trick")
        assert [step["best"] for step in won] == [named([trick["card"]]) for trick in due]
        assert {len(step["table"]) for step in won} == {4}
        assert {step["fact"] for step in steps} == {f"Trump suit: {spoken(due[0]['trump']).split()[-1]}"}
        assert steps[-1]["hands"] == [[]] * 4


def test_a_drop_in_round_shows_who_sat_there_then(api, visit):
    table = api.create(seats=4, seed="looking back", options={"drop_in": True, "rounds": 3})
    table.play_until(in_phase("duel_offer"))
    ok(table.delete("/seats/1", 1))
    table.play_until(lambda view: view["round"] == 2)
    assert table.join("Eli") == 1
    ok(table.patch("/seats/0", {"name": "Adele"}, 0))
    table.play_until()

    watcher = look_back(visit(), table)
    names = {round: [step["names"] for step in steps_of(watcher, round)] for round in (1, 2, 3)}
    assert names[1][0] == names[1][-1] == ["Ada", "Ben", "Cem", "Dora"]
    assert (names[2][0], names[2][-1]) == (["Ada", "Cem", "Dora"], ["Adele", "Cem", "Dora"])
    assert names[3][0] == ["Adele", "Eli", "Cem", "Dora"]


def test_a_player_steps_with_the_keys_while_the_game_goes_on(api, visit):
    ada = visit()
    table = seat_at(api, ada, KARNOEFFEL, others=3, options={"rounds_to_win": 5})
    table.play_until(lambda view: view["round"] == 2)
    ada.region("Round summary").get_by_role("button", name="Look back").click()
    expect(sentence(ada)).to_contain_text("Round 1 is dealt")

    counter = ada.page.locator(".replay-buttons small")
    for key, step in (("ArrowLeft", 1), ("ArrowRight", 2), ("Enter", 3), ("End", 27), ("ArrowLeft", 26), ("Home", 1)):
        ada.page.keyboard.press(key)
        expect(counter).to_have_text(f"{step} of 27")
    ada.sheet.get_by_role("slider").fill("10")
    ada.button("Step back").click()
    expect(ada.sheet.get_by_role("slider")).to_have_value("9")

    table.play_until(lambda view: view["round"] == 3)
    expect(ada.sheet.get_by_role("option")).to_have_count(2)
    expect(counter).to_have_text("9 of 27")
    assert len(steps_of(ada, 2)) == 27


def test_a_record_that_cannot_be_read_is_asked_for_again(api, visit):
    table = api.create(KARNOEFFEL, seed="looking back", options={"rounds_to_win": 1})
    table.play_until()
    watcher = visit()
    watcher.expect_failed_requests("500")
    watcher.page.route(endpoint("frames"), lambda route: route.fulfill(status=500, json=INTERNAL_ERROR), times=1)
    watcher.open(f"#game={table.id}").button("Look back").click()
    expect(sentence(watcher)).to_have_text(INTERNAL_ERROR["detail"])
    watcher.button("Read it again").click()
    expect(sentence(watcher)).to_contain_text("Round 1 is dealt")


def test_a_game_without_a_folder_lays_down_its_cards_and_owns_up_to_unchecked_hands(api, visit):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 1})
    table.play_until()
    [record] = ok(table.get("/record"))["rounds"]
    watcher = visit()
    watcher.without_game_folders()

    steps = steps_of(look_back(watcher, table), 1)
    assert [sorted(hand) for hand in steps[0]["hands"]] == [sorted(named(hand)) for hand in record["hands"]]
    face_up = ok(table.get("/record/1/frames"))["frames"][1][KARNOEFFEL]["face_up"]
    assert steps[1]["table"] == named(face_up + record["moves"][0]["cards"])
    assert steps[-1]["hands"] == [[]] * 4
    watcher.close_sheet()
    expect(watcher.region("Result")).to_contain_text("The secret fits its seal, but no deal could be checked.")


def test_a_game_that_the_page_has_never_heard_of_shows_its_secrets_and_its_last_card(visit, tmp_path):
    with high_card_replica(tmp_path) as server:
        api = Api(server.url, Contract(requests.get(f"{server.url}/openapi.json", timeout=30).text))
        table = api.create("high_card", 2, seed="pot")
        table.play_until()
        record = ok(table.get("/record"))["rounds"][0]
        peeks = [
            next(event["data"]["peek"] for event in table.events(seat) if event["type"] == "peeked") for seat in (0, 1)
        ]
        watcher = look_back(visit(server.url), table)
        steps = steps_of(watcher, 1)
        watcher.page.goto("about:blank")

    assert steps[1]["sentence"] == "Ada: peeked (peek: {}). Ben: peeked (peek: {}).".format(*named(peeks))
    shown = [card for move in record["moves"] for card in move["cards"]]
    assert [step["table"] for step in saying(steps, ": shown")] == [named(shown[:1]), named(shown)]
    assert steps[-1]["hands"] == [named(set(hand) - set(shown)) for hand in record["hands"]]


def test_a_replay_reads_nothing_of_the_rounds_before(api, visit):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 5})
    table.play_until(lambda view: view["round"] == 3)
    end = [event["id"] for event in table.events() if event["type"] == "round_ended"][-1]
    watcher = visit().open(f"#game={table.id}")
    # The summary in Scores does read the record, here a round at a time.
    watcher.page.route(endpoint("record"), lambda route: route.continue_(url=f"{route.request.url}&limit=1"))
    watcher.button("Scores").click()
    expect(watcher.sheet.get_by_role("heading", name=re.compile("round 2", re.IGNORECASE))).to_be_visible()

    before = len(watcher.requests)
    watcher.sheet.get_by_role("button", name="Look back").click()
    expect(sentence(watcher)).to_contain_text("Round 2 is dealt")
    asked = [urlsplit(request.url) for request in watcher.requests[before:]]
    frames, events = (url for url in asked if "/record" in url.path or url.path.endswith("/events"))
    assert frames.path.endswith("/record/2/frames")
    assert parse_qs(events.query)["after_id"] == [str(end)]


def test_on_a_german_phone_four_hands_are_in_sight_and_the_buttons_stay_put(api, visit):
    table = api.create(seats=4, seed="looking back", options={"rounds": 2, **HOUSE_RULES})
    table.play_until(lambda view: view["round"] == 2, biggest_set)
    ok(table.post("/end", who="host"))
    phone = look_back(visit(screen=PHONE, locale="de-DE"), table)
    expect(sentence(phone)).to_contain_text("Runde 1")
    for hand in phone.page.locator(".open-hand").all():
        expect(hand).to_be_in_viewport(ratio=1)
    assert faults_on(phone.page) == []
    forward = phone.button("Einen Schritt weiter")
    place = forward.bounding_box()

    phone.button("Zum Ende").click()
    phone.button("Einen Schritt zurück").click()
    expect(sentence(phone)).to_contain_text("gewinnt die Hand")
    assert faults_on(phone.page) == []
    assert forward.bounding_box() == place
