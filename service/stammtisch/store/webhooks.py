"""The webhooks that one app is owed. Each is a cursor into a game's log, and there is no second copy of an event.

The cursor is `told` in the game's hash. Beside it are the `batch` that is on its way, when that was first `tried`, and
how long the receiver has asked it to `wait`.
"""

from typing import NamedTuple

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.due import CLAIM

# Games whose deliveries have failed wait apart, so that they hold up none of the others.
FIRST, AGAIN = 1, 2
DONE, MORE, LOST = 0, 1, 2  # what a game has left to tell
KEEP_HOLD_MS = 10_000  # after its end, for workers that do not hear the news


class Queue(NamedTuple):
    lane: int
    shard: int


QUEUES = [Queue(lane, shard) for lane in (FIRST, AGAIN) for shard in range(keys.SHARDS)]

_START = """
local game, log, owed, first, again = unpack(KEYS)
local id = ARGV[1]
local there = redis.call('EXISTS', game) == 1
local told = there and (tonumber(redis.call('HGET', game, 'told')) or 0)"""

BEGIN = Script(
    f"""#!lua flags=allow-oom{_START}
-- An import may have put another log in place of the one that was read.
if told ~= tonumber(ARGV[2]) or redis.call('LINDEX', log, told + ARGV[5] - 1) ~= ARGV[6] then return false end
redis.call('HSET', game, 'told', told) -- a write even on a retry, for WAIT to wait for
redis.call('HSETNX', game, 'batch', ARGV[3])
redis.call('HSETNX', game, 'tried', ARGV[4])
return redis.call('HMGET', game, 'batch', 'tried', 'wait')"""
)

# It also forgets a game that is not there, or that has nothing to tell.
FINISH = Script(
    f"""#!lua flags=allow-oom{lua.FATE}{_START}
local batch, last_id, rest_since, now = unpack(ARGV, 2)
if there and redis.call('HGET', game, 'batch') == batch then
  told = tonumber(last_id)
  redis.call('HSET', game, 'told', told)
  redis.call('HDEL', game, 'batch', 'tried', 'wait')
elseif there and redis.call('LLEN', log) > told then
  return {MORE} -- Another worker has gone on from here.
end
local was_owed = redis.call('ZREM', owed, id) == 1
redis.call('ZREM', first, id)
redis.call('ZREM', again, id)
if not there then return was_owed and {LOST} or {DONE} end
if redis.call('LLEN', log) <= told then
  if fate(game) == {lua.SEALED} then redis.call('UNLINK', game, log) end
  return {DONE}
end
redis.call('ZADD', owed, rest_since, id)
redis.call('ZADD', first, now, id)
return {MORE}"""
)

PUT_OFF = Script(
    f"""#!lua flags=allow-oom{_START}
local after_id, until_when, wait = unpack(ARGV, 2)
if after_id ~= '' and told ~= tonumber(after_id) or not redis.call('ZSCORE', owed, id) then return end
if wait ~= '0' then redis.call('HSET', game, 'wait', wait) end
redis.call('ZREM', first, id)
redis.call('ZADD', again, until_when, id)"""
)

HOLD = Script(
    """#!lua flags=allow-oom
local until_when, ttl, channel = unpack(ARGV)
if (tonumber(redis.call('GET', KEYS[1])) or 0) >= tonumber(until_when) then return end
redis.call('SET', KEYS[1], until_when, 'PX', ttl)
redis.pcall('SPUBLISH', channel, '')"""
)

RENEW = Script(
    f"#!lua flags=allow-oom{lua.UNSAVED}\nunsaved()\nredis.call('ZADD', KEYS[1], 'XX', 'GT', ARGV[1], ARGV[2])"
)

BRING_FORWARD = Script(
    """#!lua flags=allow-oom
for _, id in ipairs(redis.call('ZRANGE', KEYS[1], '(' .. ARGV[1], '+inf', 'BYSCORE')) do
  redis.call('ZADD', KEYS[1], ARGV[1], id)
end"""
)


