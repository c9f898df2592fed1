"""`verify` accepts honest games, whichever releases refereed them. STAMMTISCH_TEST_CROWDS=200 plays more of them."""

import json
import os
from contextlib import closing

import pytest

from stammtisch.verify import verify
from tests.fairness.sources import Copied
from tests.released import comings_and_goings
from tests.released.comings_and_goings import APP, SETTINGS, Crowd, Pub, open_table
from tests.released.releases import SECOND, THIRD, python
from tests.support.frames import check_frames

CROWDS = int(os.environ.get("STAMMTISCH_TEST_CROWDS", 12))
OLD = "as in an earlier release"
pytestmark = pytest.mark.timeout(20 * CROWDS)


@pytest.fixture
def settings(redis, monkeypatch):
    settings = SETTINGS | {"REDIS_URL": redis.url}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    return settings


def findings(table, replies):
    return " ".join(verify(Copied("http://localhost" + table["path"], replies)))


def check_every_rounds_frames(pub, table):
    replies = pub.replies(table)
    for round in replies["/record"]["rounds"]:
        frames = pub.ask("GET", f"{table['path']}/record/{round['round']}/frames")["frames"]
        check_frames(frames, round["round"], {}, replies["/events"]["events"], all_were_seen=False)
        assert [frame["turn"] for frame in frames] == [*(move["seat"] for move in round["moves"]), None]


def test_games_of_this_release_need_no_allowance(settings, clock):
    pub, seen = Pub(clock.now), set()
    with closing(pub.service):
        for seed in range(CROWDS):
            crowd = Crowd(pub, table := open_table(pub, seed, shuffle_seats=seed % 2 == 0), seed)
            crowd.run(70), crowd.finish()
            replies = pub.replies(table)
            assert OLD not in findings(table, replies), seed
            for event in replies["/events"]["events"]:
                seen |= {f"{event['type']} {name}" for name, value in event["data"].items() if value}
                seen |= set(event["data"].get("changed", []))
    assert seen >= {f"token_replaced {name}" for name in ("returning", "handed_over", "substitute")}
    assert seen >= {"seat_taken returning", "player_changed player", "seat_changed substitute", "options", "away_after"}


@pytest.mark.parametrize("release", [SECOND, THIRD])
def test_games_of_an_earlier_release_verify_as_it_serves_them_and_after_the_upgrade(unpack, settings, clock, release):
    arguments = comings_and_goings.__file__, str(clock.now), str(CROWDS)
    now, games = json.loads(python(*arguments, **settings, **unpack(release).variables))
    pub, finished_then, finished_now = Pub(now), "", ""
    with closing(pub.service):
        for seed, (table, then) in enumerate(games):
            if then[""]["status"] == "finished":
                assert "no standings were checked" in findings(table, then), seed
                assert pub.ask("GET", table["path"])["winners"] == then[""]["winners"]
                finished_then += findings(table, pub.replies(table))
            else:
                pub.ask("PATCH", table["path"], {"paused": False}, APP)
                crowd = Crowd(pub, table, -seed)
                crowd.run(25), crowd.finish()
                finished_now += findings(table, pub.replies(table))
            check_every_rounds_frames(pub, table)
    assert "no standings were checked" not in finished_then + finished_now
    assert "would have won" in finished_then and "seats with the best score" not in finished_now
    assert "No `player_changed`" in finished_now
    assert "after the last round was called" in finished_then + finished_now
