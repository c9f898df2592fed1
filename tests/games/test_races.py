"""Requests that reach two real replicas at the same moment."""

import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from stammtisch.table import seating
from tests.support.client import KARNOEFFEL, Api, ok, refused, types


@pytest.fixture
def race(replicas):
    def run(table, count, request):
        start = threading.Barrier(count)

        def racer(number):
            mine = table.via(Api(replicas[number % 2].url))
            mine.api.get("/healthz")
            start.wait(30)
            return request(mine, number)

        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(racer, range(count)))

    return run


def test_of_several_moves_at_one_version_one_applies(one, race):
    table = one.create(KARNOEFFEL)
    for _ in range(8):
        view = table.view_on_turn()
        seat, moves = view["you"], view["legal_moves"]
        answers = race(table, 4, lambda mine, n, seat=seat, moves=moves: mine.move(seat, moves[n]))
        assert Counter(map(refused, answers)) == {(200, None): 1, (409, "stale_version"): 3}
        winner = next(answer.json() for answer in answers if answer.ok)
        assert table.view(seat) == winner
    assert types(table.events()).count("played") == 8


def test_one_move_sent_many_times_under_one_key_applies_once(one, race):
    table = one.create(KARNOEFFEL)
    move = table.view(0)["legal_moves"][0]
    answers = race(table, 6, lambda mine, _: mine.move(0, move, key="k"))
    assert Counter((a.status_code, a.headers.get("Idempotent-Replayed")) for a in answers) == {
        (200, None): 1,
        (200, "true"): 5,
    }
    assert types(table.events()).count("played") == 1


def test_ten_joins_for_the_last_seat_give_one_seat_and_one_deal(one, race):
    table = one.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}], public=True)
    answers = race(table, 10, lambda mine, n: mine.post("/seats", {"name": f"Racer {n}"}))
    assert Counter(map(refused, answers)) == {(201, None): 1, (409, "game_full"): 9}
    number, token = next((n, answer.json()["token"]) for n, answer in enumerate(answers) if answer.ok)
    assert ok(one.get(f"{table.path}/view", token=token))["seats"][2]["name"] == f"Racer {number}"
    assert types(table.events()) == ["game_created", "seat_taken", "game_started", "dealt"]


def test_twelve_joins_for_twelve_seats_all_get_one_of_their_own(one, race):
    table = one.create(seats=[{}] * 12, public=True)
    seated = race(table, 12, lambda mine, n: ok(mine.post("/seats", {"name": str(n)}), 201)["seat"])
    seats = table.summary()["seats"]
    assert [seats[seat]["name"] for seat in seated] == [str(n) for n in range(12)]


def test_talk_that_races_a_move_neither_stales_it_nor_is_lost(one, race):
    table = one.create(KARNOEFFEL)
    move = table.view(0)["legal_moves"][0]
    answers = race(
        table, 8, lambda mine, n: mine.post("/messages", {"text": str(n)}, n % 4) if n else mine.move(0, move)
    )
    assert [answer.status_code for answer in answers] == [200] + [201] * 7
    assert sorted(event["text"] for event in table.events() if event["text"]) == list("1234567")


def test_racing_rematches_make_one_game(one, race):
    table = one.create()
    ok(table.post("/end", who="host"))
    ids = race(table, 6, lambda mine, n: ok(mine.post("/rematch", who=n % 3), 201)["id"])
    assert set(ids) == {table.summary()["next_game_id"]}
    assert types(table.events()).count("rematch") == 1
    assert types(ok(one.get(f"/v1/games/{ids[0]}/events"))["events"]).count("dealt") == 1


def test_a_request_overtaken_between_its_read_and_its_commit_is_judged_again(api, make_api, monkeypatch):
    """The races above depend on timing. This forces the worst order."""
    table, join = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {}]), seating.join

    def overtaken(*args):
        monkeypatch.undo()
        ok(table.via(make_api()).post("/seats", {"bot": "steady"}, "host"), 201)
        return join(*args)

    monkeypatch.setattr(seating, "join", lambda *args: in_own_thread(overtaken, *args))
    assert refused(table.post("/seats", {"name": "Slow"}, "host")) == (409, "game_full")
    assert table.summary()["seats"][2]["bot"] == "steady"


def in_own_thread(function, *args):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()


@pytest.mark.parametrize(
    ("path", "body"),
    [("", {"ruleset": KARNOEFFEL, "seats": [{}] * 4}), ("/seats", {"name": "Ben"}), ("/seats/0/token", None)],
)
def test_a_request_for_tokens_sent_many_times_at_once_gives_all_the_same_ones(one, race, path, body):
    table, key = one.create(seats=[{"name": "Ada"}, {}, {}, {}], public=True), str(uuid.uuid4())
    url = table.path + path if path else "/v1/games"
    answers = race(table, 6, lambda mine, _: mine.api.post(url, body, token=table.tokens[0], key=key))
    assert all(answer.ok and answer.json() == answers[0].json() for answer in answers)
    assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1
    assert len(table.events()) == 1 + bool(path)
