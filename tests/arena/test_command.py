"""`stammtisch arena`, run as a bot's author runs it."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from stammtisch import Table
from stammtisch.arena import BadContest, Contest, run, running
from stammtisch.cli import main
from tests.library.foreign import Index, Numpy, Text
from tests.support.processes import wait_until

COMMAND = [Path(sys.executable).with_name("stammtisch"), "arena"]
BOTS = """
import os, random, re, subprocess, sys, time

def dicey(view):
    print("thinking")
    moves = {str(move): move for move in view["legal_moves"]}
    return moves[random.choice(list(set(moves)))]

def raises(view):
    view["hand"].clear()
    return 1 / 0

def quits(view): sys.exit(0)
def dies(view): os._exit(3)
def forgets(view): pass
def cheats(view): return {"type": "play", "cards": view["karnoeffel"]["face_up"][1:2]}
def hangs(view): re.match("(a+)+b", "a" * 99)

def burrows(view):
    cards = []
    for _ in range(100_000): cards = [cards]
    return {"type": "play", "cards": cards}

def tires(view):
    time.sleep(60 * (view["you"] % 2))
    return view["legal_moves"][0]

def spawns(view):
    child = subprocess.Popen(["sleep", "60"])
    open(f"{child.pid}.pid", "w").close()
    child.wait()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)
    yield tmp_path
    signal.signal(signal.SIGTERM, handler)


def arena(line):
    return CliRunner().invoke(main, ["arena", "--processes", "1", *line.split()])


def test_a_seed_gives_the_same_result_on_any_number_of_processes():
    def result(flags):
        done = arena(
            f"king_and_peasant --bot mine:dicey --against random --preset daifugo -o rounds=2 --rounds 40 {flags}"
        )
        assert done.exit_code == 0, done.output
        assert done.stderr.startswith("0 of 40 rounds\n")
        return done.stdout.partition(", and took")[0]

    first = result("")
    assert re.match(r"mine:dicey won \d+\.\d% ± \d+\.\d% of 40 rounds against random\. Chance is 25\.0%\.\n", first)
    assert result("--processes 3") == first
    assert result("--seed 2") != first


@pytest.mark.realtime
def test_a_built_in_level_can_be_the_bot_and_stops_when_time_is_up():
    done = arena("karnoeffel --bot steady --opponent random --seconds 3 --rounds 1000000")
    rounds = re.search(r"of (\d+) rounds against random. Chance is 50.0%", done.stdout)[1]
    assert f"Time was up after 3 seconds. --rounds {rounds} gives" in done.stdout


@pytest.mark.realtime
def test_a_bot_too_slow_for_one_deal_is_told_so():
    done = arena("karnoeffel --bot mine:hangs --seconds 0.5")
    assert done.exit_code == 1
    assert "No game was finished in 0.5 seconds" in done.stderr
    done = arena("karnoeffel --bot mine:tires --seconds 4")
    assert done.exit_code == 0
    assert re.match("mine:tires won [01] of 1 round in 4 seconds", done.stdout)


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("raises", r'raised an error.\n\nTraceback.*:\n  File ".*mine.py", line \d+, in raises\n(.*\n)+ZeroDivision'),
        ("quits", r"raised an error(.*\n)+SystemExit"),
        ("dies", "ended its process, with status 3"),
        ("forgets", "returned None, which is no legal move. A move is a dict"),
        ("cheats", r"returned .*, which is no legal move. You do not hold .*\(card_not_held\)"),
        ("hangs --move-seconds 0.3", "made no move within 0.3 seconds"),
    ],
)
def test_a_foul_is_reported_with_the_view_that_did_it(bot, said):
    done = arena(f"karnoeffel --bot mine:{bot}")
    assert (done.exit_code, done.stdout) == (1, "")
    assert re.search(f"mine:{bot.split()[0]} {said}", done.stderr)
    assert "seat 0 of the table with the seed '1/0'" in done.stderr
    view = Table("karnoeffel", options={"rounds_to_win": 1}, seed="1/0").view(0)
    assert json.loads(done.stderr.splitlines()[-1]) == view
    assert not [child for child in psutil.Process().children() if "stammtisch.arena.player" in child.cmdline()]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("skat --bot steady", "'skat' is not one of"),
        ("karnoeffel --bot mine", "Give module:function, or one of random, steady, strong"),
        ("karnoeffel --bot yours:play", "There is no module 'yours' in"),
        ("karnoeffel --bot ./mine.py:play", "mine.py has no function 'play'"),
        ("karnoeffel --bot steady --against broken:play", "No module named 'nowhere'"),
        ("karnoeffel --bot random:play", "random.py has the name of a module that is already in use"),
        ("karnoeffel --bot steady --players 5", "takes 4, not 5"),
        ("karnoeffel --bot steady --preset daifugo", "and no 'daifugo'"),
        ("karnoeffel --bot steady -o decks=2", "options.decks: Not an option"),
        ("karnoeffel --bot steady -o devil_first_lead=perhaps", "not a valid boolean"),
        ("karnoeffel --bot steady -o devil_first_lead", "Write NAME=VALUE"),
        ("karnoeffel --bot steady -o rounds_to_win=0", "Must be 1 or more"),
        ("king_and_peasant --bot steady -o Twos-High=yes,exchange=9", "from 0 to 3, not 9"),
        ('king_and_peasant --bot steady --options {"count":[]}', "one of at_least, same"),
        ("king_and_peasant --bot steady --options {count", "Expecting property name"),
    ],
)
def test_a_contest_that_cannot_be_held_gets_a_clear_error(folder, line, said):
    (folder / "broken.py").write_text("import nowhere")
    (folder / "random.py").write_text("def play(view): pass")
    done = arena(line)
    assert done.exit_code == 2
    assert said in done.stderr


