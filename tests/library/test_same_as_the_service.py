"""A `Table` and the service, given one seed and the same moves, show every seat the same."""

import json
from random import Random

import msgspec
import pytest

from stammtisch import Table
from stammtisch.rules import RULESETS
from stammtisch.rules.moves import Move
from stammtisch.table.access import Caller
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, NAMES, ok

ONLY_WHEN_STORED = dict.fromkeys(("id", "created_at", "expires_at", "finished_at"))
SHORT = {KING_AND_PEASANT: {"rounds": 2}, KARNOEFFEL: {"rounds_to_win": 2}}
PRESETS = [
    pytest.param(rules.id, 4, preset.options | SHORT[rules.id], id=f"{rules.id}-{preset.id}")
    for rules in RULESETS.values()
    for preset in rules.presets
]


class Both:
    """It reads and moves past HTTP, since it does so much."""

    def __init__(self, api, service, ruleset, players, options):
        self.served = api.create(ruleset, players, options=options, seed="both")
        self.table, self._service = Table(ruleset, NAMES[:players], options, "both"), service
        self._seats, self._dice = [None, *range(players)], Random(1)

    def _caller(self, seat):
        return Caller.of(self.served.tokens[seat], "127.0.0.1")

    def look(self):
        for seat in self._seats:
            served = json.loads(msgspec.json.encode(self._service.reader.view(self.served.id, self._caller(seat))))
            view = self.table.view(seat)
            assert list(view) == list(served)
            assert view | ONLY_WHEN_STORED == served | ONLY_WHEN_STORED

    def play_until(self, reached=lambda view: False):
        while not self.table.finished and not reached(view := self.table.view(self.table.turn)):
            self.look()
            moves = view["legal_moves"]
            move = moves[0] if view["phase"].startswith("duel_") else self._dice.choice(moves[:3])
            self.table.move(view["you"], move)
            made = Move(move["type"], tuple(move["cards"]))
            self._service.referee.move(self.served.id, self._caller(view["you"]), made, move["version"])
        self.look()


@pytest.fixture
def service(make_service):
    return make_service(rate_limits=False)


@pytest.mark.parametrize(("ruleset", "players", "options"), [*PRESETS, (KING_AND_PEASANT, 6, {"rounds": 1})])
def test_through_a_whole_game(api, service, ruleset, players, options):
    both = Both(api, service, ruleset, players, options)
    both.play_until()
    assert both.table.view(0) | ONLY_WHEN_STORED == both.served.view(0) | ONLY_WHEN_STORED
    assert both.served.summary()["status"] == "finished"
    assert both.table.standings() == ok(both.served.get("/standings"))
    for seat, after in ((None, 0), (0, 0), (1, 7)):
        served = [event | {"at": "1970-01-01T00:00:00.000000Z"} for event in both.served.events(seat, after)]
        assert both.table.events(seat, after) == served


@pytest.mark.parametrize("after_round", [False, True])
@pytest.mark.parametrize("phase", ["play", "duel"])
def test_when_the_game_is_ended(api, service, phase, after_round):
    both = Both(api, service, KING_AND_PEASANT, 3, {"rounds": 0})
    both.play_until(lambda view: view["phase"] == phase)
    both.table.end(after_round)
    ok(both.served.post("/end", {"after_round": after_round}, "host"))
    both.play_until()
    assert both.table.view()["round"] == 1
