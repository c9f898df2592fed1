"""Who played, who came back and who won follow from the log. A service that says otherwise is found out."""

import re

import pytest
from msgspec.structs import replace

from stammtisch.table import players, seating
from stammtisch.table.game import Game
from stammtisch.verify import verify
from stammtisch.verify.faults import CannotVerify
from tests.fairness.sources import Copied, InProcess, copy_of, difference
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, ok
from tests.support.stored import editing

SHOWED = "showed seat {}'s hand at once. Only an app, an admin or an earlier release makes such a token."
BY_SEATS = "The winners are the seats with the best score, as in an earlier release."


def play_a_round(table, worker):
    """With its bots and stand-ins."""
    round = table.summary()["round"]
    while (game := table.summary())["status"] == "playing" and game["round"] == round:
        seat = game["seats"][game["turn"]]
        worker.catch_up() if seat["bot"] or seat["handed_over"] else table.step()


@pytest.fixture
def evening(api, redis, worker):
    """Ben leaves and takes his seat back, Fay is Cem's substitute, and Dora goes home and comes back later."""

    def play():
        table = api.create(seats=4, options={"drop_in": True, "rounds": 3, "duels": False}, seed="evening")
        ok(table.delete("/seats/1", 1))
        table.join("Ben", token=table.tokens[1])
        table.tokens[2] = ok(table.post("/seats/2/token", None, 2))["token"]
        table.tokens[2] = ok(table.post("/seats/2/token", {"name": "Fay"}, 2))["token"]
        ok(table.delete("/seats/3", 3))
        play_a_round(table, worker)
        table.join("Dora", token=table.tokens[3])
        for _ in range(2):
            play_a_round(table, worker)
        return table

    return copy_of("evening", redis, play)


@pytest.fixture
def handed_over(api, redis, worker):
    def play():
        table = api.create(KARNOEFFEL, options={"rounds_to_win": 2})
        table.tokens[0] = ok(table.post("/seats/0/token", None, "host"))["token"]
        play_a_round(table, worker), play_a_round(table, worker)
        table.post("/end", who="host")
        return table

    return copy_of("handed over", redis, play)


@pytest.fixture
def gone_home(api, redis, worker):
    """The King of the only round leaves in the duel, and a bot keeps the seat and its score."""

    def play():
        table = api.create(seed="gone home")
        king = table.play_until(lambda view: view["phase"] == "duel_offer")[KING_AND_PEASANT]["king"]
        ok(table.delete(f"/seats/{king}", king)), ok(table.post("/end", who="host"))
        return table

    return copy_of("gone home", redis, play)


@pytest.fixture
def drawn(api, redis):
    def play():
        table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}, {}, {"name": "Cem"}], shuffle_seats=True)
        table.join("Dora", entropy="mine")
        ok(table.post("/start", who="host")), ok(table.post("/end", who="host"))
        return table

    return copy_of("drawn", redis, play)


def test_the_games_are_verified_as_they_are_with_nothing_more_taken_on_trust(evening, handed_over, gone_home, drawn):
    assert [len(verify(game)) for game in (evening, handed_over, gone_home)] == [4, 4, 4]
    assert verify(drawn, None, ["mine"])[3:] == [
        "The seats were drawn from the secret and the entropy.",
        "Verified: 1 deal and the scores.",
    ]


