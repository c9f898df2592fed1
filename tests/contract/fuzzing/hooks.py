"""Gives schemathesis what the document's links cannot carry: tokens, and games in which to use them."""

import functools
import itertools
import json
import os
from contextlib import suppress
from pathlib import Path

import schemathesis

from stammtisch.rules import RULESETS
from stammtisch.rulesets.king_and_peasant.rules.events import DUEL_MOVES
from tests.support.apps import ADMIN
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, Api, Table, ok

api = Api(os.environ["FUZZED_URL"])
tables = {}
duels = []
rulesets = itertools.cycle((KING_AND_PEASANT, KARNOEFFEL))
strangers = itertools.count()
key_holders = itertools.count()

ON_TURN = ("getView", "getHint", "getDuel", "makeMove", "makeDuelMove")
WAITING = ("joinGame", "startGame")
BY_KEY = ("listMyGames", "replaceMyKey", "streamGames")
OF_VIEWS = ("streamViews", "streamGames")


def phase_of(case):
    return case.meta.phase.name.value if case.meta else None


def adopt(table):
    tables[table.id] = table
    return table


def table_for(operation_id):
    """A game in which the operation can succeed."""
    if operation_id in WAITING:
        return adopt(api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {"name": "Cem"}, {}], seed="fuzz"))
    if operation_id in ("getDuel", "makeDuelMove"):
        return in_a_duel()
    if operation_id == "getFrames":
        return after_a_round(next(rulesets))
    if operation_id == "getFairness":
        return adopt(api.create())  # A seeded game has no proof.
    table = adopt(api.create(next(rulesets), seed="fuzz"))
    if operation_id == "makeMove":
        table.step()  # After the opening, far more moves are legal.
    if operation_id == "createRematch":
        ok(table.post("/end", who="host"))
    return table


def in_a_duel():
    """Kept while its duel lasts, as reaching one takes a round."""
    if not duels or not duels[-1].summary()["phase"].startswith("duel"):
        duels.append(adopt(api.create(seed="fuzz", options={"duel_wins": 5, "duel_fold_limit": 25})))
        duels[-1].play_until(lambda view: view["phase"] == "duel_offer")
    return duels[-1]


@functools.cache
def after_a_round(ruleset):
    table = adopt(api.create(ruleset, seed="fuzz"))
    table.play_until(lambda view: view["last_round"])
    return table


def key_for(case):
    """A new one that has a game, since a stream of none would stay silent. Every other list of games gains it."""
    number = next(key_holders)
    key = f"player_{os.environ['FUZZED_PART']}_{number:043}"
    table = api.create(seats=[{"name": "Ada", "token": key}, {"name": "Ben"}, {"name": "Cem"}], seed="fuzz")
    games = (case.query or {}).get("games")
    if number % 2 and isinstance(games, str) and games.strip(", "):
        case.query["games"] = f"{table.id},{games}"
    return "seat_unknown" if number % 5 == 4 else key  # to fuzz the way to a 401


def person_on_turn(table):
    """A generated table has open seats and bots, and nobody else would fill the ones or move for the others."""
    for _ in table.get().json().get("open_seats", ()):
        table.post("/seats", {"bot": "steady"}, "host")
    turn = table.get().json().get("turn")
    if turn is not None and not table.tokens.get(turn):
        table.tokens[turn] = ok(table.post(f"/seats/{turn}/token", who="host"))["token"]
    return turn


@schemathesis.hook
def before_load_schema(context, document):
    """The document leaves these sets open for the sake of old SDKs, and random text is never a move."""
    moves = {move: None for rules in RULESETS.values() for move in rules.moves}
    for name, types in (("Move", moves), ("DuelMove", DUEL_MOVES)):
        document["components"]["schemas"][name]["properties"]["type"]["enum"] = list(types)


@schemathesis.hook
def before_call(context, case, kwargs):
    operation_id = case.operation.definition.raw["operationId"]
    with suppress(KeyError, TypeError, ValueError):
        if 0 < float(case.query["wait"]) <= 60:
            case.query["wait"] = 0.01
    game_id = (case.path_parameters or {}).get("game_id")
    if operation_id == "createGame" and os.environ["FUZZED_PART"] == "play":
        # Nine in ten generated tables or their keys are refused, which leaves it to luck whether a walk reaches a move.
        case.body = {"ruleset": next(rulesets), "seats": [{"name": name} for name in "ABCD"]}
        (case.headers or {}).pop("Idempotency-Key", None)
    if operation_id == "createGame" and isinstance(case.body, dict) and not case.body.get("public"):
        case.body.setdefault("seed", "fuzz")  # The same deals on every run.
    if operation_id == "listAppGames":
        kwargs["auth"] = functools.partial(with_token, ADMIN)
    if operation_id in BY_KEY:
        kwargs["auth"] = functools.partial(with_token, key_for(case))
    if not game_id:
        return
    table = tables.get(str(game_id))
    if phase_of(case) != "stateful" or table is None:
        # No link gave this id. One made-up id in four stays, to fuzz the way to a 404.
        if table is None and next(strangers) % 4 == 3:
            return
        table = table_for(operation_id)
        case.path_parameters["game_id"] = table.id
    if operation_id == "streamEvents":
        table.post("/end", who="host")  # The stream of a live game never closes.
    turn = person_on_turn(table) if operation_id in ON_TURN else None
    kwargs["auth"] = functools.partial(with_token, table.tokens.get(turn) or table.tokens["host"])


def with_token(token, request):
    # The checks of authentication send no token or a wrong one, and those must go out as they are.
    if request.headers.get("Authorization") == "Bearer placeholder":
        request.headers["Authorization"] = f"Bearer {token}"
    return request


@schemathesis.hook
def after_call(context, case, response):
    if response.request.method != case.operation.method.upper():
        return
    operation_id = case.operation.definition.raw["operationId"]
    with Path("calls.txt").open("a") as calls:
        print(phase_of(case), operation_id, response.status_code, file=calls)
    if response.status_code >= 300:
        return
    if operation_id in OF_VIEWS:
        _, data = response.content.split(b"data: ", 1)
        api.contract.check_update(json.loads(data.partition(b"\n")[0]))
    table = tables.get((case.path_parameters or {}).get("game_id"))
    match operation_id:
        case "createGame":
            adopt(Table(api, response.json()))
        case "createRematch":
            adopt(Table(api, table.created | {"id": response.json()["id"]})).tokens = dict(table.tokens)
        case "joinGame" | "replaceToken" if table:
            table.tokens[response.json()["seat"]] = response.json()["token"]
        case "replaceHostToken" if table:
            table.tokens["host"] = response.json()["host_token"]
