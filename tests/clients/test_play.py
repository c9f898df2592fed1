"""`stammtisch play` as a real process, on a terminal and on pipes."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from stammtisch import Table
from stammtisch.client import Problem, Stammtisch
from stammtisch.terminal.screen import harmless
from stammtisch.terminal.typed import move_in
from tests.clients.wire import Wire
from tests.support.processes import Replica, environment, free_port, wait_until

PLAY = [sys.executable, "-m", "stammtisch", "play"]
BOTS = [{"bot": "steady"}] * 3
PEOPLE = [{"name": name} for name in ("Ada", "Ben", "Cem", "Dora")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Replica(tmp_path_factory.mktemp("play"), STAMMTISCH_BASE_PATH="/cards") as replica:
        yield replica


@pytest.fixture
def client(server):
    return Stammtisch(f"{server.url}/cards")


def seats_of(client, ruleset="karnoeffel", seats=(PEOPLE[0], *BOTS), **more):
    options = {"rounds_to_win": 1} if ruleset == "karnoeffel" else {"rounds": 1}
    made = client.create(**{"ruleset": ruleset, "seats": seats, "options": options, "bot_delay_ms": 0} | more)
    return [client.game(made["id"], seat["token"]) for seat in made["seats"]]


def url_of(game):
    return f"{game.api.base_url}/v1/games/{game.id}"


def run(*arguments, typed="", status=0, cwd=None, **variables):
    done = subprocess.run(
        [*PLAY, *arguments], input=typed, capture_output=True, encoding="utf-8", cwd=cwd, env=environment(**variables)
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout + done.stderr


class Terminal:
    def __init__(self, game):
        self._ours, theirs = pty.openpty()
        # A shell has its background jobs ignore Ctrl-C, and a test run may be one.
        command = ["env", "--default-signal=INT", *PLAY, url_of(game), "--token", game.token]
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment())
        os.close(theirs)
        self.output, self._seen = b"", 0
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._ours, 65536):
                self.output += data

    def type(self, text):
        os.write(self._ours, text.encode())

    def shows(self, text):
        """Further down than what it showed last."""
        wait_until(lambda: text.encode() in self.output[self._seen :], what=(text, self))
        self._seen = self.output.index(text.encode(), self._seen) + len(text.encode())

    def __repr__(self):
        return self.output.decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


def own_moves(game):
    return [event for event in game.request("GET", "/events")["events"] if event["type"] == "played"]


@pytest.mark.parametrize(
    ("ruleset", "lang", "words"),
    [
        ("king_and_peasant", "en", ["Your hand: ", "On the table: ", "  1) ", "The game is over"]),
        ("karnoeffel", "de_DE", ["Deine Karten: ", "Trumpf: ", "Stiche: ", "Karten, Punktestand", "  1) "]),
    ],
)
def test_a_script_plays_a_whole_game_by_number_and_sees_the_standings(client, ruleset, lang, words):
    ada = seats_of(client, ruleset)[0]
    output = run(url_of(ada), "--lang", lang, typed="1\n" * 200, STAMMTISCH_TOKEN=ada.token)
    assert [word for word in words if word not in output] == []
    standings = [[f"{row['place']}.", str(row["score"]), *row["name"].split()] for row in players(ada)]
    assert [line.split() for line in output.splitlines()[-4:]] == standings
    assert ada.view()["end_reason"] == "completed" and ada.token not in output


def players(game):
    return game.request("GET", "/standings")["players"]


def test_a_person_talks_asks_is_refused_and_plays_a_typed_card(client):
    ada, ben, *_ = seats_of(client, seats=PEOPLE)
    card = ada.view()["legal_moves"][-1]["cards"][0]
    with Terminal(ada) as terminal:
        terminal.shows(f"Your hand: {' '.join(ada.view()['hand'])}")
        for typed, answer in {
            "hint": f"Hint: {ada.hint()['cards'][0]}.",
            "99": "Type a move's number",
            ben.view()["hand"][0]: "You do not hold",
            "pass": "Nobody passes in Karnöffel",
            card.lower(): "Ada plays",
            "1": "It is not your turn.",
            "say Grüß  Gott": "Ada says: “Grüß",
            "table": f"On the table: Ada {card}",
        }.items():
            terminal.type(f"{typed}\n")
            terminal.shows(answer)
        terminal.type("\x04")
        assert terminal.process.wait(10) == 0
    assert [event["cards"] for event in own_moves(ada)] == [[card]]


def test_a_token_that_was_handed_over_is_replaced(client):
    made = client.create(ruleset="karnoeffel", seats=PEOPLE)
    given = client.game(made["id"], made["host_token"]).request("POST", "/seats/1/token")["token"]
    shown = run(url_of(client.game(made["id"])), "--token", given, typed="quit\n")
    assert client.game(made["id"], re.search(r"--token (\S+)", shown)[1]).view()["you"] == 1
    with pytest.raises(Problem, match="bad_token"):
        client.game(made["id"], given).view()


def test_ctrl_c_keeps_the_seat(client):
    ada = seats_of(client)[0]
    with Terminal(ada) as terminal:
        terminal.shows("> ")
        terminal.process.send_signal(signal.SIGINT)
        terminal.shows("The seat stays yours.")
        assert terminal.process.wait(10) == 0
    assert ada.view()["legal_moves"]


def test_what_was_typed_for_a_turn_that_the_clock_took_is_not_played_in_the_next(client):
    ada, *others = seats_of(client, seats=PEOPLE, seed="s")
    with Terminal(ada) as terminal:
        terminal.shows("> ")
        terminal.type("1")
        host = client.game(ada.id, ada.token)
        host.request("PATCH", "/seats/0", body={"away": True})
        terminal.shows("With a bot standing in, Ada plays")
        host.request("PATCH", "/seats/0", body={"away": False})
        while (turn := ada.view()["turn"]) != 0:
            others[turn - 1].move(others[turn - 1].hint())
        terminal.shows("  1) ")
        version = ada.view()["version"]
        terminal.type("\nsay done\n")
        terminal.shows("Ada says")
        assert ada.view()["version"] == version


def test_a_person_is_told_that_the_clock_has_moved_and_is_asked_again(client):
    ada = seats_of(client, turn_seconds=5)[0]
    with Terminal(ada) as terminal:
        terminal.shows("Out of time, Ada plays")
        terminal.shows("  1) ")
        terminal.type("1\n")
        terminal.shows("\nAda plays")


@pytest.mark.parametrize("typed", ["", "1"])
def test_a_person_whom_the_clock_marked_away_can_come_back(client, typed):
    """With its only person away, the table stands still on a bot's turn."""
    ada = seats_of(client, turn_seconds=5, away_after=1, seed="s")[0]
    with Terminal(ada) as terminal:
        terminal.shows("You are away. Press Enter to come back.")
        terminal.type(f"{typed}\n")
        terminal.shows("Ada is back")
        terminal.shows("  1) ")


