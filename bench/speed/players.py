"""What players cost: a table that many have passed through, and a key's games among very many."""

import random
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from bench.speed import cpu, games, scenes
from bench.speed.games import Match, Step
from bench.speed.report import Row, ratio
from bench.speed.scenes import ANYONE, Position
from bench.speed.stack import Stack, stack
from bench.speed.wire import Connection, request
from stammtisch import bots
from stammtisch.rules.moves import Move
from stammtisch.table import turns
from stammtisch.table.access import Caller
from stammtisch.table.game import Game
from stammtisch.table.setting_up import Guest, NewTable

ROUNDS, VISITORS = 1000, 500
SEEDS, COPIES = 2, 4
EVENTS = 64  # around the middle of the log, so that no one type of event or distance from the names decides
GAMES_A_KEY = 50


def evening(service: Stack, seed: int, round: int, visitors: int) -> Position:
    """Refereed request by request up to this round's deal. At even intervals one of the four gives way to another."""
    table = msgspec.structs.replace(games.new_table(seed, 0), options={"rounds": 0, "drop_in": True})
    dice, gone = random.Random(seed), 0
    with scenes.own_service(service) as own:
        created = own.opener.create(ANYONE, table)
        id, tokens = created["id"], [seat["token"] for seat in created["seats"]]
        while (game := own.repository.open(id, None).game).state.round < round:
            # The last comes two rounds early, since a newcomer may sit one out.
            if game.state.between_rounds and gone < min(visitors, visitors * game.state.round // max(round - 2, 1)):
                seat, gone = gone % len(tokens), gone + 1
                own.referee.vacate(id, Caller.of(tokens[seat], ""), seat)
                seated = own.referee.join(id, ANYONE, Guest(f"Guest {gone}"), None, created["invite"], seat)
                tokens[seat] = seated["token"]
            else:
                mover = Caller.of(tokens[game.state.turn], "")
                own.referee.move(id, mover, _steady(game, dice), key=str(game.version))
        game = own.repository.open(id, None, past=True).game
    assert len(game.whole_past().gone) == visitors and not game.state.sitting_out
    return Position(id, tokens, _rest_of_round(game, dice))


def _steady(game: Game, dice: random.Random) -> Move:
    return bots.choose("steady", games.RULESET, game.seen_by(game.state.turn), dice)


def _rest_of_round(game: Game, dice: random.Random) -> list[Step]:
    """Without its last move, which in round 1,000 also ends the game."""
    steps, last_id = [], game.last_event_id
    while (before := game.state).turn is not None and not before.between_rounds:
        move = _steady(game, dice)
        last_id += len(turns.move(game, before.turn, move, 0))
        version = game.version + len(steps)
        steps.append(Step(before.round, before.phase, before.turn, move, version, last_id, game.state.turn))
    return steps[:-1]


async def _moves(service: Stack, positions: list[Position], count: int) -> float:
    with service.unsynced():
        fresh = [copy for position in positions for copy in scenes.copies(service, position, COPIES)]
    matches = [Match(service.port, p.id, p.tokens, list(p.steps), await Connection.open(service.port)) for p in fresh]
    cost = await cpu._microseconds_each(service.processes(), (m.play(count) for m in matches), count * len(matches))
    with scenes.own_service(service) as own:
        for match in matches:
            match.close()
            own.repository.store.delete(match.id)
    return cost


async def _reads(service: Stack, messages: list[bytes]) -> float:
    async def ask() -> None:
        for message in messages:
            await connection.send(message)

    with closing(await Connection.open(service.port)) as connection:
        return await cpu._microseconds_each(service.processes(), [ask()], len(messages))


def narrated_from_the_middle(position: Position) -> list[bytes]:
    first = (position.steps[0].last_event_id - EVENTS) // 2
    path = f"/v1/games/{position.id}/events?lang=en&limit=1"
    return [request("GET", f"{path}&after_id={after_id}") for after_id in range(first, first + EVENTS)]


async def late_against_early(folder: Path, repeats: int) -> list[Row]:
    with stack(folder) as service:
        with service.unsynced():
            sides = {
                "late": [evening(service, seed, ROUNDS, VISITORS) for seed in range(SEEDS)],
                "early": [evening(service, seed, 2, 0) for seed in range(SEEDS)],
            }
        count = min(len(position.steps) for side in sides.values() for position in side)
        asked = {name: [m for each in side for m in narrated_from_the_middle(each)] * 4 for name, side in sides.items()}
        measures = {
            "A move": {name: partial(_moves, service, side, count) for name, side in sides.items()},
            "One narrated event": {name: partial(_reads, service, asked[name]) for name in sides},
        }
        rows = []
        for measure, slices in measures.items():
            await cpu.take_turns(slices, 1)  # to warm up
            found = await cpu.take_turns(slices, 2 * repeats)
            title = f"{measure} in round {ROUNDS:,} after {VISITORS} people have come and gone, against round 2"
            rows.append(ratio(title, found["late"], found["early"], "µs"))
    return rows


def key(number: int) -> str:
    return f"player_{number:032}"


def fill(service: Stack, count: int) -> None:
    """Each key has one page of games, spread among the others, however many there are."""
    with scenes.own_service(service) as own, service.unsynced():
        for number in range(count):
            seats = [Guest("Ada", token=key(number % (count // GAMES_A_KEY))), Guest("Ben"), Guest("Cem")]
            own.opener.create(ANYONE, NewTable(ruleset=games.RULESET, seats=seats))


async def my_games(folder: Path, repeats: int) -> list[Row]:
    asked = [request("GET", "/v1/me/games", token=key(number)) for number in range(100)]
    with stack(folder / "many", STAMMTISCH_WORKERS=0) as many, stack(folder / "few", STAMMTISCH_WORKERS=0) as few:
        for service, count in ((many, 100_000), (few, 10_000)):
            fill(service, count)
            with closing(await Connection.open(service.port)) as connection:
                assert len((await connection.call("GET", "/v1/me/games", token=key(0)))["games"]) == GAMES_A_KEY
        slices = {"many": partial(_reads, many, asked), "few": partial(_reads, few, asked)}
        found = await cpu.take_turns(slices, 2 * repeats)
    return [
        ratio(f"A key's {GAMES_A_KEY} games, with 100,000 stored against 10,000", found["many"], found["few"], "µs")
    ]
