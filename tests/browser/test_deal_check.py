"""A finished game says whether its deals check out. A cheating service is played by changing the real one's replies."""

import hashlib
import json
import re

from playwright.sync_api import expect

from tests.browser.visitor import INTERNAL_ERROR, endpoint, seat_at
from tests.support.client import KARNOEFFEL, NAMES, in_phase, ok

SOUND = "The deals check out."
UNWITNESSED = "The deals fit the secret that the service has published."
FAIRNESS, RECORD, STREAM = map(endpoint, ("fairness", "record", "view/stream"))


def verdict(visitor):
    return visitor.page.locator(".deal-verdict p")


def findings(visitor):
    """What was checked, and what was not."""
    visitor.button("What was checked").click()
    expect(visitor.sheet.get_by_role("list")).to_have_count(2)
    return visitor.sheet.get_by_role("list").all_inner_texts()


def come_back_after(visitor, table, play):
    """Spares the page from showing every move."""
    visitor.page.goto("about:blank")
    play()
    return visitor.open(f"#game={table.id}")


def reopen(visitor):
    """As a reload does, but without fetching every script again."""
    visitor.page.evaluate("dispatchEvent(new Event('hashchange'))")


def test_the_page_shuffles_as_the_documented_test_vector_says(visit):
    found = (
        visit()
        .open()
        .page.evaluate(
            """async (secret) => {
          const load = (path) => import(`/table/${path}.js`);
          const { commitmentTo, shuffleWith } = await load("state/shuffle");
          const { handsDue } = await load("state/deal-check");
          const { proof } = await load("games/king_and_peasant/proof");
          const karnoeffel = await load("games/karnoeffel/proof");
          const shuffle = shuffleWith(secret, ["Ada", "Grüß Gott"]);
          const top = (occasion, pack) => shuffle(occasion, pack).slice(0, 12).join(" ");
          return [
            commitmentTo(secret),
            top("deal/1", proof.pack({ decks: 1 })),
            top("deal/1", karnoeffel.proof.pack()),
            top("deal/2", proof.pack({ decks: 2 })),
            proof.draws.of({ round: 1, duel: { hands: [{}] } }, shuffle)[0].due.join(" "),
            handsDue(proof, { decks: 1 }, shuffle, { round: 1, dealer: 3 }, [13, 13, 13, 13])[0].join(" "),
          ];
        }""",
            bytes(range(32)).hex(),
        )
    )
    assert found == [
        "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
        "6D AC 7S 2C AH 10H AS KH QS 9C QC 3S",
        "6D 7S 2C 10H KH QS 9C QC 3S 5S JD 7D",
        "4H KH 6C 2D 9D 2S 6D 8H 2C 5C QS 7D",
        "4S AC",
        "6D AH QS 5S 5C 9S JH 5H 4S 7C 4D AD 8H",
    ]


def test_a_player_who_joined_last_learns_that_nobody_could_pick_the_deals(api, visit):
    ada = visit()
    ada.page.add_init_script("delete Crypto.prototype.subtle")
    table = seat_at(api, ada, KARNOEFFEL, others=3, seed=None, options={"rounds_to_win": 1})
    table.play_until()

    expect(verdict(ada)).to_have_text(SOUND)
    checked, unchecked = findings(ada)
    assert "noted before the first deal" in checked
    assert "All hands of 1 round were dealt again" in checked
    assert "you were dealt match in 1 round" in checked
    assert "nobody could pick the deals" in checked
    assert "the moves and the scores" in unchecked
    fairness = ok(table.get("/fairness"))
    expect(ada.sheet.get_by_label("Command")).to_have_value(
        f"stammtisch verify {api.url}{table.path} "
        f"--commitment {fairness['commitment']} --entropy {fairness['entropy'][0]}"
    )


def test_a_later_joiners_entropy_and_a_round_cut_short_are_named_as_unchecked(api, visit):
    table = api.create(KARNOEFFEL, [{}, {}, {"name": "Cem"}, {"name": "Dora"}])
    ada = visit()
    with ada.page.expect_request(endpoint("seats")) as joining:
        ada.join(table, "Ada")
    table.tokens[0] = joining.value.post_data_json["token"]

    def play():
        table.join("Ben", entropy="Grüß Gott")
        table.play_until(lambda view: view["round"] == 2)
        ok(table.post("/end", who="host"))

    come_back_after(ada, table, play)
    expect(verdict(ada)).to_have_text(SOUND)
    checked, unchecked = findings(ada)
    assert "nobody could pick" not in checked
    assert "you were dealt match in 2 rounds" in checked
    assert "1 random text really came from other players" in unchecked
    assert "The other hands of round 2, which was cut short" in unchecked


