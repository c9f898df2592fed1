"""The lists of public games: those that wait for players, and those that can be watched."""

from collections.abc import Iterator

from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.games import GameStore, Stored

SCAN_STEP = 500

Place = tuple[int, str]  # when a game was opened, and its id

# Any commit since the game was read has seen to the list itself, or will be rechecked in its turn.
RELIST = Script(
    """#!lua flags=allow-oom
local game, list = unpack(KEYS)
local id, stamp, since = unpack(ARGV)
if (redis.call('HGET', game, 'stamp') or '') ~= stamp then return 0 end
if since == '' then redis.call('ZREM', list, id) else redis.call('ZADD', list, since, id) end
return 1"""
)


class Listings:
    def __init__(self, client: RetryingClient, games: GameStore) -> None:
        self._client = client
        self._games = games

    def page(self, status: str, before: Place | None, count: int) -> list[tuple[Place, Stored | None]]:
        """Listed games, newest first: each one's place, and the game unless it has expired."""
        top = before[0] if before else "+inf"
        ranges = ((top, top, "BYSCORE"), (f"({top}", "-inf", "BYSCORE", "REV", "LIMIT", 0, count))
        replies = self._client.call_many(
            [
                (shard, ("ZRANGE", name, *part, "WITHSCORES"))
                for shard in range(keys.SHARDS)
                for name in _lists(shard, status)
                for part in ranges
            ]
        )
        # A set: a game that changes format between two of these reads is found in both.
        found = {
            (int(float(score)), game_id.decode())
            for reply in replies
            for game_id, score in zip(reply[::2], reply[1::2], strict=True)
        }
        places = sorted((place for place in found if before is None or place < before), reverse=True)[:count]
        return list(zip(places, self._games.read_many([game_id for _, game_id in places]), strict=True))

    def relist(self, game_id: str, stamp: bytes, since: int | None) -> bool:
        """Put a game on the list of those to watch, or take it off. False if it has changed since it was read."""
        shard = keys.shard_of(game_id)
        names = (keys.of_game(shard, game_id)[0], keys.watchable(shard))
        return bool(self._client.run(shard, RELIST, names, (game_id, stamp, "" if since is None else since)))

    def every_game(self) -> Iterator[list[tuple[str, Stored | None]]]:
        """In batches. A game may come twice."""
        shards = range(keys.SHARDS)
        # Only a command with a key is redirected, and so teaches which node of a cluster has a shard.
        self._client.call_many([(shard, ("EXISTS", keys.watchable(shard))) for shard in shards])
        for shard in {self._client.topology.address(shard): shard for shard in shards}.values():
            cursor = b""
            while cursor != b"0":
                command = ("SCAN", cursor or 0, "MATCH", keys.games_of_any_shard(), "COUNT", SCAN_STEP)
                cursor, names = self._client.call(shard, *command)
                ids = [name.decode().rpartition(":")[2] for name in names]
                yield list(zip(ids, self._games.read_many(ids), strict=True))


def _lists(shard: int, status: str) -> list[str]:
    return [keys.watchable(shard)] if status == "playing" else [keys.lobby(shard, format) for format in keys.FORMATS]
