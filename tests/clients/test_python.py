"""The Python client, against real gunicorn and Redis under a base path."""

import json
import pickle
import re
import secrets
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from stammtisch.client import Problem, Stammtisch, following
from tests.clients.wire import Wire, reply
from tests.support.processes import RedisServer, Replica, free_port, wait_until

ROOT = Path(__file__).parents[2]
SETTINGS = {"STAMMTISCH_BASE_PATH": "/cards", "STAMMTISCH_HEARTBEAT_SECONDS": 1, "STAMMTISCH_MESSAGES_PER_MINUTE": 1000}
BOTS = [{"bot": "steady"}] * 3


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    with RedisServer(folder) as store, Replica(folder, store.url, **SETTINGS) as replica:
        replica.store = store.client
        yield replica


@pytest.fixture
def wire(server):
    with Wire(server.port) as wire:
        yield wire
        wire.flowing.set()


@pytest.fixture
def client(wire):
    with Stammtisch(f"{wire.url}/cards/") as client:
        yield client


@pytest.fixture
def direct(server):
    return Stammtisch(f"{server.url}/cards")


def new_key():
    return f"player_{secrets.token_hex(16)}"


def against_bots(client, ruleset="king_and_peasant", rounds=2):
    options = {"rounds" if ruleset == "king_and_peasant" else "rounds_to_win": rounds}
    made = client.create(ruleset=ruleset, options=options, seats=[{"name": "Ada"}, *BOTS], bot_delay_ms=0, seed="s")
    return client.game(made["id"], made["seats"][0]["token"])


def four_people(client, token=None):
    """The handles, from the seat on turn onward. Seat 0 leads, and has `token`."""
    seats = [{"name": "Ada", "token": token}, {"name": "Ben"}, {"name": "Cem"}, {"name": "Dora"}]
    made = client.create(ruleset="karnoeffel", seats=seats, seed="s")
    assert made["turn"] == 0
    return [client.game(made["id"], seat["token"]) for seat in made["seats"]]


def play(game, each=lambda: None):
    """The loop of the manual. Every event must come once and in order, and every move of ours be in the log."""
    events, made = [], 0
    for update in game.follow(after=0):
        events += update["events"]
        if moves := update["view"]["legal_moves"]:
            each()
            game.move(moves[0])
            made += 1
    assert update["view"]["end_reason"] == "completed"
    assert [event["id"] for event in events] == list(range(1, update["view"]["last_event_id"] + 1))
    rounds = game.request("GET", "/record")["rounds"]
    moves = [move for round in rounds for move in round["moves"] + (round["duel"] or {"moves": []})["moves"]]
    assert made == sum(move["seat"] == 0 for move in moves) > 0
    return events


def problem_of(call, *args, **keywords):
    with pytest.raises(Problem) as raised:
        call(*args, **keywords)
    return raised.value


def types_in(update):
    return [event["type"] for event in update["events"]]


@pytest.mark.parametrize("ruleset", ["king_and_peasant", "karnoeffel"])
def test_the_loop_plays_a_whole_game_with_talk_before_every_move(client, direct, ruleset):
    game = against_bots(client, ruleset)
    neighbour = direct.game(game.id, game.token)
    events = play(game, lambda: [neighbour.say("Prost!"), time.sleep(0.02)])
    assert sum(event["type"] == "message" for event in events) > 5


def test_a_lost_reply_is_asked_for_again_under_its_key_and_a_cut_stream_resumes(client, wire):
    wire.lose = lambda asked: asked.key and sum(each.key == asked.key for each in wire.asked) == 1
    play(against_bots(client, "karnoeffel", 1), wire.cut_streams)
    keys = [asked.key for asked in wire.requests("POST")]
    assert keys[::2] == keys[1::2] and len(set(keys)) == len(keys) / 2 > 3
    assert len(wire.requests("/stream")) > 2