@pytest.mark.parametrize(
    ("type", "number", "lie", "named"),
    [
        ("token_replaced", 0, {"returning": False, "by": 1}, r"Round 1: event \d+ differs: .* \(forbidden\)"),
        ("token_replaced", 0, {"player": 4}, "A seat's new token differs: `data.player` should be 1, but is 4"),
        ("token_replaced", 1, {"returning": True}, "A seat's new token differs: `data.returning` should be false"),
        ("token_replaced", 1, {"handed_over": True}, "A seat's new token differs: `data.handed_over` should be false"),
        (
            "token_replaced",
            2,
            {"substitute": {"player": 0, "name": "Fay"}},
            "A seat's new token differs: `data.substitute.player` should be 4, but is 0",
        ),
        ("player_changed", 0, {"player": 2}, "A change of player differs: `data.player` should be 4, but is 2"),
        ("seat_taken", 0, {"returning": False}, "An arrival differs: `data.player` should be 5, but is 3"),
        ("seat_taken", 0, {"player": 0}, "An arrival differs: `data.player` should be 5, but is 0"),
        ("game_ended", 0, {"players": []}, "The game's end differs: `data.players` should have 2 entries, but has 0"),
    ],
)
def test_a_player_in_an_event(evening, type, number, lie, named):
    evening.event(type, number)["data"].update(lie)
    assert re.match(named, difference(evening))


@pytest.mark.parametrize("type", ["game_created", "game_started"])
def test_the_numbers_of_the_first_players(evening, type):
    evening.event(type)["seats"][1]["player"] = 0
    assert difference(evening).startswith("The seating differs: `seats[1].player` should be 1, but is 0")


@pytest.mark.parametrize("field", ["player", "name", "seat", "score", "took_over"])
def test_anything_about_a_winner(evening, field):
    evening.event("game_ended")["data"]["players"][0][field] = 99
    assert difference(evening).startswith(f"The game's end differs: `data.players[0].{field}` should be ")


@pytest.mark.parametrize(
    "field", ["player", "name", "bot", "seat", "score", "rounds", "place", "left", "timeouts", "data.sips"]
)
def test_anything_in_the_standings(evening, field):
    row = evening.replies["/standings"]["players"][1]
    (row["data"] if "." in field else row)[field.removeprefix("data.")] = 99
    assert re.match(
        rf"A player's standing differs: `players\[1\].{field}` .* is 99 in the standings", difference(evening)
    )


@pytest.mark.parametrize(
    ("doctor", "named"),
    [
        (lambda game: game.replies["/standings"]["players"].pop(), "A player's standing differs: .* have 5 entries"),
        (lambda game: game.replies["/standings"]["players"].reverse(), r"A player's standing differs: `players\[0\]"),
        (lambda game: game.round(1).update(players=game.round(2)["players"]), "Round 1: who played it differs"),
        (lambda game: game.round(2).update(players=game.round(3)["players"]), "Round 2: who played it differs"),
        (lambda game: game.round(3)["players"][2].update(name="Cem"), "Round 3: who played it differs: .*name`"),
        (lambda game: game.round(3).pop("players"), "Round 3: who played it differs"),
        (lambda game: game.replies[""]["seats"][2].update(player=2), "A seat's player differs: .* in the summary"),
        (lambda game: game.replies["/record"]["seats"][2].pop("player"), "A seat's player differs: .* in the record"),
        (lambda game: game.replies[""]["seats"][2].update(name="Cem"), "A seat's name differs"),
        (lambda game: game.event("player_changed").update(type="message"), "A change of player differs"),
        (lambda game: game.event("player_changed").update(name="Cem"), "A change of player differs: `name`"),
    ],
)
def test_anything_else_about_who_played(evening, doctor, named):
    doctor(evening)
    assert re.match(named, difference(evening))


def test_standings_that_are_withheld_give_no_verdict(evening):
    evening.replies["/standings"] = {}
    with pytest.raises(CannotVerify, match="/standings did not answer"):
        verify(evening)


def test_a_service_that_lets_a_leaver_shed_their_seat_and_referees_that_well(api, redis, monkeypatch):
    table = api.create(seats=4, options={"drop_in": True})
    ok(table.delete("/seats/1", 1))
    with monkeypatch.context() as patch:
        patch.setattr(seating, "_seat_kept_for", lambda *_: None)
        assert table.join("Ben", token=table.tokens[1]) == 4
    ok(table.post("/end", who="host"))
    assert difference(InProcess(table, redis)).endswith("there can be no `seat_taken` here (already_seated).")


