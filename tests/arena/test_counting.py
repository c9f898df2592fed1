"""What the arena plays, and its arithmetic."""

from random import Random

import pytest

from stammtisch.arena import Contest, Standing
from stammtisch.arena.entrants import Entrant, entrant
from stammtisch.arena.playing import Outcome, play
from stammtisch.arena.standing import estimate


def outcome(contest, game, bot):
    return play(contest, game, contest.table(game), bot, entrant("steady", contest.ruleset))


@pytest.mark.parametrize(
    ("ruleset", "players", "seats"), [("king_and_peasant", 3, [{0}, {1}, {2}]), ("karnoeffel", 4, [{0, 2}, {1, 3}])]
)
def test_each_deal_is_played_from_every_seat(ruleset, players, seats):
    contest, steady = Contest(ruleset, "spy", players=players), entrant("steady", ruleset)
    for game, expected in enumerate(seats):
        seen = set()
        outcome(
            contest,
            game,
            Entrant("spy", lambda view, dice, seen=seen: seen.add(view["you"]) or steady.move(view, dice)),
        )
        assert seen == expected
        assert contest.table(game).view(0) == contest.table(0).view(0)
    assert contest.table(len(seats)).view(0)["hand"] != contest.table(0).view(0)["hand"]


@pytest.mark.parametrize(
    ("ruleset", "options"), [("king_and_peasant", {"rounds": 3}), ("karnoeffel", {"rounds_to_win": 2})]
)
def test_a_bot_among_its_like_wins_just_its_share_of_all_rounds(ruleset, options):
    contest = Contest(ruleset, "steady", options=options)
    standing = Standing(contest.sides)
    for game in range(8):
        standing.add(outcome(contest, game, entrant("steady", ruleset)))
    assert standing.rounds >= 16
    assert standing.wins.mean == standing.chance


def test_a_bot_gets_plain_data_and_changes_nothing_by_changing_it():
    contest, steady = (
        Contest("king_and_peasant", "vandal", options={"rounds": 2}),
        entrant("steady", "king_and_peasant"),
    )

    def wreck(data):
        assert type(data) in (dict, list, str, int, bool, type(None))
        if isinstance(data, dict | list):
            for part in data.values() if isinstance(data, dict) else data:
                wreck(part)
            data.clear()

    def vandal(view, dice):
        move = steady.move(view, dice)
        wreck(view)
        return move

    wrecked, usual = outcome(contest, 0, Entrant("vandal", vandal)), outcome(contest, 0, steady)
    assert (wrecked.rounds, wrecked.wins, wrecked.points) == (2, usual.wins, usual.points)


def test_a_deal_that_was_cut_short_does_not_count():
    standing = Standing(sides=2)
    for wins in (1, 0, 1):
        standing.add(Outcome(rounds=1, wins=wins))
    assert (standing.rounds, standing.wins.mean) == (2, 0.5)


def test_the_playings_of_one_deal_count_as_one_observation():
    assert estimate([(2, 2), (0, 2)] * 50) == pytest.approx((0.5, 0.0997), abs=0.0001)


def test_deals_that_all_went_alike_do_not_make_the_result_certain():
    assert estimate([(0, 4)] * 100) == pytest.approx((0, 0.03), abs=0.001)
    assert estimate([(1, 4)]) == pytest.approx((0.25, 0.95))


@pytest.mark.parametrize("deals", [10, 60])
def test_the_interval_holds_the_truth_about_19_times_in_20(deals):
    dice, held = Random(deals), 0
    for _ in range(1000):
        lucks = [dice.uniform(0, 0.8) for _ in range(deals)]
        mean, margin = estimate([(sum(dice.random() < luck for _ in range(4)), 4) for luck in lucks])
        held += abs(mean - 0.4) <= margin
    assert 930 <= held <= 998
