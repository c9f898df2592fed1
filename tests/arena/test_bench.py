"""`make arena` and `make arena-ceiling`."""

from random import Random

import pytest

from bench.bots import ceiling, opponents
from bench.bots.__main__ import main
from stammtisch import Table
from stammtisch.bots.json_views import view_from
from stammtisch.rulesets.karnoeffel.bots import guessing as karnoeffel
from stammtisch.rulesets.karnoeffel.bots.pack import NUMBER
from stammtisch.rulesets.king_and_peasant.bots import guessing as climbing
from stammtisch.rulesets.king_and_peasant.bots.tally import tally


def test_the_table_has_a_row_for_each_contest(capsys):
    main(["--only", "steady/random", "--only", "best-reply", "--rounds", "20"])
    rows = [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    assert [(row[0], row[3]) for row in rows] == [
        ("king_and_peasant", "20"),
        ("karnoeffel", "20"),
        ("duel", "20"),
        ("duel", "exact"),
    ]


@pytest.mark.parametrize("flags", [["--only", "skat"], ["--rounds", "0"], ["--processes", "0"]])
def test_bad_flags_are_refused(flags):
    with pytest.raises(SystemExit, match="2"):
        main(flags)


@pytest.mark.parametrize(
    ("ruleset", "names"),
    [("king_and_peasant", "lowest_rank hoarder hurried"), ("karnoeffel", "cheapest_trick lurker hurried")],
)
def test_the_other_opponents_play_legally(ruleset, names):
    players = [getattr(opponents, name) for name in names.split()]
    for seed in "abc":
        table = Table(ruleset, seed=seed)
        table.end(after_round=True)
        while not table.finished:
            table.move(table.turn, players[table.turn % 3](table.view(table.turn)))
        assert table.view()["last_round"]["round"] == 1


def test_with_open_cards_every_guess_is_the_truth():
    table = Table("king_and_peasant", seed="x")
    view, hands = table.view(table.turn), [table.view(seat)["hand"] for seat in range(4)]
    guesser = climbing.Guesser(view_from("king_and_peasant", view), Random(1))
    with ceiling.open_cards(table, view):
        assert guesser.guess() == list(map(tally, hands))
    assert guesser.guess() != list(map(tally, hands))

    table = Table("karnoeffel", seed="x")
    view = table.view(table.turn)
    hands = [[NUMBER[view["karnoeffel"]["trump"]][card] for card in table.view(seat)["hand"]] for seat in range(4)]
    guesser = karnoeffel.Guesser(view_from("karnoeffel", view), [])
    with ceiling.open_cards(table, view):
        assert guesser.guess(Random(1))[0] == hands