def test_a_service_that_leaves_out_a_winner_who_has_gone(api, redis, monkeypatch):
    table = api.create(seed="gone home")
    king = table.play_until(lambda view: view["phase"] == "duel_offer")[KING_AND_PEASANT]["king"]
    ok(table.delete(f"/seats/{king}", king))
    with monkeypatch.context() as patch:
        patch.setattr(Game, "everyone", lambda game: [player for player in game.players if not player.left])
        assert ok(table.post("/end", who="host"))["winners"] not in ([], [king])
    assert difference(InProcess(table, redis)).startswith("The final score differs: `winners` should be [], but is ")


def test_a_move_in_person_from_a_seat_that_was_handed_over(handed_over):
    handed_over.event("played")["stand_in"] = False
    assert re.match(r"Round 1: the move of event \d+ differs .* \(handed_over\)", difference(handed_over))


def test_a_stand_in_who_plays_on_after_the_next_deal(handed_over):
    move = next(
        event for event in handed_over.replies["/events"]["events"][35:] if event["seat"] == 0 and event["cards"]
    )
    assert move["id"] > handed_over.event("dealt", 1)["id"]
    move["stand_in"] = True
    assert difference(handed_over).startswith("Round 2: the move differs")


def test_a_token_for_another_seat_that_is_not_handed_over(api, redis):
    table = api.create(shared_host=True)
    ok(table.post("/seats/1/token", None, 0)), ok(table.post("/end", who="host"))
    game = Copied.of(InProcess(table, redis))
    game.event("token_replaced")["data"]["handed_over"] = False
    assert difference(game).startswith("A seat's new token differs: `data.handed_over` should be true, but is false")
    game.replies[""]["seeded"] = True
    assert verify(game)[-2].endswith(SHOWED.format(1))
    game.replies[""]["seeded"], game.event("token_replaced")["data"]["by"] = False, None
    assert verify(game)[-2].endswith(SHOWED.format(1))


def test_seats_that_are_not_those_drawn(drawn):
    seats = drawn.event("game_started")["seats"]
    seats[0], seats[1] = seats[1] | {"seat": 0}, seats[0] | {"seat": 1}
    assert difference(drawn).startswith("The draw of the seats differs: `seats[0].name` should be ")


def test_a_service_that_draws_the_seats_without_the_entropy(api, redis, monkeypatch):
    """Twelve seats come out the same once in 479 million."""
    table, fair = api.create(seats=[*({"name": f"P{n}"} for n in range(11)), {}], shuffle_seats=True), Game.shuffle
    with monkeypatch.context() as patch:
        patch.setattr(Game, "shuffle", lambda game, *what: fair(replace(game, entropy=()), *what))
        table.join("Lu", entropy="mine")
    ok(table.post("/end", who="host"))
    assert difference(InProcess(table, redis)).startswith("The draw of the seats differs")


def test_seats_that_are_moved_at_a_table_that_draws_none(api, redis):
    table = api.create(seats=12, shuffle_seats=True)
    ok(table.post("/end", who="host"))
    game = Copied.of(InProcess(table, redis))
    game.event("game_created")["data"]["shuffle_seats"] = False
    assert difference(game).startswith("The seating differs")


def test_a_table_that_waits_for_somebody_is_no_asked_rematch(api, redis):
    table = api.create(seats=[{"name": "Ada", "away": True}, {"name": "Ben"}, {"name": "Cem"}])
    table.set_away(0, False), ok(table.post("/end", who="host"))
    game = Copied.of(InProcess(table, redis))
    assert "on trust" not in " ".join(verify(game))
    game.event("game_created")["dealer"] = 2
    assert difference(game) == "The game differs: event 1 names a first dealer, which only an asked rematch has."
    game.event("game_created").update(dealer=None, data={"asked": True, "shuffle_seats": True})
    assert difference(game) == "The game differs: event 1 should name the first dealer of an asked rematch."