def test_a_bot_whom_the_clock_marked_away_comes_back(client, tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\nnaps = [6]\ndef play(view):\n    time.sleep(naps.pop() if naps else 0)\n"
        "    return view['legal_moves'][0]\n"
    )
    ada = seats_of(client, turn_seconds=5, away_after=1, seed="s")[0]
    command = [*PLAY, url_of(ada), "--token", ada.token, "--bot", "slow:play"]
    output = subprocess.check_output(command, cwd=tmp_path, env=environment(), text=True, timeout=30)
    assert "Ada is away" in output and ada.view()["end_reason"] == "completed"


def test_the_king_gives_any_cards(client):
    seats = seats_of(
        client, "king_and_peasant", PEOPLE[:3], options={"king_chooses": True, "duels": False, "rounds": 2}
    )
    while (move := (king := seats[seats[0].view()["turn"]]).hint())["type"] != "give":
        king.move(move)
    gift = king.view()["hand"][-len(move["cards"]) :]
    assert gift != king.view()["legal_moves"][0]["cards"]
    output = run(url_of(king), "--token", king.token, typed=", ".join(gift).lower() + "\n")
    assert "gives the Peasant" in output and "King: " in output
    assert king.view()["king_and_peasant"]["exchange"]["gave"] == gift


def test_names_and_talk_cannot_write_to_the_terminal(client, server):
    """The service refuses such text, so it is put in on the way."""
    ada, ben, *_ = seats_of(client, seats=[PEOPLE[0], {"name": "Ben" + "X" * 19}, *PEOPLE[2:]])
    ben.say("X" * 19)
    with Wire(server.port) as wire:
        carry = wire.carry

        class Forging:
            def __init__(self, sink):
                self.sendall = lambda data: sink.sendall(data.replace(b"X" * 19, rb"\u001b]0;\u009b\r\n"))
                self.shutdown = sink.shutdown

        wire.carry = lambda source, sink, passes: carry(source, Forging(sink), passes)
        with Terminal(Stammtisch(f"{wire.url}/cards").game(ada.id, ada.token)) as terminal:
            terminal.shows("says: “ ]0;   ”")
            terminal.shows("Ben ]0;   : 5 cards")
    assert not re.search("[\x1b\x9b]", re.sub(r"\x1b\[\d+m", "", repr(terminal)))
    assert harmless("a\x07\x7f\u2028\ud800b 👩‍👧") == "a    b 👩‍👧"


def test_the_pages_links_seat_a_guest_and_bring_one_back(client):
    made = client.create(ruleset="karnoeffel", seats=[{}, PEOPLE[1] | {"away": True}, {}, {}])
    link = f"{client.base_url.removeprefix('http://')}/#game={made['id']}"
    token = re.search(r"--token (\S+)", run(f"{link}&invite={made['invite']}", "--name", "Eli"))[1]
    assert client.game(made["id"], token).view()["you"] == 0
    run(f"<{link}&seat={made['seats'][1]['token']}>", typed="say Here\nquit\nsay Gone\n", STAMMTISCH_TOKEN=token)
    events = client.game(made["id"]).request("GET", "/events")["events"]
    assert [(event["seat"], event["text"]) for event in events if event["text"]] == [(1, "Here")]
    assert not client.game(made["id"]).view()["seats"][1]["away"]


