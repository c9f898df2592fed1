"""The bots on the API's own views, and the manual's snippets."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from stammtisch import Table
from stammtisch.bots import choose, hurry
from stammtisch.bots.json_views import view_from
from stammtisch.rules import RULESETS
from stammtisch.rules.chance import secret_from, shuffle_with
from stammtisch.rules.moves import Move
from tests.support.client import ok

MANUAL = (Path(__file__).parents[2] / "docs/bots.md").read_text()
HOUSE = {"king_chooses": True, "vice_titles": True, "revolution": True, "twos_high": True, "rounds": 2}


def snippet(language, having):
    [code] = [code for code in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL) if having in code]
    return code


@pytest.mark.parametrize(("ruleset", "options"), [("king_and_peasant", HOUSE), ("karnoeffel", {"rounds_to_win": 2})])
def test_a_view_in_json_is_read_as_the_rules_own_and_gets_the_same_move(ruleset, options):
    table, rules, shuffle = Table(ruleset, 4, options, "x"), RULESETS[ruleset], shuffle_with(secret_from("x"))
    state, _ = rules.deal(rules.set_up(4, options), shuffle)
    while (seat := table.turn) is not None:
        view = rules.view(state, seat)
        assert view_from(ruleset, table.view(seat)) == view
        move = choose("steady", ruleset, table.view(seat), Random(1))
        assert Move(move["type"], tuple(move["cards"])) == choose("steady", ruleset, view, Random(1))
        table.move(seat, move)
        state, _ = rules.move(state, seat, Move(move["type"], tuple(move["cards"])), shuffle)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_hurried_bot_takes_the_apis_view_too(ruleset):
    table = Table(ruleset, seed="x")
    view = table.view(table.turn)
    assert hurry(ruleset, view, Random(1), 0.01) in view["legal_moves"]


def test_a_view_that_will_not_do_is_refused_in_words():
    table = Table("karnoeffel", seed="x")
    for ruleset, view, said in (
        ("king_and_peasant", table.view(0), "its `ruleset` is 'karnoeffel'"),
        ("karnoeffel", table.view(0) | {"hand": 7}, r"not a whole view.*\$\.hand"),
        ("karnoeffel", {"ruleset": "karnoeffel"}, "not a whole view.*seats"),
        ("karnoeffel", table.view(1), "not on turn"),
    ):
        with pytest.raises(ValueError, match=said):
            choose("strong", ruleset, view, Random(1))


@pytest.mark.parametrize("ruleset", ["king_and_peasant", "karnoeffel"])
def test_the_manuals_snippet_makes_a_move_that_the_api_takes(make_api, ruleset):
    table = make_api().create(ruleset, [{"name": name} for name in "ABCD"])
    names = {"view": table.view_on_turn()}
    exec(snippet("python", "import choose"), names)
    assert ok(table.move(names["view"]["you"], names["move"]))["version"] == names["view"]["version"] + 1


def test_the_manuals_five_line_bot_wins_what_the_manual_says(tmp_path):
    bot = snippet("python", "def play")
    assert len(bot.splitlines()) == 5
    (tmp_path / "mybot.py").write_text(bot)
    command, *said = snippet("console", "mybot:play").splitlines()
    _, program, *words = shlex.split(command)
    line = [Path(sys.executable).with_name(program), *words]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[:2] == said[:2]