def test_each_way_of_cheating_is_found_and_named(api, visit):
    ada = visit()
    table = seat_at(api, ada, seed=None, options={"rounds": 2})
    come_back_after(ada, table, table.play_until)
    expect(verdict(ada)).to_have_text(SOUND)
    assert re.search(r"The cards of \d+ duel hands? match", findings(ada)[0])

    other = bytes(32)
    other_secret = {"secret": other.hex(), "commitment": hashlib.sha256(other).hexdigest()}

    def swap_cards(record):
        hands = record["rounds"][1]["hands"]
        hands[1][3], hands[2][3] = hands[2][3], hands[1][3]

    def swap_duel_cards(record):
        hand = record["rounds"][0]["duel"]["hands"][0]
        hand["king_card"], hand["peasant_card"] = hand["peasant_card"], hand["king_card"]

    cheats = [
        (FAIRNESS, lambda reply: reply.update(other_secret), "another seal for its secret"),
        (FAIRNESS, lambda reply: reply.update(secret=other.hex()), "does not fit its seal"),
        (FAIRNESS, lambda reply: reply.update(secret=None), "does not fit its seal"),
        (FAIRNESS, lambda reply: reply.update(entropy=["not Ada's"]), "random text is not what this browser"),
        (FAIRNESS, lambda reply: reply["entropy"].append("one more"), "The hands of round 1 do not follow"),
        (RECORD, swap_cards, "The hands of round 2 do not follow"),
        (RECORD, lambda reply: reply["rounds"][1]["hands"][0].pop(), "The hands of round 2 do not follow"),
        (RECORD, swap_duel_cards, "the duel after round 1"),
        (RECORD, lambda reply: reply["rounds"].pop(), "from round 2 on"),
        (RECORD, lambda reply: reply["rounds"].pop(0), "from round 1 on"),
    ]
    for address, change, finding in cheats:
        reply = ok(table.get("/fairness" if address is FAIRNESS else "/record"))
        change(reply)
        ada.page.route(address, lambda route, _, reply=reply: route.fulfill(json=reply))
        reopen(ada)
        expect(verdict(ada)).to_have_text(re.compile(f"^The deals do not check out.*{finding}"))
        ada.page.unroute(address)

    # The record is sound, but Ada was shown another game.
    events = table.events(0)
    [event for event in events if event["type"] == "dealt"][1]["cards"] = ["AS"]
    stream = f"data: {json.dumps({'view': table.view(0), 'events': events})}\n\n"
    ada.page.route(STREAM, lambda route: route.fulfill(body=stream, content_type="text/event-stream"), times=1)
    reopen(ada)
    expect(verdict(ada)).to_contain_text("The hand that you were dealt in round 2 does not follow")


def test_deals_check_out_where_people_come_and_go_and_the_decks_change(api, visit):
    table = api.create(seats=5, options={"drop_in": True, "rounds": 3, "twos_high": True, "king_chooses": True})
    table.join(NAMES[5])
    table.play_until(lambda view: view["round"] == 2)
    table.play_until(in_phase("duel_offer"))
    ok(table.delete("/seats/2", 2))
    table.play_until()
    hands = [[len(hand) for hand in round["hands"]] for round in ok(table.get("/record"))["rounds"]]
    assert ([sum(sizes) for sizes in hands], hands[2][2]) == ([52, 104, 52], 0)

    latecomer = visit().open(f"#game={table.id}")
    expect(verdict(latecomer)).to_have_text(UNWITNESSED)
    checked, unchecked = findings(latecomer)
    assert "All hands of 3 rounds" in checked
    assert "This browser was not there to see" in unchecked


def test_a_record_of_several_pages_is_checked_after_it_could_not_be_read(api, visit):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 2})
    rounds = table.play_until()["round"]
    watcher = visit()
    watcher.expect_failed_requests("500")
    watcher.page.route(RECORD, lambda route: route.continue_(url=f"{route.request.url}&limit=1"))
    watcher.page.route(RECORD, lambda route: route.fulfill(status=500, json=INTERNAL_ERROR), times=1)
    watcher.open(f"#game={table.id}")
    expect(verdict(watcher)).to_contain_text("The deals are unchecked, since the record could not be read.")

    watcher.button("Check again").click()
    expect(verdict(watcher)).to_have_text(UNWITNESSED)
    assert f"All hands of {rounds} rounds" in findings(watcher)[0]


def test_deals_that_were_set_are_not_called_fair(api, visit):
    watcher = visit()
    for fields in ({"seed": "fixed"}, {"deals": [[["2C"]]]}):
        table = api.create(**fields)
        ok(table.post("/end", who="host"))
        come_back_after(watcher, table, lambda: None)
        expect(verdict(watcher)).to_contain_text("set its deals, by a seed or by hand")
    assert [request.url for request in watcher.requests if "noble-hashes" in request.url] == []
