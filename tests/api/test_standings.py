"""Points belong to players, not to seats."""

import pytest

from stammtisch.table import players
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, first_legal, of_seats, ok, refused
from tests.support.stored import stored_game, unchanged

BOT = {"bot": "steady"}


def standings(table, who=None):
    return ok(table.get("/standings", who))["players"]


def rows(table, *fields):
    """In order of arrival."""
    return [tuple(row[field] for field in fields) for row in sorted(standings(table), key=lambda row: row["player"])]


def play(table, worker, reached=lambda view: False, choose=first_legal):
    """With the bots."""
    while (view := table.view())["status"] == "playing" and not reached(view):
        if view["seats"][view["turn"]]["bot"]:
            worker.catch_up()
        else:
            table.step(choose)
    return view


def in_round(number):
    return lambda view: view["round"] >= number


def played_by(table):
    return [[each and each["player"] for each in round["players"]] for round in ok(table.get("/record"))["rounds"]]


def test_where_nobody_has_come_or_gone_the_standings_are_the_seats(api):
    table = api.create(seats=4, options={"rounds": 3}, seed="plain")
    end = table.play_until(choose=lambda view: view["legal_moves"][-(view["phase"] == "duel" and view["version"] % 2)])
    section, scores = end[KING_AND_PEASANT], of_seats(end, "score")
    assert sum(section["sips"]) and sum(section["shots"])
    assert sorted(standings(table), key=lambda row: row["player"]) == [
        {
            "player": number,
            "name": seat["name"],
            "bot": None,
            "ref": None,
            "seat": number,
            "score": seat["score"],
            "rounds": 3,
            "place": 1 + sum(other > seat["score"] for other in scores),
            "left": False,
            "timeouts": 0,
            "data": {"sips": section["sips"][number], "shots": section["shots"][number]},
        }
        for number, seat in enumerate(end["seats"])
    ]
    assert [row["score"] for row in standings(table)] == sorted(scores, reverse=True)
    assert end["winners"] == [seat for seat, score in enumerate(scores) if score == max(scores)]
    assert played_by(table) == [[0, 1, 2, 3]] * 3


def test_players_are_numbered_as_they_arrive_and_one_who_goes_before_a_round_leaves_no_row(api):
    table = api.create(seats=[{}, {"name": "Ada"}, {}, BOT])
    table.join("Ben", seat=2)
    ok(table.delete("/seats/2", 2))
    table.join("Cem")
    assert of_seats(table.summary(), "player") == [3, 0, None, 1]
    assert rows(table, "name", "seat", "place") == [("Ada", 1, None), ("Steady bot", 3, None), ("Cem", 0, None)]
    assert of_seats(ok(table.post("/start", who="host")), "player") == [3, 0, 1]
    assert rows(table, "seat") == [(1,), (2,), (0,)]


@pytest.mark.parametrize("drop_in", [False, True])
def test_the_leader_who_goes_home_in_the_last_round_wins(api, worker, drop_in):
    table = api.create(seats=4, options={"rounds": 6, "drop_in": drop_in, "duels": False}, seed="leads")
    table.play_until(in_round(6))
    first, second = standings(table)[:2]
    assert first["score"] > second["score"] + 3
    ok(table.delete(f"/seats/{first['seat']}", first["seat"]))
    assert standings(table)[0] == first | {"seat": None, "left": True}
    end, won = play(table, worker), standings(table)[0]
    assert (won["player"], won["rounds"], won["place"], end["winners"]) == (first["player"], 6, 1, [])
    assert sum(row["score"] for row in standings(table)) == 6 * 6
    [winner] = table.events()[-1]["data"]["players"]
    assert (winner["name"], winner["seat"], winner["score"]) == (first["name"], None, won["score"])


def test_newcomers_who_never_held_a_card_win_nothing(api, worker):
    table = api.create(options={"drop_in": True}, seed="newcomers")
    king = table.play_until(lambda view: view["last_round"])["last_round"]["king"]
    for name in ("Dora", "Eli", "Fay"):
        table.join(name)
    ok(table.post("/end", who="host"))
    assert table.summary()["winners"] == [king]
    assert [(row["place"], row["rounds"]) for row in standings(table)] == [(1, 1), (2, 1), (3, 1), *[(None, 0)] * 3]