def test_a_deletion_whose_reply_was_lost_has_succeeded(client, wire):
    made = client.create(ruleset="karnoeffel", seats=[{}] * 4)
    host = client.game(made["id"], made["host_token"])
    wire.lose = lambda asked: len(wire.requests("DELETE")) == 1
    assert host.request("DELETE") is None
    assert problem_of(host.request, "DELETE").code == "game_not_found"


def test_it_plays_through_a_sigkill_during_a_move_and_one_while_it_listens(server, tmp_path):
    url = f"redis://127.0.0.1:{server.store.connection_pool.connection_kwargs['port']}/1"
    with Replica(tmp_path, url, **SETTINGS) as replica:
        game, turns, told = against_bots(Stammtisch(f"{replica.url}/cards")), count(), []

        def kill():
            replica.kill()
            replica.start(wait=False)

        play(game, lambda: next(turns) == 3 and kill())
        with closing(game.follow(stay=True, on_connection=told.append)) as updates:
            next(updates)
            kill()
            game.say("Still here")
            assert types_in(next(updates)) == ["message"]
            replica.kill()
            threading.Timer(1, replica.start, [False]).start()
            game.api.retry_seconds = 0
            next(updates)
        assert told == [True, False, True]


def test_a_429_is_waited_out_for_as_long_as_it_says(client, wire):
    game, times = against_bots(client), []
    refusal = reply(429, '{"code": "rate_limited", "detail": "Wait."}', Retry_After=1)
    wire.forge = lambda asked: times.append(time.monotonic()) or (len(times) % 2 and refusal)
    game.say("Hello")
    next(game.follow())
    assert len(times) == 4 and times[1] - times[0] >= 1 and times[3] - times[2] >= 1
    assert len({asked.key for asked in wire.requests("/messages")}) == 1


def test_the_services_own_429_is_raised_at_once_if_its_wait_is_too_long(server, tmp_path):
    url = f"redis://127.0.0.1:{server.store.connection_pool.connection_kwargs['port']}/2"
    with Replica(tmp_path, url, STAMMTISCH_GAMES_PER_HOUR=1) as replica, Wire(replica.port) as wire:
        client = Stammtisch(wire.url, retry_seconds=1)
        against_bots(client)
        problem = problem_of(against_bots, client)
    assert (problem.code, problem.status, len(wire.asked)) == ("rate_limited", 429, 2) and problem.retry_after >= 1


def test_a_silent_stream_is_replaced_but_one_with_heartbeats_is_not(client, direct, wire):
    client.stream_timeout = 2.5
    ada, ben, *_ = four_people(client)
    updates = ada.follow()
    next(updates)
    threading.Timer(3.5, direct.game(ben.id, ben.token).say, ["Late"]).start()
    assert (types_in(next(updates)), len(wire.requests("/stream"))) == (["message"], 1)
    wire.silence_streams()
    ben.say("Unheard")
    assert next(updates)["events"][0]["text"] == "Unheard"
    assert len(wire.requests("/stream")) == 2


def test_a_silent_request_is_repeated_but_a_wait_is_given_its_time(client, wire):
    client.timeout = 0.7
    ben = four_people(client)[1]
    wire.before = lambda asked: len(wire.requests("/view")) == 1 and time.sleep(2)
    assert ben.view()["you"] == 1
    assert ben.request("GET", "/view", query={"wait": 1})["you"] == ben.request("GET", "/view?wait=1")["you"] == 1
    assert len(wire.requests("wait=1")) == 2 <= len(wire.requests("/view")) - 2


