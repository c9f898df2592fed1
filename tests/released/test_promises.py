"""What the released docs promise to programs: their Python names, and that a seed repeats a game."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from click.testing import CliRunner

from stammtisch.bots.json_views import view_from
from tests.released.releases import SECOND, python

# Bots of every level play every preset in a service.
PLAY_SEEDED_GAMES = """
import json
from stammtisch.api.app import create_app
from stammtisch.games.service import Service
from stammtisch.rules import RULESETS
from stammtisch.settings import Settings

service = Service(Settings.from_environment())
client, games = create_app(service).test_client(), {}
seats = [{"bot": level} for level in ("strong", "steady", "random", "steady")]
for ruleset, length in (("king_and_peasant", {"rounds": 2}), ("karnoeffel", {"rounds_to_win": 2})):
    for name, options in [("plain", {}), *((preset.id, preset.options) for preset in RULESETS[ruleset].presets)]:
        body = {"ruleset": ruleset, "seats": seats, "options": {**options, **length}, "seed": name}
        path = "/v1/games/" + client.post("/v1/games", json=body).json["id"]
        service.worker().catch_up()
        rounds = client.get(path + "/record").json["rounds"]
        games[f"{ruleset}/{name}"] = [
            [each["hands"], [[move["seat"], move["type"], move["cards"]] for move in each["moves"]]] for each in rounds
        ]
service.close()
print(json.dumps(games))
"""


def test_a_seed_gives_the_same_deals_and_moves_of_bots_as_in_the_last_release(unpack, redis):
    def play(db, variables):
        settings = {"REDIS_URL": f"{redis.url}/{db}", "STAMMTISCH_LOG_LEVEL": "error", "STAMMTISCH_RATE_LIMITS": "off"}
        return json.loads(python("-c", PLAY_SEEDED_GAMES, **settings, **variables))

    with ThreadPoolExecutor() as pool:
        then, now = pool.map(play, (0, 1), (unpack(SECOND).variables, {}))
    assert "king_and_peasant/daifugo" in then and all(len(rounds) >= 2 for rounds in then.values())
    assert {name: now[name] for name in then} == then


def test_the_library_and_the_bots_keep_their_names():
    from stammtisch import IllegalMove, InvalidTable, Table
    from stammtisch.bots import choose, hurry

    with pytest.raises(InvalidTable):
        Table("skat")
    table = Table("karnoeffel", seed="x")
    with pytest.raises(IllegalMove):
        table.move(table.turn, {"type": "pass"})
    table.move(table.turn, choose("steady", "karnoeffel", table.view(table.turn), Random(7)))
    view = view_from("karnoeffel", table.view(table.turn))
    assert len(view.table) == 1 and hurry("karnoeffel", view, Random(7), 0.1) in view.legal_moves


def test_the_arena_and_the_commands_keep_their_names():
    from stammtisch.arena import Contest, run
    from stammtisch.cli import main

    assert run(Contest("karnoeffel", "random"), rounds=4).rounds == 4
    assert json.loads(CliRunner().invoke(main, ["openapi"]).stdout)["paths"]["/v1/games"]