@pytest.mark.parametrize("somebody_moves", [False, True])
def test_an_abandoned_game_has_a_winner_only_if_a_person_has_moved(api, worker, clock, somebody_moves):
    table = api.create(KARNOEFFEL, turn_seconds=10)
    if somebody_moves:
        table.step()
    while (game := table.summary())["status"] == "playing":
        clock.advance(10)
        worker.catch_up()
    assert (game["end_reason"], bool(game["winners"])) == ("abandoned", somebody_moves)
    assert sum(row["timeouts"] for row in standings(table)) == sum(event["timed_out"] for event in table.events()) > 0


def test_a_bot_that_keeps_a_seat_starts_from_nothing_while_the_seats_score_runs_on(api, worker):
    table = api.create(options={"rounds": 3, "duels": False}, seed="bot")
    table.play_until(in_round(2))
    ok(table.delete("/seats/1", 1))
    assert of_seats(table.summary(), "player") == [0, 1, 2]
    end = play(table, worker)
    points = [round["result"]["points"][1] for round in ok(table.get("/record"))["rounds"]]
    assert rows(table, "bot", "seat", "score", "rounds")[1::2] == [
        (None, None, sum(points[:2]), 2),
        ("steady", 1, points[2], 1),
    ]
    assert (end["seats"][1]["score"], end["seats"][1]["player"]) == (sum(points), 3)
    assert played_by(table) == [[0, 1, 2], [0, 1, 2], [0, 3, 2]]


def test_the_record_credits_a_round_to_who_played_it_and_not_to_who_took_the_seat_later(api, worker):
    table = api.create(seats=4, options={"rounds": 4, "drop_in": True, "duels": False}, seed="record")
    ok(table.delete("/seats/3", 3))
    play(table, worker, in_round(2))
    assert table.join("Fritz") == 3
    play(table, worker)
    fourth = [round["players"][3] for round in ok(table.get("/record"))["rounds"]]
    assert fourth == [{"player": 3, "name": "Dora"}, None, *[{"player": 4, "name": "Fritz"}] * 2]
    cursor = ok(table.get("/record?limit=2"))["next_cursor"]
    assert [round["players"][3] for round in ok(table.get(f"/record?cursor={cursor}"))["rounds"]] == fourth[2:]


def test_in_karnoeffel_all_at_the_table_have_their_teams_score(api, worker):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 5}, seed="teams")
    table.play_until(in_round(3))
    ok(table.delete("/seats/0", 0))
    left_with = play(table, worker, in_round(4))["seats"][0]["score"]
    end = play(table, worker)
    assert 0 < left_with < end["seats"][0]["score"]
    scores = of_seats(end, "score")
    assert rows(table, "score", "data") == [(score, {}) for score in (left_with, *scores[1:], scores[0])]
    assert end["winners"] == [seat for seat in range(4) if scores[seat] == 5]


def test_those_who_have_gone_are_not_in_the_state_that_a_move_reads(api, redis):
    table = api.create(options={"drop_in": True})
    table.join("Dora")
    ok(table.delete("/seats/3", 3))
    before = stored_game(redis, table)
    for number in range(20):
        ok(table.delete(f"/seats/{table.join(f'Guest {number}')}", "host"))
    after = stored_game(redis, table)
    changed = {field for field in after if after[field] != before[field]}
    assert changed == {"arrivals", "version", "last_event_id", "past_checksum"}


def test_past_its_limit_a_table_takes_no_newcomer_but_people_still_leave_and_come_back(api, redis, monkeypatch):
    monkeypatch.setattr(players, "MOST_PLAYERS", 4)
    table = api.create(options={"drop_in": True})
    ok(table.delete(f"/seats/{table.join('Dora')}", 3))
    with unchanged(redis, table):
        for answer in (
            table.post("/seats", {"name": "Eli"}, "host"),
            table.post("/seats", BOT, "host"),
            table.post("/seats/0/token", {"name": "Eli"}, "host"),
        ):
            assert refused(answer) == (409, "too_many_players")
            assert answer.json()["params"] == {"most": 4}
    table.join("Dora", token=table.tokens[3])
    assert table.summary()["seats"][3]["player"] == 3