@pytest.mark.parametrize("many", [False, True])
@pytest.mark.parametrize("how", ["handle", "another handle", "request", "thread"])
def test_a_view_from_before_its_own_move_joins_the_next(client, direct, wire, how, many):
    ada, ben, *_ = four_people(client, key := new_key())
    client.token = key
    updates = client.follow(games=[ada.id]) if many else ada.follow()
    move = next(updates)["view"]["legal_moves"][0]
    direct.game(ben.id, ben.token).say("Hurry up")
    time.sleep(0.2)  # for the talk to get a message of its own
    if how == "thread":
        wire.before = lambda asked: time.sleep(0.5)
        threading.Thread(target=ada.move, args=[move]).start()
        wait_until(lambda: wire.requests("/moves"))
    elif how == "request":
        client.request("post", f"/v1/games/{ada.id}/moves", body=move)
    else:
        (ada if how == "handle" else client.game(ada.id)).move(move)
    update = next(updates)
    assert (types_in(update), update["view"]["legal_moves"]) == (["message", "played"], [])


def test_a_view_that_waited_for_a_refused_move_still_comes(client, direct, wire):
    ada, ben, *_ = four_people(client)
    updates = ada.follow()
    next(updates)
    direct.game(ben.id, ben.token).say("Hurry up")
    wire.before = lambda asked: time.sleep(0.3)
    with ThreadPoolExecutor() as pool:
        refused = pool.submit(problem_of, ada.move, {"type": "pass"})
        wait_until(lambda: wire.requests("/moves"))
        assert types_in(next(updates)) == ["message"]
    assert refused.result().code == "cannot_pass"


def test_a_move_in_one_game_holds_back_no_other(client, direct):
    (ada, *_), (other, *_) = four_people(client), four_people(client)
    updates = client.follow(games=[ada.id, other.id])
    next(updates), next(updates)
    for _ in range(3):
        ada.say("Ahead")
    ada.move(ada.hint())
    other.say("Behind")
    seen = {(update := next(updates))["game_id"]: types_in(update) for _ in range(2)}
    assert seen == {ada.id: ["message"] * 3 + ["played"], other.id: ["message"]}


def test_a_move_that_the_store_lost_is_asked_for_again(client, server, wire, monkeypatch):
    monkeypatch.setattr(following, "OVERDUE_SECONDS", 0.2)
    ada = four_people(client)[0]
    updates = ada.follow()
    before = next(updates)["view"]
    # As after a failover: the reply tells of a move that neither the store nor the stream knows.
    lost = json.dumps(before | {"last_event_id": before["last_event_id"] + 1})
    wire.forge = lambda asked: "/moves" in asked.line and reply(200, lost)
    ada.move(before["legal_moves"][0])
    assert next(updates) == {"view": before, "events": []}
    assert len(wire.requests("/stream")) == 2


def test_one_key_plays_many_games_from_a_pool_of_threads(client):
    client.token = new_key()
    ids = [client.quick_play(ruleset="karnoeffel", name="Ada", bots_after_seconds=600).id]
    client.game(ids[0]).request("DELETE", "/seats/0")
    for _ in range(3):
        made = client.create(ruleset="karnoeffel", options={"rounds_to_win": 1}, seats=[{}, *BOTS], bot_delay_ms=0)
        assert client.game(made["id"]).join(name="Ada").token == made["host_token"] == client.token
        ids.append(made["id"])
    last, made = {}, []
    with ThreadPoolExecutor(3) as pool:
        for update in client.follow(games=ids):
            last[update["game_id"]] = view = update["view"]
            if view and view["legal_moves"]:
                made.append(pool.submit(client.game(view["id"]).move, view["legal_moves"][0]))
    assert [view and view["status"] for view in map(last.get, ids)] == [None, "finished", "finished", "finished"]
    assert len([move.result() for move in made]) >= 9
    assert list(client.follow(games=[])) == []


def test_a_keys_games_come_through_every_page_and_on_its_stream(client, wire):
    client.token = new_key()
    ids = [client.create(ruleset="karnoeffel", seats=[{}] * 4)["id"] for _ in range(51)]
    assert sorted(game["id"] for game in client.games(status="waiting")) == sorted(ids)
    assert len(wire.requests("/me/games")) > 1 and client.games(status="playing") == []
    assert next(client.follow())["game_id"] in ids
    guest = client.quick_play(ruleset="karnoeffel", name="Ada")
    assert sorted(game["id"] for game in client.games(host=True)) == sorted(ids)
    assert [game["id"] for game in client.games(host=False)] == [guest.id]


