"""The page's advance.js, run under Node, rebuilds each view from events alone."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from stammtisch.api.app import create_app
from stammtisch.rulesets.king_and_peasant.rules.options import PRESETS
from tests.browser.served import copy_of_the_page
from tests.evening.evening import Evening, house_rules
from tests.evening.rebuild import NOT_REBUILT, empty_table
from tests.evening.watch import Watch
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, in_phase, ok, types

DAIFUGO = PRESETS[-1].options
GLIMPSE_MS = 500


@pytest.fixture
def api(service):
    """In this process and on a clock that stands still, so that nothing moves between two reads."""
    return Api.of_app(create_app(service))


@pytest.fixture
def node(tmp_path):
    if not shutil.which("node"):
        pytest.fail("Found no node. Install Node.js.", pytrace=False)
    page = copy_of_the_page(tmp_path / "page")
    command = ["node", Path(__file__).with_name("advance_views.mjs"), page]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield process


def drawn(view):
    return {name: value for name, value in view.items() if name not in NOT_REBUILT}


class Audience:
    """Seats and a spectator, who look after every move."""

    def __init__(self, node, table, members):
        self.node, self.table = node, table
        self.last_ids = dict.fromkeys(members, 0)
        self.unheld = set()

    def check(self):
        for who, last_id in self.last_ids.items():
            events = self.table.events(who, last_id)
            start = {} if last_id else {"view": empty_table(events[0], self.table.created) | {"you": who}}
            print(json.dumps({"who": who, "events": events, **start}), file=self.node.stdin, flush=True)
            answer = json.loads(self.node.stdout.readline())
            rebuilt = answer["view"]
            self.unheld |= {event["type"] for event, ms in zip(events, answer["holds"], strict=True) if ms < GLIMPSE_MS}
            assert drawn(rebuilt) == drawn(self.table.view(who))
            self.last_ids[who] = rebuilt["last_event_id"]


@pytest.mark.parametrize(
    ("ruleset", "seats", "options", "expected"),
    [
        (KING_AND_PEASANT, 3, {"rounds": 4, "duel_wins": 2}, {"exchanged", "folded", "called", "waived", "declined"}),
        (
            KING_AND_PEASANT,
            4,
            DAIFUGO | {"rounds": 4, "duels": True, "decks": 2},
            {"gave", "vices_exchanged", "ranks_reversed", "declined"},
        ),
        (KARNOEFFEL, 4, {"rounds_to_win": 2}, {"trick_won"}),
    ],
)
def test_each_view_is_rebuilt_from_its_events_alone_through_a_whole_game(api, node, ruleset, seats, options, expected):
    table = api.create(ruleset, seats, options=options, seed="film", turn_seconds=60)
    audience = Audience(node, table, [who for who in table.tokens if who != "host"])
    script = iter(["challenge", "accept", "fold", "call", "fold"])
    later = {2: iter(["waive"]), 3: iter(["challenge", "decline"])}

    def choose(view):
        if view["phase"] in ("play", "exchange"):
            return max(view["legal_moves"], key=lambda move: len(move["cards"]) == 4)
        return next(later.get(view["round"], script), "call")

    table.play_until(lambda _: audience.check(), choose)
    ok(table.post("/rematch", who=0), 201)
    audience.check()
    assert expected | {"game_ended"} <= set(types(table.events()))
    # Nothing that happens in play flashes past. What these four change stays on the screen anyway.
    assert audience.unheld == {"game_created", "game_started", "game_ended", "rematch"}


def test_views_are_rebuilt_through_seating_an_early_start_and_an_end_in_a_duel(api, node):
    table = api.create(seats=[{"name": "Ada"}] + [{}] * 5, seed="film")
    audience = Audience(node, table, [0, None])
    steps = [
        lambda: table.join("Ben"),
        lambda: ok(table.delete("/seats/1", 1)),
        lambda: [table.join(name) for name in ("Cem", "Dora")],
        lambda: ok(table.post("/start", who="host")),
        lambda: ok(table.delete("/seats/2", "host")),
        lambda: table.tokens.update({2: ok(table.post("/seats/2/token", who="host"))["token"]}),
        lambda: ok(table.post("/messages", {"text": "Back"}, 2), 201),
        lambda: table.play_until(in_phase("duel")),
        lambda: ok(table.post("/end", who="host")),
    ]
    for step in steps:
        step()
        audience.check()
    assert table.view()["king_and_peasant"]["duel"]["outcome"] == "unfinished"


def test_views_are_rebuilt_through_new_house_rules_and_a_draw_of_the_seats(api, node):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}, {}], shuffle_seats=True, seed="film")
    audience = Audience(node, table, [0, 1, 2, None])
    table.change(title="Friday", turn_seconds=60, away_after=2, options={"twos_high": True})
    audience.check()
    ok(table.post("/start", who="host"))
    audience.check()
    assert [table.view(who)["you"] for who in range(3)] != [0, 1, 2]


def test_views_are_rebuilt_through_whole_evenings(make_service, redis, clock, node, seeded_rematches):
    service = make_service(rate_limits=False, log_level="warning")

    def rebuilt(who, start, events, you):
        # One who first looks after the start knows their seat only by the number that it has had since.
        if start and "game_started" in types(events) and you is not None:
            yours = types(events).index("game_started") + 1
            start = ask(who, {"view": start}, events[:yours]) | {"you": you}
            events = events[yours:]
        elif start:
            start["you"] = you
        return drawn(ask(who, {"view": start} if start else {}, events))

    def ask(who, start, events):
        print(json.dumps({"who": who, "events": events, **start}), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())["view"]

    for seed in range(16):
        seeded_rematches.seed(seed)
        api, rules = Api.of_app(create_app(service)), house_rules(seed) if seed >= 8 else None
        Evening(seed, api, redis, clock, service.worker(), Watch(service, rebuilt), rules).run(100)
