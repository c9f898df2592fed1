"""The page says nothing false where players and seats part ways, or a table has choices of its own."""

from playwright.sync_api import expect

from tests.browser.visitor import endpoint, seat_at, until_turn_of
from tests.support.client import KARNOEFFEL, of_seats, ok, refused

DROP_IN = {"rounds": 0, "drop_in": True, "duels": False}


def play_out_the_round(table):
    """For the people. The service moves for its bots and stand-ins."""
    round = table.summary()["round"]
    while (game := table.summary())["round"] == round and game["status"] == "playing":
        seat = game["seats"][game["turn"]]
        if seat["bot"] or seat["handed_over"]:
            ok(table.get(f"/events?after_id={game['last_event_id']}&wait=5"))
        else:
            table.step()


def standings(table):
    return {(row["name"], bool(row["bot"])): row for row in ok(table.get("/standings"))["players"]}


def points_of(place, name):
    """In the first table of scores."""
    row = place.locator(".scores").first.locator("tr", has=place.page.get_by_text(name, exact=True))
    return row.locator("td").last


def open_seat(visitor, table, seat):
    visitor.open(f"#game={table.id}&seat={table.tokens[seat]}")
    expect(visitor.page.locator(".seat.yours")).to_be_visible()
    return visitor


def give_key(table, seat, **body):
    table.tokens[seat] = ok(table.post(f"/seats/{seat}/token", body, "host"))["token"]


def receive_key(visitor, table, seat):
    """The test goes on with the token that the page makes."""
    with visitor.page.expect_request(endpoint("token")) as replacing:
        open_seat(visitor, table, seat)
    table.tokens[seat] = replacing.value.post_data_json["token"]
    return visitor


def test_a_winner_who_has_gone_is_named_at_the_table_after_a_reload_and_at_home(api, visit):
    table = api.create(seats=4, options=DROP_IN, seed="home")
    play_out_the_round(table)
    king = table.view()["last_round"]["king"]
    result = f"{table.summary()['seats'][king]['name']} (who has left) won the game!"
    stayer = open_seat(visit(), table, (king + 1) % 4)
    ok(table.delete(f"/seats/{king}", king))
    assert ok(table.post("/end", None, "host"))["winners"] == []
    heading = stayer.region("Result").get_by_role("heading")
    expect(heading).to_have_text(result)
    for _ in range(25):  # The end is no longer among the last few events.
        ok(table.post("/messages", {"text": "Prost!"}, "host"), 201)
    stayer.page.reload()
    expect(heading).to_have_text(result)
    stayer.open().page.get_by_text("Finished games (1)").click()
    expect(stayer.region("Your tables").locator("em")).to_have_text(result)


def test_a_bot_that_keeps_a_seat_has_its_own_points_and_is_not_taken_for_the_person(api, visit):
    table = api.create(options=DROP_IN, seed="kept")
    play_out_the_round(table)
    king = table.view()["last_round"]["king"]
    name, watcher = table.summary()["seats"][king]["name"], visit().open(f"#game={table.id}")
    expect(points_of(watcher.region("Scores"), name)).to_have_text("2")
    ok(table.delete(f"/seats/{king}", king))
    play_out_the_round(table)
    table.change(paused=True)
    expect(points_of(watcher.region("Scores"), f"{name} (bot)")).to_have_text("0")
    table.change(paused=False)
    play_out_the_round(table)
    table.change(paused=True)
    own = standings(table)[name, True]["score"]
    assert own < table.summary()["seats"][king]["score"]
    watcher.page.reload()
    expect(points_of(watcher.region("Scores"), f"{name} (bot)")).to_have_text(str(own))
    watcher.button("Scores").click()
    watcher.sheet.get_by_role("button", name="Look back").click()
    player = watcher.sheet.locator(".replay-hands bdi").nth(king)
    expect(player).to_have_text(f"{name} (bot)")
    watcher.sheet.get_by_label("Round to look at").select_option(label="Round 2")
    expect(player).to_have_text(name)


