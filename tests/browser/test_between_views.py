"""The page's advance.js, run under Node, moves the cards and points from each view to where the next has them."""

import itertools
import json
import shutil
import subprocess
from pathlib import Path

import msgspec
import pytest

from stammtisch.api.app import create_app
from stammtisch.rulesets.king_and_peasant.rules.options import PRESETS
from stammtisch.table.access import Caller
from tests.browser.served import copy_of_the_page
from tests.evening.evening import Evening, house_rules
from tests.evening.watch import Watch
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, in_phase, ok, types

DAIFUGO = PRESETS[-1].options
GLIMPSE_MS = 500
ANIMATED = ("status", "phase", "round", "dealer", "you", "hand", "table", "played", "last_round")
OF_SEATS = ("name", "player", "card_count", "score", "sitting_out")
PILE = 7  # so many changes share an update for one who lags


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
    section = view[view["ruleset"]]
    if section.get("duel"):
        section = section | {"duel": section["duel"] | {"turn": None}}
    seats = [[seat[name] for name in OF_SEATS] for seat in view["seats"]]
    return {name: view[name] for name in ANIMATED} | {"section": section, "seats": seats}


class Audience:
    """Each token looks after every change, and also only now and then. None is a spectator."""

    def __init__(self, node, service):
        self.node, self.reader = node, service.reader
        self.looks, self.views, self.unheld = itertools.count(), {}, set()

    def check(self, game_id, tokens):
        for lags in (False, True)[: 1 + (next(self.looks) % PILE == 0)]:
            for token in tokens:
                caller = Caller.of(token, "127.0.0.1")
                view = json.loads(msgspec.json.encode(self.reader.view(game_id, caller)))
                before = self.views.get((game_id, token, lags), view)
                self.views[game_id, token, lags] = view
                events = self.reader.events(game_id, caller, before["last_event_id"], 1000)["events"]
                assert drawn(self.animated(before, msgspec.to_builtins(events), view)) == drawn(view)

    def animated(self, before, events, view):
        print(json.dumps({"before": before, "events": events, "next": view}), file=self.node.stdin, flush=True)
        answer = json.loads(self.node.stdout.readline())
        self.unheld |= {event["type"] for event, ms in zip(events, answer["holds"], strict=True) if ms < GLIMPSE_MS}
        return answer["view"]


@pytest.fixture
def audience(node, service):
    return Audience(node, service)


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
def test_the_picture_reaches_each_view_through_a_whole_game(api, audience, ruleset, seats, options, expected):
    table = api.create(ruleset, seats, options=options, seed="film", turn_seconds=60)
    tokens = [token for who, token in table.tokens.items() if who != "host"]
    script = iter(["challenge", "accept", "fold", "call", "fold"])
    later = {2: iter(["waive"]), 3: iter(["challenge", "decline"])}

    def choose(view):
        if view["phase"] in ("play", "exchange"):
            return max(view["legal_moves"], key=lambda move: len(move["cards"]) == 4)
        return next(later.get(view["round"], script), "call")

    table.play_until(lambda _: audience.check(table.id, tokens), choose)
    ok(table.post("/rematch", who=0), 201)
    audience.check(table.id, tokens)
    assert expected | {"game_ended"} <= set(types(table.events()))
    # Nothing that happens in play flashes past. What these two change stays on the screen anyway.
    assert audience.unheld == {"game_ended", "rematch"}


def test_the_picture_reaches_each_view_through_seating_an_early_start_and_an_end_in_a_duel(api, audience):
    table = api.create(seats=[{"name": "Ada"}] + [{}] * 5, seed="film")
    tokens = [table.tokens[0], None]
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
        audience.check(table.id, tokens)
        step()
    audience.check(table.id, tokens)
    assert table.view()["king_and_peasant"]["duel"]["outcome"] == "unfinished"


def test_the_picture_reaches_the_first_deal_through_new_house_rules_and_a_draw_of_the_seats(api, audience):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}, {}], shuffle_seats=True, seed="film")
    tokens = [table.tokens[who] for who in range(3)] + [None]
    audience.check(table.id, tokens)
    table.change(title="Friday", turn_seconds=60, away_after=2, options={"twos_high": True})
    ok(table.post("/start", who="host"))
    audience.check(table.id, tokens)
    assert [table.view(who)["you"] for who in range(3)] != [0, 1, 2]


@pytest.mark.parametrize("seed", range(16))
def test_the_picture_reaches_each_view_through_an_evening(make_service, redis, clock, node, seeded_rematches, seed):
    service = make_service(rate_limits=False, log_level="warning")
    audience = Audience(node, service)

    class Watching(Watch):
        def __call__(self, evening):
            super().__call__(evening)
            audience.check(evening.table.id, [None, *evening.seats.values()])

    seeded_rematches.seed(seed)
    api, rules = Api.of_app(create_app(service)), house_rules(seed) if seed >= 8 else None
    Evening(seed, api, redis, clock, service.worker(), Watching(service), rules).run(100)
