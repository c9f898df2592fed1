"""The lists of public games: those that wait for players, and those that can be watched."""

from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient
from stammtisch.store.games import GameStore, Stored

Place = tuple[int, str]  # when a game was opened, and its id


class Listings:
    def __init__(self, client: RetryingClient, games: GameStore) -> None:
        self._client = client
        self._games = games

    def page(self, status: str, before: Place | None, count: int) -> list[tuple[Place, Stored | None]]:
        """Listed games, newest first: each one's place, and the game unless it has expired."""
        top = before[0] if before else "+inf"
        ranges = ((top, top, "BYSCORE"), (f"({top}", "-inf", "BYSCORE", "REV", "LIMIT", 0, count))
        name = keys.watchable if status == "playing" else keys.lobby
        replies = self._client.call_many(
            [(shard, ("ZRANGE", name(shard), *part, "WITHSCORES")) for shard in range(keys.SHARDS) for part in ranges]
        )
        found = {
            (int(float(score)), game_id.decode())
            for reply in replies
            for game_id, score in zip(reply[::2], reply[1::2], strict=True)
        }
        places = sorted((place for place in found if before is None or place < before), reverse=True)[:count]
        return list(zip(places, self._games.read_many([game_id for _, game_id in places]), strict=True))