def test_a_module_that_hangs_as_it_is_imported_stops_the_arena(folder, monkeypatch):
    (folder / "stuck.py").write_text("import threading; threading.Event().wait()")
    monkeypatch.setattr(running, "IMPORT_SECONDS", 0.5)
    done = arena("karnoeffel --bot stuck:play --rounds 2 --move-seconds 0.1")
    assert done.exit_code == 2
    assert "not imported within 0.5 seconds" in done.stderr


@pytest.mark.parametrize(("rounds", "processes"), [(0, 1), (1, 0)])
def test_a_run_in_python_needs_a_round_and_a_process(rounds, processes):
    with pytest.raises(BadContest, match="1 or more"):
        run(Contest("karnoeffel", "steady"), rounds, processes)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_arena_leaves_no_process_behind(folder, stop):
    line = [*COMMAND, "karnoeffel", "--bot", "mine:spawns", "--processes", "2", "--move-seconds", "60"]
    with subprocess.Popen(
        line, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        wait_until(lambda: len(list(folder.glob("*.pid"))) == 2, 30)
        started = psutil.Process(process.pid).children(recursive=True)
        assert len(started) == 4
        process.send_signal(stop)
        # Each of them holds this pipe open for as long as it lives.
        assert "Traceback" not in process.communicate(timeout=20)[1]
    assert process.returncode


def test_a_contest_in_numpys_values_has_the_same_result():
    options = {"rounds": Index(2), "duels": Numpy(False), Text("leader"): Text("king"), "decks": None}
    foreign = Contest(Text("king_and_peasant"), Text("steady"), Text("random"), Index(3), options, Text("7"))
    plain = Contest("king_and_peasant", "steady", "random", 3, {"rounds": 2, "duels": False, "leader": "king"}, "7")
    assert run(foreign, Index(12), Index(1), Numpy(60.0), Numpy(30.0)).points == run(plain, 12).points


@pytest.mark.parametrize(
    "given", [{"seed": 7}, {"seed": Index(7)}, {"players": list("ABCD")}, {"options": [1]}, {"bot": print}]
)
def test_a_contest_with_a_value_of_the_wrong_type_names_it(given):
    with pytest.raises(BadContest, match=f"^{next(iter(given))}: Must be of type"):
        run(Contest(**{"ruleset": "karnoeffel", "bot": "steady"} | given), 1)


@pytest.mark.parametrize("depth", [900, 100_000])
def test_an_option_that_is_nested_deeply_is_refused_in_a_line(depth):
    done = arena(f'karnoeffel --bot steady -o {{"rounds_to_win":{"[" * depth}{"]" * depth}}}')
    assert done.exit_code == 2
    assert "rounds_to_win" in done.stderr and len(done.stderr) < 400


def test_a_move_that_is_nested_deeply_is_a_foul():
    done = arena("karnoeffel --bot mine:burrows")
    assert "which is no legal move. cards: " in done.stderr
