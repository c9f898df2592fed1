"""Who follows which game, on all replicas together. It is neither replicated nor appended to disk.

Each follower has an *entry* in a sorted set, scored by the time until which it counts. An entry that is held is renewed
before it has `LINGER_MS` left, so one with less belongs to a follower who has gone.
"""

import functools
import secrets
from collections.abc import Sequence

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script

SEATS, WATCHERS = "seats", "watchers"
LINGER_MS = 30_000
HELD_MS = 85_000
# Of one caller's entries at one game, so many are taken over when they come again. Any more do not linger.
NUMBERED = 16

# Taking over the entry of one who has gone makes a run of long polls, on whichever replicas, one follower.
ARRIVE = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}
local who, entry, now = ARGV[1], ARGV[2], tonumber(ARGV[3])
unsaved()
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
for number = 1, {NUMBERED} do
  if (tonumber(redis.call('ZSCORE', KEYS[1], who .. ':' .. number)) or 0) <= now + {LINGER_MS} then
    entry = who .. ':' .. number
    break
  end
end
redis.call('ZADD', KEYS[1], now + {HELD_MS}, entry)
redis.call('PEXPIRE', KEYS[1], {HELD_MS})
return entry"""
)

SET = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}
unsaved()
for n, key in ipairs(KEYS) do
  redis.call('ZADD', key, ARGV[1], ARGV[n + 1])
  redis.call('PEXPIRE', key, {HELD_MS})
end"""
)


_as_text = functools.lru_cache(maxsize=64)(bytes.decode)  # The games of one stream share their entry.


class PresenceStore:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    @property
    def troubles(self) -> int:
        """Rises whenever Redis may have lost the entries."""
        return self._client.topology.changes

    def arrive(self, game_id: str, kind: str, who: str, now: int) -> str:
        shard = keys.shard_of(game_id)
        entry = self._client.run(shard, ARRIVE, [keys.presence(shard, game_id, kind)], (who, spare_entry(who), now))
        return _as_text(entry)

    def renew(self, shard: int, entries: Sequence[tuple[str, str, str]], now: int) -> None:
        """Each is a game of this shard, a kind and an entry."""
        names = [keys.presence(shard, game_id, kind) for game_id, kind, _ in entries]
        self._client.run(shard, SET, names, (now + HELD_MS, *(entry for _, _, entry in entries)))

    def leave(self, game_id: str, kind: str, entry: str, left_at: int) -> None:
        shard = keys.shard_of(game_id)
        lingers = kind == SEATS or entry.rpartition(":")[2].isdigit()
        self._client.run(shard, SET, [keys.presence(shard, game_id, kind)], (left_at + LINGER_MS * lingers, entry))

    def seated(self, game_ids: Sequence[str], now: int) -> list[set[str]]:
        """For each game, who has an entry among its seats."""
        shards = [keys.shard_of(game_id) for game_id in game_ids]
        replies = self._client.call_many(
            [
                (shard, ("ZRANGE", keys.presence(shard, game_id, SEATS), f"({now}", "+inf", "BYSCORE"))
                for shard, game_id in zip(shards, game_ids, strict=True)
            ]
        )
        return [{entry.decode().rpartition(":")[0] for entry in reply} for reply in replies]

    def watchers(self, game_id: str, now: int) -> int:
        shard = keys.shard_of(game_id)
        return int(self._client.call(shard, "ZCOUNT", keys.presence(shard, game_id, WATCHERS), f"({now}", "+inf"))


def spare_entry(who: str) -> str:
    return f"{who}:x{secrets.token_hex(4)}"