def test_bad_arguments_are_explained_without_the_token(client):
    made = client.create(ruleset="karnoeffel", seats=PEOPLE)
    url, token = url_of(client.game(made["id"])), made["seats"][0]["token"]
    for arguments, status, said in [
        ((token,), 2, "not a game's URL"),
        ((url,), 2, "Give your seat's --token"),
        ((url, "--token", made["host_token"]), 2, "holds no seat"),
        ((url, "--token", token + "x"), 1, "(bad_token)"),
        ((url, "--token", token, "--bot", "nowhere:play"), 2, "no module 'nowhere'"),
        ((url, "--token", token, "--lang", "xx"), 2, "one of en, de"),
        ((f"127.0.0.1:{free_port()}/#game={made['id']}&seat={token}",), 1, "Cannot reach"),
    ]:
        error = run(*arguments, status=status)
        assert said in error and token not in error and "Traceback" not in error


def test_an_arena_bot_gets_the_arenas_view_and_plays_through_lost_replies(client, server, tmp_path):
    (tmp_path / "mybot.py").write_text(
        "import json\n"
        "def play(view):\n"
        "    print(json.dumps(view), file=open('views', 'a'))\n"
        "    move = view.pop('legal_moves')[-1]\n"
        "    return {'type': move['type'], 'cards': tuple(move['cards'])}\n"
    )
    ada = seats_of(client, seed="s")[0]
    with Wire(server.port) as wire:
        wire.lose = lambda asked: asked.key and sum(each.key == asked.key for each in wire.asked) == 1
        run(f"{wire.url}/cards/#game={ada.id}", "--token", ada.token, "--bot", "mybot:play", cwd=tmp_path)
    views = [json.loads(line) for line in (tmp_path / "views").read_text().splitlines()]
    assert [view["legal_moves"][-1]["cards"] for view in views] == [e["cards"] for e in own_moves(ada) if not e["seat"]]
    offline = Table("karnoeffel", seed="s", options={"rounds_to_win": 1}).view(0)
    of_this_table = {"id", "seats", "created_at", "expires_at", "bot_delay_ms"}
    assert {name for name in offline | views[0] if offline[name] != views[0][name]} <= of_this_table


def test_a_built_in_level_plays_through_a_sigkill(tmp_path):
    with Replica(tmp_path) as service:
        ada, ben = seats_of(Stammtisch(service.url), seats=[*PEOPLE[:2], *BOTS[:2]])[:2]
        command = [*PLAY, url_of(ada), "--token", ada.token, "--bot", "strong"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment()) as bot:
            try:
                wait_until(lambda: ben.view()["legal_moves"])
                service.kill()
                service.start()
                for update in ben.follow():
                    if moves := update["view"]["legal_moves"]:
                        ben.move(moves[0])
                output = bot.communicate(timeout=30)[0]
            finally:
                bot.kill()
    assert bot.returncode == 0 and output.count("Reconnecting") == 1 and "The game is over" in output


@pytest.mark.parametrize(
    ("body", "said"),
    [("1 / 0", "ZeroDivisionError"), ("None", "returned None"), ("{'type': 'pass'}", "(cannot_pass)")],
)
def test_a_bot_that_fails_stops_with_the_view_as_in_the_arena(client, tmp_path, body, said):
    (tmp_path / "bad.py").write_text(f"def play(view):\n    return {body}\n")
    ada = seats_of(client)[0]
    error = run(url_of(ada), "--token", ada.token, "--bot", f"{Path(tmp_path, 'bad.py')}:play", status=1)
    assert said in error and json.loads(error.splitlines()[-1]) == ada.view()


VIEW = {
    "version": 7,
    "hand": ["7H", "7S", "10D", "JOKER"],
    "legal_moves": [{"type": "give", "cards": ["7H"], "version": 7}, {"type": "fold", "cards": [], "version": 7}],
}


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["1", "1)", "\uff11", "7h", "give 7H", "ABGEBEN 7 h", "7♥\ufe0f"], ["give", "7H"]),
        (["7h 7s", "7H,7S", "7h7s", "7♥ 7♠", "7 h, 7 s"], ["give", "7H", "7S"]),
        (["td", "10d", "10 ♦"], ["give", "10D"]),
        (["joker 7h"], ["give", "JOKER", "7H"]),
        (["play qs"], ["play", "QS"]),
        (["2", "Fold"], ["fold"]),
        (["0", "3", "-1", "7h 7", "7h xx", "hello", ",", "²²", "9" * 5000], None),
    ],
)
def test_a_move_is_read_as_people_type_it(lines, move):
    for line in lines:
        read = move_in(line, VIEW, lambda kind: {"give": "abgeben"}.get(kind, kind))
        assert read == (move and {"type": move[0], "cards": move[1:], "version": 7}), line