def test_house_rules_are_those_of_the_last_change_before_the_deal(api, redis):
    seats = [{"name": "Ada", "away": True}, {"name": "Ben"}, {"name": "Cem"}]
    table = api.create(seats=seats, options={"drop_in": True})
    table.join("Dora"), table.change(options={"exchange": 1, "decks": 2})
    table.set_away(0, False), ok(table.post("/end", who="host"))
    game = Copied.of(InProcess(table, redis))
    assert verify(game)[-1] == "Verified: 1 deal and the scores."
    options = game.event("table_changed")["data"]["options"]
    options["decks"] = 1
    assert difference(game).startswith("The game differs: `options.decks` should be 1, but is 2")
    options.update(decks=2, exchange=3)
    assert difference(game).startswith("The game differs: `options.exchange` should be 3, but is 1")


@pytest.mark.parametrize(("first", "then", "reason"), [(None, 10, "ended_by_host"), (10, 0, "abandoned")])
def test_whether_sleepers_abandon_a_game_goes_by_the_away_after_in_force(
    api, redis, worker, clock, first, then, reason
):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 2}, turn_seconds=5, away_after=first)
    clock.advance(5), worker.catch_up()
    table.change(away_after=then)
    while (game := table.summary())["status"] == "playing" and game["round"] == 1:
        clock.advance(5), worker.catch_up()
    table.post("/end", who="host")
    assert table.summary()["end_reason"] == reason
    assert verify(InProcess(table, redis))[-1].endswith("moves and the scores.")


def test_a_game_that_poses_as_an_old_one_to_change_its_winner_is_reported(gone_home):
    [king] = gone_home.event("game_ended")["data"].pop("players")
    [seat] = gone_home.round(1)["result"]["winners"]
    assert difference(gone_home).startswith(f"The final score differs: `winners` should be [{seat}], but is []")
    gone_home.event("game_ended")["winners"] = gone_home.replies[""]["winners"] = [seat]
    assert verify(gone_home)[-2] == f'{BY_SEATS} By the standings ["{king["name"]}"] would have won.'


def test_a_game_that_poses_as_one_of_an_old_service_is_reported_or_found_out(gone_home, evening):
    for game in (gone_home, evening):
        game.event("game_created")["data"] = game.event("game_ended")["data"] = {}
        game.replies["/standings"]["players"].pop()
    gone_home.event("game_ended")["winners"] = gone_home.replies[""]["winners"] = gone_home.round(1)["result"][
        "winners"
    ]
    assert verify(gone_home)[3].endswith("as in an earlier release. So no standings were checked.")
    assert difference(evening).startswith("The game's end differs: `data` should be")


@pytest.mark.parametrize("is_new", [False, True])
def test_a_newcomer_after_the_last_round_was_called_is_reported_or_found_out(api, redis, is_new):
    table = api.create(options={"drop_in": True})
    table.change(title="Ours" if is_new else "")
    ok(table.post("/end", {"after_round": True}, "host"))
    with editing(redis, table) as stored:
        stored["ending"] = False
    table.join("Dora"), ok(table.post("/end", who="host"))
    if is_new:
        assert difference(InProcess(table, redis)).endswith("there can be no `seat_taken` here (game_full).")
    else:
        assert "seats a newcomer after the last round was called" in verify(InProcess(table, redis))[-2]


def test_the_limit_on_players_spares_quick_plays_bots_and_is_never_called_a_lie(api, redis, monkeypatch):
    by_bots, by_people = (api.create(seats=[{"name": "Ada"}, {}, {}]) for _ in range(2))
    ok(by_bots.post("/seats", {"bot": "steady"}, "host"), 201), by_people.join("Ben")
    ok(by_bots.post("/end", who="host")), ok(by_people.post("/end", who="host"))
    monkeypatch.setattr(players, "MOST_PLAYERS", 1)
    assert verify(InProcess(by_bots, redis))[-1] == "Verified: no card was dealt."
    with pytest.raises(CannotVerify, match="more players than this version can seat"):
        verify(InProcess(by_people, redis))