def test_following_many_ends_although_an_id_came_with_its_lines_end(client):
    updates = client.follow(games=[f"{'a' * 32}\n", ""])
    assert next(updates)["game_id"] == "a" * 32
    ending = threading.Thread(target=list, args=(updates,), daemon=True)
    ending.start()
    ending.join(5)
    assert not ending.is_alive()


def test_a_guest_joins_by_invite_with_or_without_a_key(client, wire):
    made, key = client.create(ruleset="karnoeffel", seats=[{}] * 4), new_key()
    with_key = Stammtisch(client.base_url, token=key).game(made["id"])
    assert problem_of(with_key.join, name="Ben").code == "invite_required"
    assert client.game(made["id"]).join(name="Ada", invite=made["invite"]).view()["you"] == 0
    assert with_key.join(name="Ben", invite=made["invite"]).token == key
    assert client.game(made["id"], made["host_token"]).join(bot="steady").view()["seats"][2]["bot"] == "steady"
    assert not any(secret in asked.line for asked in wire.asked for secret in (key, made["invite"], "seat_"))


@pytest.mark.parametrize("many", [False, True])
def test_leaving_the_loop_closes_the_connection(client, wire, many):
    ada = four_people(client)[0]
    for _ in client.follow(games=[ada.id]) if many else ada.follow():
        assert len(wire.streams) == 1
        break
    wait_until(lambda: not wire.streams, 5)


def test_requests_share_a_connection_until_the_client_is_closed(client, wire):
    connections, serve = [], wire.serve
    wire.serve = lambda ours, theirs: [connections.append(ours), serve(ours, theirs)]
    ada = four_people(client)[0]
    ada.view(), problem_of(ada.move, {"type": "pass"}), client.request("GET", "/openapi.json"), ada.view()
    assert len(connections) == 1
    client.close()
    wait_until(lambda: connections[0].fileno() == -1, 5)


def test_a_refusal_is_a_problem_in_the_clients_language_and_is_not_repeated(client, wire):
    client.lang = "de"
    ada, ben, *_ = four_people(client)
    problem = problem_of(ben.move, ada.hint())
    assert (problem.code, problem.status, problem.params) == ("not_your_turn", 409, problem.params | {"name": "Ada"})
    assert "Ada" in problem.detail and "turn" not in problem.detail and len(wire.requests("/moves")) == 1
    assert vars(pickle.loads(pickle.dumps(problem))) == vars(problem)
    assert [error["field"] for error in problem_of(ada.say, "").errors] == ["text"]
    assert "Tisch" in next(ada.follow(after=0))["events"][0]["narration"]
    assert client.request("GET", "/v1/games", query={"online": True, "cursor": None})["next_cursor"] is None


def test_a_stream_ends_in_a_problem_when_its_token_is_withdrawn(client, direct):
    ada = four_people(client)[0]
    updates = ada.follow()
    next(updates)
    direct.game(ada.id, ada.token).request("POST", "/seats/0/token")
    assert problem_of(list, updates).code == "bad_token"


def test_no_answer_is_unreachable_and_another_servers_is_unexpected(client, wire):
    nobody = Stammtisch(f"http://127.0.0.1:{free_port()}", retry_seconds=0.3).game("0" * 32)
    for call in (nobody.view, lambda: next(nobody.follow())):
        assert (problem_of(call).code, problem_of(call).status) == ("unreachable", 0)
    client.retry_seconds = 0.3
    for status, code in ({502: "unreachable"} | dict.fromkeys((200, 404, 501), "unexpected_reply")).items():
        wire.forge = lambda asked, status=status: reply(status, "<html>")
        for call in (client.game("0" * 32).view, lambda: next(client.game("0" * 32).follow())):
            assert (problem_of(call).code, problem_of(call).status) == (code, status)