def test_a_substitute_is_not_credited_with_the_round_before(api, visit):
    table = api.create(options=DROP_IN, seed="kept")
    play_out_the_round(table)
    seat = table.view()["last_round"]["king"]
    name = table.summary()["seats"][seat]["name"]
    give_key(table, seat, name="Sam")
    sam = receive_key(visit(), table, seat)
    expect(points_of(sam.region("Scores"), name)).to_have_text("2")
    play_out_the_round(table)
    expect(points_of(sam.region("Scores"), "You")).to_have_text("0")
    sam.button("Scores").click()
    summary = sam.sheet.locator(".scores").nth(1)
    total = summary.locator("tr", has_text=name).locator("td").last
    expect(total).to_have_text(str(standings(table)[name, False]["score"]))
    expect(summary).not_to_contain_text("You")
    sam.sheet.get_by_role("button", name="Look back").click()
    sam.button("Last step").wait_for()
    expect(sam.sheet.locator(".replay-hands bdi").nth(seat)).to_have_text(name)
    sam.button("Last step").click()
    expect(sam.sheet.locator(".replay")).not_to_contain_text("Sam")


def test_a_substitute_who_never_took_over_has_not_won(api, visit):
    table = api.create(options=DROP_IN, seed="kept")
    play_out_the_round(table)
    seat = table.view()["last_round"]["king"]
    result = f"{table.summary()['seats'][seat]['name']} won the game!"
    give_key(table, seat, name="Sam")
    sam = receive_key(visit(), table, seat)
    ok(table.post("/end", None, "host"))
    expect(sam.region("Result").get_by_role("heading")).to_have_text(result)
    sam.open().page.get_by_text("Finished games (1)").click()
    expect(sam.region("Your tables")).to_contain_text(result)


def test_a_given_key_is_replaced_at_once_and_plays_from_the_next_deal(api, visit):
    table, ada = api.create(KARNOEFFEL, bot_delay_ms=5000), visit()
    give_key(table, 0)
    given = table.tokens[0]
    receive_key(ada, table, 0)
    assert refused(api.get(f"{table.path}/view", token=given)) == (401, "bad_token")
    expect(ada.region("Your place")).to_contain_text("This seat was handed over to you. You play from the next deal.")
    expect(ada.page.locator(".your-turn, .slot, [data-move]")).to_have_count(0)
    table.change(paused=True)
    phone = open_seat(visit(), table, 0)  # Her own key is not replaced again.
    table.change(paused=False)
    expect(phone.open().region("Your tables").locator("em")).to_have_text("You play from the next deal.")
    table.change(bot_delay_ms=0)
    play_out_the_round(table)
    view = until_turn_of(ada, table)
    assert sorted(ada.hand()) == sorted(view["hand"]) != []


def test_a_given_key_outlives_a_lost_reply_and_a_closed_tab(api, visit):
    table, ada = api.create(), visit()
    give_key(table, 1)
    ada.expect_failed_requests("(net::ERR_|401)")
    ada.page.route(endpoint("token"), lambda route: (route.fetch(), route.abort()))
    with ada.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        ada.open(f"#game={table.id}&seat={table.tokens[1]}")
    again = ada.new_tab()
    ada.page.close()
    assert refused(table.get("/view", 1)) == (401, "bad_token")
    expect(again.open(f"#game={table.id}").page.locator(".seat.yours")).to_contain_text("Ben")


def test_the_host_is_told_that_a_new_key_shows_no_cards(api, visit):
    table = api.create()
    host = visit().open(f"#game={table.id}&host={table.tokens['host']}")
    host.button("Menu").click()
    host.button("Hand over the seat of Ben").click()
    expect(host.sheet).to_contain_text("The new key shows no cards until the next deal")


def test_one_who_leaves_takes_the_seat_back_from_the_bot(api, visit):
    ada = visit()
    table = seat_at(api, ada, KARNOEFFEL, others=3, bot_delay_ms=5000)
    ada.from_menu("Leave the table")
    expect(ada.region("Open tables")).to_be_visible()
    later = ada.new_tab().open(f"#game={table.id}&invite={table.created['invite']}")
    later.button("Take the seat back as Ada").click()
    expect(later.page.locator(".seat.yours")).to_contain_text("Ada")
    assert of_seats(table.summary(), "bot") == [None] * 4
    assert len(standings(table)) == 4


