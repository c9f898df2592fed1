"""Finds every stored game."""

from collections.abc import Iterator

from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient, StoreUnavailable
from stammtisch.store.client.url import Address

STEP = 500
_GAMES = "st:{*}:game:" + "[0-9a-f]" * 32 + "*"


def game_ids(client: RetryingClient) -> Iterator[list[str]]:
    """All that are there from start to end, a few perhaps twice. StoreUnavailable if that cannot be vouched for."""
    # Only a command with a key is redirected, and so teaches which node of a cluster has a shard.
    client.call_many([(shard, ("EXISTS", keys.lobby(shard))) for shard in range(keys.SHARDS)])
    layout = _layout(client)
    for shard in {address: shard for shard, address in enumerate(layout[1])}.values():
        cursor = b""
        while cursor != b"0":
            cursor, names = client.call(shard, "SCAN", cursor or 0, "MATCH", _GAMES, "COUNT", STEP)
            found = [name.split(b":")[3:] for name in names]
            ids = [parts[0].decode() for parts in found if len(parts) == 1 and len(parts[0]) == 32]
            # A game that has lost its state is found by its log.
            logs = [parts[0].decode() for parts in found if parts[1:] == [b"log"] and len(parts[0]) == 32]
            asked = [(keys.shard_of(id), ("EXISTS", keys.of_game(keys.shard_of(id), id)[0])) for id in logs]
            yield ids + [id for id, there in zip(logs, client.call_many(asked), strict=True) if not there]
    if _layout(client) != layout:
        raise StoreUnavailable("Redis restarted, failed over or moved games meanwhile, so some may be missing")


def _layout(client: RetryingClient) -> tuple[int, list[Address]]:
    """A scan's cursor holds only for the server that gave it, and finds no game that moves past it."""
    for shard in range(keys.SHARDS):
        # A cluster answers for a missing key only where the slot is, and not while it is being moved.
        if client.call_once(shard, "EXISTS", keys.of_game(shard, "")[0]) != 0:
            raise StoreUnavailable("the Redis cluster is moving games between its nodes")
    return client.topology.changes, [client.topology.address(shard) for shard in range(keys.SHARDS)]