@pytest.mark.parametrize("status", [302, 307])
def test_no_secret_follows_a_redirect_to_another_origin(client, server, wire, status):
    ada = four_people(client)[0]
    with Wire(server.port) as elsewhere:
        wire.forge = lambda asked: reply(status, Location=elsewhere.url + asked.line.split()[1])
        for call in (ada.view, lambda: next(ada.follow()), lambda: client.game(ada.id).join(name="Eli", token="x")):
            assert problem_of(call).code == "redirected"
        assert elsewhere.asked == []
        assert client.game(ada.id).view()["you"] is None


def test_no_token_is_in_a_repr_or_an_error(client):
    secret = new_key()
    keyed = Stammtisch(client.base_url, token=secret)
    said = [repr(keyed), repr(keyed.game("0" * 32))]
    calls = [keyed.game("0" * 32, f"{secret}{odd}x").view for odd in ("", "\n", "€", " ")]
    calls += [keyed.game("0" * 32, "").view, lambda: keyed.request("GET", ".example/")]
    calls += [lambda url=url: Stammtisch(url) for url in (f"http://{secret}@localhost", f"{keyed.base_url}#{secret}")]
    for call in calls:
        with pytest.raises((Problem, ValueError)) as raised:
            call()
        said += traceback.format_exception(raised.value)
    assert secret not in "".join(said)


def test_the_manuals_example_plays_a_game(server):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.DOTALL)[1]
    code = code.replace("http://127.0.0.1:8000", f"{server.url}/cards")
    assert "The game is over" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_importing_it_loads_nothing_of_the_service():
    loaded = subprocess.check_output([sys.executable, "-c", "import sys, stammtisch.client; print(*sys.modules)"])
    names = loaded.decode().split()
    assert {name.partition(".")[0] for name in names}.isdisjoint({"flask", "redis", "gevent", "msgspec", "click"})
    assert {name.split(".")[1] for name in names if name.startswith("stammtisch.")} == {"client", "outgoing"}


def test_its_types_are_those_of_the_openapi_document():
    written = subprocess.check_output([sys.executable, ROOT / "tools/contract/client_types.py"], text=True)
    assert (ROOT / "service/stammtisch/client/types.py").read_text() == written, "run make openapi"


PROGRAM = """
from random import Random
from stammtisch.bots import choose
from stammtisch.client import Stammtisch

api = Stammtisch("http://127.0.0.1:8000")
made = api.create(ruleset="karnoeffel", options={"rounds_to_win": 1}, seats=[{"name": "Ada"}, {"bot": "steady"}])
game = api.game(made["id"], made["seats"][0]["token"])
for update in game.follow():
    view = update["view"]
    print(view["created_at"].upper(), view["hand"] + ["2C"], [event["type"] for event in update["events"]])
    game.move(view["legal_moves"][0]), game.move({"type": "pass"}), game.move(game.hint())
    game.move(choose("steady", view["ruleset"], view, Random()))
    view["legal_move"]  # wrong
    view["turn"] + 1  # wrong
    view["created_at"].year  # wrong
    view["seats"][0]["token"]  # wrong
    update["events"][0]["narrative"]  # wrong
    game.move({"type": "play", "card": ["2C"]})  # wrong
api.quick_play(ruleset="karnoeffel", name="Ada", seat=4)  # wrong
api.create(ruleset="karnoeffel", seats=[{"nmae": "Ada"}])  # wrong
next(api.follow())["view"]["hand"]  # wrong
"""


def test_mypy_finds_each_wrong_field_of_a_users_program_and_nothing_else(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "user.py"]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = {str(number) for number, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")}
    assert set(re.findall(r":(\d+): error", found)) == wrong, found