def test_one_who_sits_down_again_under_the_same_name_has_their_points(api, visit):
    ada = visit()
    table = seat_at(api, ada, others=3, options=DROP_IN)
    play_out_the_round(table)
    ada.page.reload()
    ada.from_menu("Leave the table")
    expect(ada.region("Open tables")).to_be_visible()
    play_out_the_round(table)
    before = standings(table)["Ada", False]
    assert before["left"] and before["score"] > 0
    ada.join(table, "Ada")
    expect(points_of(ada.region("Scores"), "You")).to_have_text(str(before["score"]))
    assert table.summary()["seats"][0]["player"] == before["player"]


def test_no_hint_rematch_or_seat_is_offered_that_would_be_refused(api, visit):
    ada, late = visit(), visit()
    table = seat_at(api, ada, options=DROP_IN, hints=False, rematches=False)
    until_turn_of(ada, table)
    expect(ada.button("Hint")).to_have_count(0)
    expect(late.open(f"#game={table.id}&invite={table.created['invite']}").button("Take a seat")).to_be_visible()
    ok(table.post("/end", {"after_round": True}, "host"))
    expect(late.button("Take a seat")).to_have_count(0)
    ok(table.post("/end", None, "host"))
    expect(ada.region("Result")).to_be_visible()
    expect(ada.button("Rematch")).to_have_count(0)

    host = visit().open(f"#game={table.id}&seat={table.tokens[1]}&host={table.tokens['host']}")
    host.button("Rematch").click()
    ada.button("Join the rematch").click()
    expect(ada.region("Your place")).to_contain_text("No answer yet")
    assert ada.game_id() == table.summary()["next_game_id"]


def test_a_table_that_waits_for_people_to_check_in_is_no_rematch(api, visit):
    table = api.create(seats=[{"name": "Ada", "away": True}, {"name": "Ben"}, {"name": "Cem"}])
    ada = open_seat(visit(), table, 0)
    expect(ada.page.locator(".past")).to_contain_text("opens, with three seats.")
    expect(ada.page.locator(".game")).not_to_contain_text("rematch", ignore_case=True)
    ada.button("I’m in").click()
    expect(ada.cards.first).to_be_visible()


def test_no_partner_is_promised_where_the_seats_will_be_drawn(api, visit):
    table = api.create(KARNOEFFEL, [{"name": "Ben"}, {}, {}, {}], shuffle_seats=True)
    ada = visit().open(f"#game={table.id}&invite={table.created['invite']}")
    expect(ada.page.locator(".past")).to_contain_text("drawn by lot")
    expect(ada.page.get_by_text("Partner")).to_have_count(0)
    expect(ada.take_seat("Ada").page.locator(".past")).to_contain_text("Ada sits down")
    expect(ada.page.get_by_text("Partner")).to_have_count(0)


def test_drawn_seats_and_changed_house_rules_are_followed_and_check_out(api, visit):
    people = ["Ben", "Cem", "Dora"]
    table, ada = api.create(seats=[{}] * 5, shuffle_seats=True), visit()
    with ada.page.expect_request(endpoint("seats")) as joining:
        ada.join(table, "Ada")
    table.change(options={"rounds": 1, "decks": 2, "twos_high": True})
    tokens = {"Ada": joining.value.post_data_json["token"]}
    for name in people:
        tokens[name] = table.tokens[table.join(name)]
    ok(table.post("/start", who="host"))
    names = of_seats(table.summary(), "name")
    table.tokens |= {seat: tokens[name] for seat, name in enumerate(names)}
    expect(ada.cards).to_have_count(26)
    assert ada.hand() == table.view(names.index("Ada"))["hand"]
    expect(ada.page.locator(".seat.yours")).to_contain_text("Ada")
    table.play_until()
    expect(ada.page.locator(".deal-verdict.sound")).to_be_visible()
