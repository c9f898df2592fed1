"""Counts the games and the people, at a cost that does not grow with the store."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script

ONLINE_MS = 30_000

NOTE_ONLINE = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}
unsaved()
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[1])
for n = 2, #ARGV do redis.call('ZADD', KEYS[1], ARGV[1] + {ONLINE_MS}, ARGV[n]) end
redis.call('PEXPIRE', KEYS[1], {ONLINE_MS})"""
)


class Counts(NamedTuple):
    waiting: int
    playing: int
    online: int


class Census:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    def counts(self, now: int) -> Counts | None:
        """None while a shard is away. Games expire without a word, so they are counted by their expiry."""
        ranges = [
            (keys.unfinished, "-inf", f"({-now}"),
            (keys.unfinished, f"({now}", "+inf"),
            (keys.people, f"({now}", "+inf"),
        ]
        replies = self._client.call_reachable(
            [(shard, ("ZCOUNT", key(shard), *ends)) for shard in range(keys.SHARDS) for key, *ends in ranges]
        )
        return None if None in replies else Counts(*(sum(replies[n :: len(ranges)]) for n in range(len(ranges))))

    def note_online(self, people: Iterable[str], now: int) -> None:
        """Each is kept in the shard of their own name, and so counts once at any number of tables and replicas."""
        by_shard = defaultdict(list)
        for who in people:
            by_shard[keys.shard_of(who)].append(who)
        self._client.try_many(NOTE_ONLINE, [(n, [keys.people(n)], (now, *own)) for n, own in by_shard.items()])

    def drop_expired(self, now: int) -> None:
        self._client.call_reachable(
            [(shard, ("ZREMRANGEBYSCORE", keys.unfinished(shard), -now, now)) for shard in range(keys.SHARDS)]
        )
