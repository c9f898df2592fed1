"""One worker's order of work when bots search. `make bench` has the times."""

from random import Random

import pytest

from stammtisch import bots
from stammtisch.bots import trials
from stammtisch.games import bot_moves
from stammtisch.games.due.searches import UNHURRIED
from stammtisch.rules import RULESETS
from stammtisch.rules.chance import shuffle_with
from tests.support.client import KARNOEFFEL, ok

ADA, STEADY, STRONG = {"name": "Ada"}, {"bot": "steady"}, {"bot": "strong"}


@pytest.fixture
def thoughts(monkeypatch):
    """The game and effort of each automatic move, in order. Nobody really searches."""
    made = []

    def move(game, seat, effort=1):
        made.append((game.id, effort))
        return game.rules.legal_moves(game.state, seat)[0]

    monkeypatch.setattr(bot_moves, "automatic_move", move)
    return made


def searching_tables(api, count, seats=(STRONG, ADA, ADA, ADA), **fields):
    return [api.create(KARNOEFFEL, list(seats), **fields).id for _ in range(count)]


def test_clocks_and_cheap_turns_come_before_older_searches(api, worker, clock, thoughts):
    timed = api.create(KARNOEFFEL, turn_seconds=5)
    searches = searching_tables(api, 10)
    clock.advance(5)
    cheap = api.create(KARNOEFFEL, [STEADY, STEADY, ADA, ADA])
    worker.catch_up()
    served = [game_id for game_id, _ in thoughts]
    assert (sorted(served[:3]), sorted(served[3:])) == (sorted([timed.id, cheap.id, cheap.id]), sorted(searches))


def test_cheap_bots_alone_neither_wait_for_searches_nor_hold_them_up(api, worker, thoughts):
    searches = searching_tables(api, 3)
    api.create(KARNOEFFEL, [STEADY] * 4)
    worker.catch_up()
    assert [game_id in searches for game_id, _ in thoughts[:7]] == [False, True] * 3 + [False]


def test_a_person_does_not_wait_for_the_searches_of_bots_alone(api, worker, clock, thoughts):
    searching_tables(api, 20, [STRONG] * 4, options={"rounds_to_win": 1})
    clock.advance(1)
    (attended,) = searching_tables(api, 1)
    worker.catch_up()
    assert thoughts[0] == (attended, 1)


def test_the_more_searches_wait_the_less_each_thinks(api, worker, thoughts):
    searching_tables(api, 3 * UNHURRIED)
    worker.catch_up()
    efforts = [effort for _, effort in thoughts]
    assert (efforts[0], efforts[-UNHURRIED:]) == (1 / 3, [1] * UNHURRIED)
    assert efforts == sorted(efforts)


def test_a_seeded_game_is_never_hurried(api, worker, thoughts):
    searching_tables(api, 3 * UNHURRIED, seed="again")
    worker.catch_up()
    assert [effort for _, effort in thoughts] == [1] * 3 * UNHURRIED


def test_hurried_bots_really_move(api, worker, caplog):
    ids = searching_tables(api, 2 * UNHURRIED)
    worker.catch_up()
    assert {ok(api.get(f"/v1/games/{game_id}"))["turn"] for game_id in ids} == {1}
    assert not caplog.records


@pytest.mark.parametrize("ruleset", [name for name in RULESETS if bots.searches("strong", name)])
def test_effort_is_the_share_of_a_searchs_work(ruleset, monkeypatch):
    rules, shuffle, granted = RULESETS[ruleset], shuffle_with(b"effort"), []
    state = rules.deal(rules.set_up(4, {}), shuffle)[0]
    while len((view := rules.view(state, state.turn)).legal_moves) == 1:
        state = rules.move(state, state.turn, view.legal_moves[0], shuffle)[0]

    def best(choices, trial, work):
        granted.append(work)
        return trials.best_by_trial(choices, trial, work)

    monkeypatch.setattr(f"stammtisch.rulesets.{ruleset}.bots.strong.best_by_trial", best)
    assert bots.hurry(ruleset, view, Random(1), 1) == bots.choose("strong", ruleset, view, Random(1))
    assert bots.hurry(ruleset, view, Random(1), 0.25) in view.legal_moves
    assert bots.hurry(ruleset, view, Random(1), 0) in view.legal_moves
    assert granted == [granted[0], granted[0], granted[0] / 4, granted[0] / 100]


def test_a_worker_that_stops_hands_its_waiting_searches_back(api, service, monkeypatch):
    ids, leaving, served = searching_tables(api, 5), service.worker(), []

    def move(game, seat, effort=1):
        leaving.stop()
        served.append(game.id)
        return game.rules.legal_moves(game.state, seat)[0]

    monkeypatch.setattr(bot_moves, "automatic_move", move)
    leaving.run()
    assert len(served) == 1
    service.worker().catch_up()  # The clock stands, so no lease has run out.
    assert sorted(served) == sorted(ids)
