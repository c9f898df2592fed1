"""More tables of strong bots than one worker can search for, and what their logs say of each turn."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from bench.speed import games
from bench.speed.stack import Stack
from bench.speed.wire import Connection
from stammtisch.games import bot_moves
from stammtisch.games.storage import formats
from stammtisch.rules.moves import Move
from stammtisch.store import keys
from stammtisch.table import turns
from stammtisch.table.game import Game
from tests.chaos.checker import MOVE_EVENTS

TABLES = 100
SEATS = [{"name": "Absent"}, *[{"bot": "strong"}] * 7]
LOOK_SECONDS = 1


@dataclass(frozen=True)
class Turn:
    kind: str  # "search", "forced" (a bot with one legal move) or "clock"
    made_at: float
    waited: float  # in seconds, from when it was due until it was made


class Crowded:
    """A game in which nobody moves is abandoned after a round, so a fresh table takes its place."""

    def __init__(self, service: Stack, connection: Connection) -> None:
        self.fewest_playing = TABLES
        self._service = service
        self._connection = connection
        self._playing: list[str] = []
        self._ended: list[str] = []
        self._stopping = False

    async def keep_full(self) -> None:
        while not self._stopping:
            while len(self._playing) < TABLES:
                self._playing.append((await games.create(self._connection, SEATS, 5, turn_seconds=1))["id"])
            await asyncio.sleep(LOOK_SECONDS)
            for game_id in [game_id for game_id in self._playing if self._stored(game_id).end_reason]:
                self._playing.remove(game_id)
                self._ended.append(game_id)
            self.fewest_playing = min(self.fewest_playing, len(self._playing))

    def stop(self) -> None:
        self._stopping = True

    async def turns(self) -> list[Turn]:
        """Of all the tables so far."""
        found: list[Turn] = []
        for game_id in self._ended + self._playing:
            found += _replay(self._stored(game_id), await self._log(game_id))
        return found

    async def _log(self, game_id: str) -> list[Any]:
        log: list[Any] = []
        while True:
            page = await self._connection.call("GET", f"/v1/games/{game_id}/events?after_id={len(log)}")
            log += page["events"]
            if not page["has_more"]:
                return log

    def _stored(self, game_id: str) -> Game:
        name = keys.of_game(keys.shard_of(game_id), game_id)[0]
        return formats.decode(self._service.redis.client.hget(name, "state"))


def _replay(game: Game, log: list[Any]) -> Iterator[Turn]:
    """Only the rules can tell which turns took a search."""
    game.state = game.rules.set_up(len(game.seats), game.chosen_options)
    turns.begin(game, 0)
    for before, event in pairwise(log):
        if event["type"] not in MOVE_EVENTS:
            continue
        seat, made_at = event["seat"], _seconds(event["at"])
        if event["timed_out"]:
            yield Turn("clock", made_at, made_at - _seconds(before["turn_deadline"]))
        else:
            kind = "search" if bot_moves.takes_a_search(game, seat) else "forced"
            yield Turn(kind, made_at, made_at - _seconds(before["at"]))
        turns.move(game, seat, Move(MOVE_EVENTS[event["type"]], tuple(event["cards"])), 0)


def _seconds(moment: str) -> float:
    return datetime.fromisoformat(moment).timestamp()
