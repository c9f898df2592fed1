"""What is said of people who come back, hand a seat over, or win after they have gone."""

from tests.support.client import KARNOEFFEL, ok, play
from tests.support.stored import arrange
from tests.words.told import events, in_both, told


def new_token(table, seat, by, **body):
    table.tokens[seat] = ok(table.post(f"/seats/{seat}/token", body, by))["token"]


def play_out_the_round(table, worker):
    round = table.summary()["round"]
    while (game := table.summary())["round"] == round and game["status"] == "playing":
        worker.catch_up()
        if (view := table.view_on_turn())["round"] == round and view["legal_moves"]:
            table.step()


def test_one_who_comes_back_is_no_newcomer(api):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}])
    ok(table.delete("/seats/1", 1))
    table.join("Ben", token=table.tokens[1])
    assert in_both(table, "seat_taken") == (
        "Ben comes back and sits down again.",
        "Ben kommt zurück und setzt sich wieder.",
    )
    table.join("Cem")
    ok(table.delete("/seats/1", 1))
    table.join("Ben", token=table.tokens[1])
    assert in_both(table, "token_replaced") == (
        "Ben comes back and takes the seat over from the bot.",
        "Ben kommt zurück und löst den Bot ab.",
    )


def test_a_hand_over_has_its_giver_and_its_stand_in(api, redis, worker):
    table = api.create(shared_host=True)
    arrange(redis, table, "KC 3C", "4C 4D", "5C 5D")
    new_token(table, 1, by=2)
    new_token(table, 1, by=1)
    new_token(table, 2, by="host")
    assert told(table, type="token_replaced") == [
        "Cem gives Ben a new key, and a bot stands in until the next deal.",
        "Ben gets a new key to the seat.",
        "The host gives Cem a new key, and a bot stands in until the next deal.",
    ]
    ok(table.move(0, play("KC")))
    worker.catch_up()
    assert told(table, type="passed")[0] == "With a bot standing in, Ben passes."


def test_a_substitute_is_named_and_heard_before_taking_over(api, worker):
    table = api.create(KARNOEFFEL, shared_host=True)
    new_token(table, 1, by="host", name="Sam")
    assert in_both(table, "token_replaced") == (
        "The host hands a seat to Sam, who takes over from Ben at the next deal.",
        "Der Gastgeber gibt einen Platz weiter: Sam löst Ben zur nächsten Runde ab.",
    )
    ok(table.patch("/seats/1", {"name": "Samira"}, 1))
    ok(table.post("/messages", {"text": "Hello"}, 1), 201)
    table.set_away(1)
    table.set_away(1, False)
    ok(table.post("/invite", None, 1))
    assert told(table)[-5:] == [
        "Sam is now called Samira.",
        "Samira says: “Hello”",
        "Samira is away from the table.",
        "Samira is back at the table.",
        "Samira replaces the invite.",
    ]
    play_out_the_round(table, worker)
    assert "Samira" not in told(table, type="round_ended")[0]
    assert in_both(table, "player_changed") == ("Samira takes over from Ben.", "Samira löst Ben ab.")


def test_before_the_deal_a_substitute_takes_over_at_once(api):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}], shared_host=True)
    new_token(table, 1, by=0)
    new_token(table, 1, by=0, name="Sam")
    assert told(table)[-2:] == ["Ada gives Ben a new key to the seat.", "Sam takes over from Ben."]


def test_drawn_seats_and_a_new_host_token_are_told(api):
    table = api.create(shuffle_seats=True)
    ok(table.post("/host-token", {}, "host"))
    assert told(table)[0].endswith("opens, and its three seats are drawn by lot at the first deal.")
    assert in_both(table, "host_token_replaced") == (
        "The host replaces the host's key.",
        "Der Gastgeber erneuert den Gastgeber-Schlüssel.",
    )


def test_a_winner_who_has_gone_is_named(api, redis):
    table = api.create(seats=4, options={"drop_in": True}, seed="home")
    king = table.play_until(lambda view: view["last_round"])["last_round"]["king"]
    name = table.summary()["seats"][king]["name"]
    ok(table.delete(f"/seats/{king}", king))
    assert ok(table.post("/end", None, "host"))["winners"] == []
    assert in_both(table, "game_ended") == (
        f"The game is ended early: {name} wins with 3 points.",
        f"Das Spiel wird vorzeitig beendet: {name} gewinnt mit 3 Punkten.",
    )


def test_a_bot_is_told_from_the_person_whose_name_it_has(api, worker):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 2}, seed="a")
    ok(table.delete("/seats/1", 1))
    table.tokens[1] = None
    play_out_the_round(table, worker)
    assert in_both(table, "player_changed") == (
        "A bot keeps the seat of Ben, and plays for itself from now on.",
        "Ein Bot behält den Platz von Ben und spielt ab jetzt für sich selbst.",
    )
    play_out_the_round(table, worker)
    assert told(table, type="round_ended")[0].startswith("Ben and Dora win round 1")
    assert told(table, type="round_ended")[1].startswith("Ben (bot) and Dora win round 2")
    assert told(table)[-1] == "The game is over: Ben (bot) and Dora win by 2 rounds to 0."
    whole = told(table)
    assert [events(table, after_id=place, limit=1)[0]["narration"] for place in range(len(whole))] == whole


def test_it_is_the_substitute_who_leaves(api):
    table = api.create(KARNOEFFEL)
    new_token(table, 1, by="host", name="Sam")
    ok(table.delete("/seats/1", 1))
    assert told(table)[-1] == "Sam leaves the table, and a bot takes over."
