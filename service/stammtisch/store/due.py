"""The queues of due work: bots' turns and running clocks."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script


class Queue(NamedTuple):
    kind: str
    shard: int

    @property
    def key(self) -> str:
        return keys.due(self.shard, self.kind)


_OF_SHARD = [[Queue(kind, shard) for kind in keys.QUEUES] for shard in range(keys.SHARDS)]
ALL_QUEUES = [queue for own in _OF_SHARD for queue in own]

# A claim only moves the entry to the lease's end. Losing that is harmless, so it is not written to disk.
CLAIM = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}
local now, lease_ends = unpack(ARGV)
unsaved()
local due = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')
if due[1] then redis.call('ZADD', KEYS[1], lease_ends, due[1]) end
return {{due[1] or '', due[2] or 0, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false}}"""
)

PUT_BACK = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}
local id, lease_ends, at, channel, news = unpack(ARGV)
if tonumber(redis.call('ZSCORE', KEYS[1], id)) ~= tonumber(lease_ends) then return end
unsaved()
redis.call('ZADD', KEYS[1], at, id)
if redis.call('ZRANK', KEYS[1], id) == 0 then redis.pcall('SPUBLISH', channel, news) end"""
)


class Claim(Struct, frozen=True):
    queue: Queue
    game_id: str
    due_at: int
    lease_ends: int


class DueWork:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    def heads(self) -> tuple[dict[Queue, int], bool]:
        """When the first work of each queue that has any falls due, and whether every shard answered."""
        ask = self._client.call_reachable
        in_use = ask([(shard, ("EXISTS", *(queue.key for queue in own))) for shard, own in enumerate(_OF_SHARD)])
        heads, whole = self.heads_of([q for own, count in zip(_OF_SHARD, in_use, strict=True) if count for q in own])
        return heads, whole and None not in in_use

    def heads_of(self, queues: Sequence[Queue]) -> tuple[dict[Queue, int], bool]:
        replies = self._client.call_reachable([(q.shard, ("ZRANGE", q.key, 0, 0, "WITHSCORES")) for q in queues])
        heads = {queue: int(float(reply[1])) for queue, reply in zip(queues, replies, strict=True) if reply}
        return heads, None not in replies

    def count_in_use(self, queues: Sequence[Queue]) -> int | None:
        return self._client.count_existing([queue.key for queue in queues])

    def claim(self, queue: Queue, now: int, lease_ms: int) -> tuple[Claim | None, int | None]:
        """The queue's first work if it is due, and when what is then first falls due."""
        game_id, due_at, next_at = self._client.run(queue.shard, CLAIM, [queue.key], (now, now + lease_ms))
        claim = Claim(queue, game_id.decode(), int(float(due_at)), now + lease_ms) if game_id else None
        return claim, int(float(next_at)) if next_at else None

    def put_back(self, claim: Claim, at: int) -> None:
        """Make claimed work due again at this time, unless a commit or another claim has moved it meanwhile."""
        queue = claim.queue
        args = (claim.game_id, claim.lease_ends, at, keys.due_channel(queue.shard), news(queue.kind, queue.shard, at))
        self._client.run(queue.shard, PUT_BACK, [queue.key], args)

    def length(self, kind: str) -> int:
        queues = [queue for queue in ALL_QUEUES if queue.kind == kind]
        return sum(self._client.call_many([(queue.shard, ("ZCARD", queue.key)) for queue in queues]))


def news(kind: str, shard: int, at: int) -> str:
    return f"{kind} {shard} {at}"


def read_news(message: bytes) -> tuple[Queue, int]:
    """The queue and time that a commit announced."""
    kind, shard, at = message.decode().split()
    return Queue(kind, int(shard)), int(at)
