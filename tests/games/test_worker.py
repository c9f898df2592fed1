import pytest

from stammtisch import bots
from stammtisch.games import bot_moves
from stammtisch.games.worker import LEASE_MS
from stammtisch.rules.moves import Move
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, ok, types
from tests.support.processes import Replica, WorkerProcess, wait_until
from tests.support.stored import editing, unchanged

BOT, ADA = {"bot": "steady"}, {"name": "Ada"}


def mixed(players):
    return [{"bot": ("steady", "random")[seat % 2]} for seat in range(players)]


@pytest.mark.parametrize(("ruleset", "players"), [(KARNOEFFEL, 4), *((KING_AND_PEASANT, n) for n in range(3, 13))])
def test_bots_alone_play_a_whole_game_at_every_table_size(api, worker, caplog, ruleset, players):
    table = api.create(ruleset, mixed(players), options={"rounds": 2} if ruleset == KING_AND_PEASANT else {})
    worker.catch_up()
    assert table.summary()["end_reason"] == "completed"
    assert not caplog.records


def test_real_workers_play_whole_games_of_bots_at_every_table_size(one):
    tables = [one.create(seats=mixed(players), options={"rounds": 1}) for players in range(3, 13)]
    tables.append(one.create(KARNOEFFEL, [{"bot": "strong"}, *mixed(3)], options={"rounds_to_win": 1}))
    for table in tables:
        wait_until(lambda table=table: ok(table.get("/view?wait=10&after_version=99999"))["end_reason"], 150)
    assert {table.summary()["end_reason"] for table in tables} == {"completed"}


def test_a_seeded_game_of_bots_repeats(api, worker):
    tables = [api.create(KARNOEFFEL, mixed(4), seed="again") for _ in range(2)]
    worker.catch_up()
    first, second = (ok(table.get("/record"))["rounds"] for table in tables)
    assert first == second != []


def test_a_bot_takes_its_delay_over_each_move(api, worker, clock):
    table, turns_seen = api.create(KARNOEFFEL, [BOT, BOT, BOT, ADA], bot_delay_ms=800), []
    for seconds in (0.799, 0.001, 0.799, 0.001):
        clock.advance(seconds)
        worker.catch_up()
        turns_seen.append(table.summary()["turn"])
    assert turns_seen == [0, 1, 1, 2]


def test_a_bot_is_handed_its_own_seats_view_and_nothing_else(api, worker, monkeypatch):
    table, handed = api.create(KARNOEFFEL, [ADA, ADA, ADA, ADA]), []
    hand = table.view(0)["hand"]
    ok(table.delete("/seats/0", 0))
    monkeypatch.setattr(bots, "choose", lambda _, __, view, *rest: handed.append(view) or view.legal_moves[0])
    worker.catch_up()
    assert [(type(view).__name__, view.you, list(view.hand)) for view in handed] == [("View", 0, hand)]


def test_tables_with_a_person_come_before_older_tables_of_bots_alone(api, worker, clock, monkeypatch):
    for _ in range(3):
        api.create(KARNOEFFEL, [BOT] * 4, options={"rounds_to_win": 1})
    clock.advance(60)
    attended, served, move = api.create(KARNOEFFEL, [BOT, BOT, BOT, ADA]), [], bot_moves.automatic_move
    monkeypatch.setattr(bot_moves, "automatic_move", lambda game, seat: served.append(game.id) or move(game, seat))
    worker.catch_up()
    assert [game_id == attended.id for game_id in served] == [True] * 3 + [False] * 60


@pytest.mark.parametrize("bot", [lambda *_: 1 / 0, lambda *_: Move("play", ("AS",)), lambda *_: None])
def test_a_bot_that_raises_or_cheats_falls_back_to_a_legal_move_and_is_logged(api, worker, monkeypatch, caplog, bot):
    table = api.create(KARNOEFFEL, [BOT, ADA, ADA, ADA])
    monkeypatch.setattr(bots, "choose", bot)
    worker.catch_up()
    assert table.summary()["turn"] == 1
    (record,) = caplog.records
    assert (record.levelname, record.facts["game"], record.facts["seat"]) == ("ERROR", table.id, 0)


def test_one_broken_game_does_not_stop_the_others(api, worker, redis, clock, caplog):
    broken = api.create(KARNOEFFEL, [BOT] * 4)
    clock.advance(1)
    sound = api.create(KARNOEFFEL, [BOT] * 4)
    with editing(redis, broken) as game:
        game["state"]["hands"] = "lost"
    worker.catch_up()
    assert sound.summary()["end_reason"] == "completed"
    assert [record.facts["game"] for record in caplog.records] == [broken.id]


def test_a_worker_that_dies_after_its_claim_delays_the_game_by_one_lease(api, service, redis, clock, monkeypatch):
    table = api.create(KARNOEFFEL, [BOT, ADA, ADA, ADA])

    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(bot_moves, "automatic_move", die)
        service.worker().catch_up()
    with unchanged(redis, table):
        service.worker().catch_up()
    assert LEASE_MS <= 5000
    clock.advance(LEASE_MS / 1000)
    service.worker().catch_up()
    assert table.summary()["turn"] == 1


def test_a_worker_that_outlasts_its_lease_does_not_move_a_second_time(api, service, clock, monkeypatch):
    table, move = api.create(KARNOEFFEL, [BOT, ADA, ADA, ADA]), bot_moves.automatic_move

    def stall(game, seat):
        monkeypatch.undo()
        clock.advance(LEASE_MS / 1000)
        service.worker().catch_up()
        assert table.summary()["turn"] == 1
        return move(game, seat)

    monkeypatch.setattr(bot_moves, "automatic_move", stall)
    service.worker().catch_up()
    assert types(table.events()).count("played") == 1


@pytest.mark.realtime
def test_a_clock_fires_after_the_replica_that_set_it_was_killed(make_api, redis, tmp_path):
    api = make_api(clock=None)
    with Replica(tmp_path, redis.url, "--no-worker") as replica:
        table = Api(replica.url).create(KARNOEFFEL, turn_seconds=1).via(api)
    assert replica.process.returncode == -9
    assert table.summary()["version"] == 1
    with WorkerProcess(tmp_path, redis.url):
        event = ok(table.get("/events?after_id=3&wait=60"))["events"][0]
    assert (event["type"], event["seat"], event["timed_out"]) == ("played", 0, True)
