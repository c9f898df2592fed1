"""examples/swiss_cup.py, whose table is held to what the service recorded round by round."""

import json
import sys
from collections import Counter

from tests.contract.programs import run
from tests.support.apps import CLUB
from tests.support.client import Api, ok
from tests.support.processes import Replica

CUP = "examples/swiss_cup.py"


def points_in(api, game):
    """By person, from the record and not from the standings, which the cup itself reads."""
    path, points = f"/v1/games/{game['id']}", Counter()
    people = {seat["player"] for seat in ok(api.get(f"{path}/events"))["events"][0]["seats"]}
    for played in ok(api.get(f"{path}/record"))["rounds"]:
        for player, own in zip(played["players"], played["result"]["points"], strict=True):
            if player["player"] in people:
                points[player["name"]] += own
    return points


def test_its_table_adds_up_pairs_by_points_and_keeps_the_quitter(tmp_path):
    settings = {"STAMMTISCH_APPS": json.dumps([{"name": "cup", "key": CLUB}]), "STAMMTISCH_OPEN_CREATION": "off"}
    with Replica(tmp_path, **settings) as service:
        _, *lines = run(sys.executable, CUP, API=service.url, APP_KEY=CLUB, SEAT_SECRET="s" * 32).splitlines()
        api = Api(service.url)
        games = sorted(ok(api.get("/v1/app/games", token=CLUB))["games"], key=lambda game: game["title"])
        tables = [points_in(api, game) for game in games]
    assert [game["title"] for game in games] == [f"Cup, round {r}, table {t}" for r in (1, 2) for t in (1, 2, 3, 4)]
    assert {(game["end_reason"], game["hints"], game["rematches"]) for game in games} == {("completed", False, False)}
    first, second = ({name: own for table in some for name, own in table.items()} for some in (tables[:4], tables[4:]))
    assert len(first) == len(second) == 16
    paired = [own for table in tables[4:] for own in sorted(map(first.get, table), reverse=True)]
    assert paired == sorted(paired, reverse=True)

    totals = sorted((first[name] + second[name] for name in first), reverse=True)
    rows = [line.split(maxsplit=5) for line in lines]
    assert [(int(row[0]), int(row[4])) for row in rows] == [(totals.index(total) + 1, total) for total in totals]
    assert {row[1]: (int(row[2]), int(row[3])) for row in rows} == {name: (first[name], second[name]) for name in first}
    assert [(row[1], row[5]) for row in rows if row[5:]] == [("Gus", "left early")]
    assert [seat["name"] for game in games for seat in game["seats"] if seat["bot"]] == ["Gus"]


def test_it_is_typed():
    run(sys.executable, "-m", "mypy", "--strict", CUP)