class OwedWebhooks:
    def __init__(self, client: RetryingClient, app: str) -> None:
        self._client = client
        self._app = app
        self.channels = [keys.webhook_channel(shard, app) for shard in range(keys.SHARDS)]

    def heads(self) -> dict[Queue, int]:
        """When the first game of each queue that has any falls due."""
        if self._client.count_existing(list(map(self._key, QUEUES))) == 0:
            return {}
        replies = self._client.call_reachable([(q.shard, ("ZRANGE", self._key(q), 0, 0, "WITHSCORES")) for q in QUEUES])
        return {queue: int(float(reply[1])) for queue, reply in zip(QUEUES, replies, strict=True) if reply}

    def owed_since(self) -> int | None:
        """When the oldest event happened that has not been delivered."""
        names = [keys.webhooks(shard, self._app)[0] for shard in range(keys.SHARDS)]
        replies = self._client.call_reachable(
            [(s, ("ZRANGE", name, 0, 0, "WITHSCORES")) for s, name in enumerate(names)]
        )
        return min((int(float(reply[1])) for reply in replies if reply), default=None)

    def claim(self, queue: Queue, now: int, lease_ends: int) -> tuple[str | None, int | None]:
        """The queue's first game if it is due, and when the one that is then first falls due."""
        game_id, _, next_at = self._client.run(queue.shard, CLAIM, [self._key(queue)], (now, lease_ends))
        return game_id.decode() or None, int(float(next_at)) if next_at else None

    def renew(self, queue: Queue, game_id: str, lease_ends: int) -> None:
        self._client.run(queue.shard, RENEW, [self._key(queue)], (lease_ends, game_id))

    def told(self, game_id: str) -> int:
        """The id of the last event that was delivered."""
        shard = keys.shard_of(game_id)
        return int(self._client.call(shard, "HGET", keys.of_game(shard, game_id)[0], "told") or 0)

    def begin(
        self, game_id: str, after_id: int, read: list[bytes], batch: bytes, now: int
    ) -> tuple[bytes, int, int] | None:
        """The batch to send, which may be an earlier one, its `tried` and its `wait`. None if the cursor has moved."""
        shard, names = self._names(game_id)
        args = (game_id, after_id, batch, now, len(read), read[-1])
        found = self._client.run(shard, BEGIN, names, args, replicated=True)
        return (found[0], int(found[1]), int(found[2] or 0)) if found else None

    def finish(self, game_id: str, batch: bytes, last_id: int, rest_since: int, now: int) -> int:
        """Move the cursor past this batch. DONE, MORE or LOST."""
        shard, names = self._names(game_id)
        return int(self._client.run(shard, FINISH, names, (game_id, batch, last_id, rest_since, now)))

    def forget_if_done(self, game_id: str) -> int:
        return self.finish(game_id, b"", 0, 0, 0)

    def put_off(self, game_id: str, after_id: int | None, until: int, wait: int = 0) -> None:
        """Unless the cursor has moved on from `after_id`. The batch is never sent before `wait`."""
        shard, names = self._names(game_id)
        self._client.run(shard, PUT_OFF, names, (game_id, "" if after_id is None else after_id, until, wait))

    def hold(self, until: int, now: int) -> None:
        """Tell every worker that the receiver wants less."""
        args = (until, until - now + KEEP_HOLD_MS, self.channels[0])
        self._client.run(0, HOLD, [keys.webhook_hold(self._app)], args)

    def held_until(self) -> int:
        return int(self._client.call_if_allowed(0, "GET", keys.webhook_hold(self._app)) or 0)

    def bring_forward(self, at: int) -> None:
        """Let no game that has failed wait longer than this."""
        for queue in QUEUES:
            if queue.lane == AGAIN:
                self._client.run(queue.shard, BRING_FORWARD, [self._key(queue)], (at,))

    def _key(self, queue: Queue) -> str:
        return keys.webhooks(queue.shard, self._app)[queue.lane]

    def _names(self, game_id: str) -> tuple[int, tuple[str, ...]]:
        shard = keys.shard_of(game_id)
        return shard, keys.of_game(shard, game_id)[:2] + keys.webhooks(shard, self._app)
