"""Reads and commits games."""

from msgspec import Struct

from stammtisch.store import keys, lua
from stammtisch.store.client.connection import Command
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.due import news
from stammtisch.store.limits import Quota

KEYS_GONE, KEYS_UNREADABLE = 1, 2

# The shebang makes Redis refuse a script up front when it is full or read-only, so none stops half way.
# Reads are not marked no-writes, so that a demoted primary refuses them too and serves no stale game.
READ = Script(
    f"""#!lua flags=allow-oom{lua.IF_SOUND}{lua.UNSAVED}{lua.COUNT}
local game, log, used_keys, counter = unpack(KEYS)
local key, first, last, most, window = unpack(ARGV)
local found = if_sound('HMGET', game, 'state', 'stamp', 'keyed') or {{}}
if not found[1] and redis.call('EXISTS', game) == 0 then
  -- The log of a game that expires outlives it by a moment.
  local left = redis.call('PTTL', log)
  if left ~= -1 and left < 1000 then return false end
end
local length = if_sound('LLEN', log) or -1
local marks = key ~= '' and if_sound('HGET', used_keys, key)
local gone = key ~= '' and marks == false and found[3] and redis.call('EXISTS', used_keys) == 0
return {{
  found[1] or '', found[2] or '', length, marks or '', marks == nil and {KEYS_UNREADABLE} or gone and {KEYS_GONE} or 0,
  first ~= '' and length > 0 and redis.call('LRANGE', log, first, last) or {{}},
  counter and count(counter, most, window, 1) or 0
}}"""
)


def _commit_script(more_keys: int = 0, more_args: int = 0, more_checks: str = "", more_writes: str = "") -> Script:
    """Every commit changes the stamp, so an unchanged stamp vouches for the version and the keys as they were read."""
    return Script(
        f"""#!lua{lua.IF_SOUND}
local game, log, used_keys = unpack(KEYS)
local id, old_stamp, old_length, stamp, state, ttl, key, marks, keys_ttl,
  queue, due_at, due_news, due_channel, listed_at, watchable_at, channel = unpack(ARGV)
local first_entry, last_index = {17 + more_args}, #KEYS - {more_keys}
local current = if_sound('HGET', game, 'stamp') or ''
if current ~= old_stamp or if_sound('LLEN', log) ~= tonumber(old_length) then
  -- The first entry holds the stamp: if it is there, this commit was made and only its reply was lost.
  if if_sound('LINDEX', log, old_length) ~= ARGV[first_entry] then return 0 end
  redis.call('HSET', game, 'stamp', current) -- a write, for WAIT to wait for
  return 1
end
-- Redis keeps what a failing script has written, so every key is tried before the first write.
if key ~= '' and not if_sound('HLEN', used_keys) then return 0 end
local wanted = {{
  queue == 'attended' and due_at, queue == 'unattended' and due_at, listed_at ~= '' and listed_at
}} -- Any further indexes are those of the formats that the game has outgrown, and last that of games to watch.
if watchable_at ~= '' then wanted[last_index - 3] = watchable_at end
local indexed = {{}}
for n = 4, last_index do indexed[n] = redis.call('ZSCORE', KEYS[n], id) end
{more_checks}
if key == '' then
  redis.call('HSET', game, 'state', state, 'stamp', stamp)
else
  redis.call('HSET', game, 'state', state, 'stamp', stamp, 'keyed', 1)
  redis.call('HSET', used_keys, key, marks)
end
redis.call('RPUSH', log, unpack(ARGV, first_entry))
redis.call('PEXPIRE', game, ttl)
redis.call('PEXPIRE', log, ttl)
redis.call('PEXPIRE', used_keys, keys_ttl)
for n = 4, last_index do
  if wanted[n - 3] then redis.call('ZADD', KEYS[n], wanted[n - 3], id)
  elseif indexed[n] then redis.call('ZREM', KEYS[n], id) end
end
{more_writes}
-- pcall, as a user without the right to publish must not be told that the commit failed.
redis.pcall('PUBLISH', channel, '')
-- Workers need only the first work of each queue: claiming that tells them of the next.
if queue ~= '' and redis.call('ZRANK', KEYS[wanted[1] and 4 or 5], id) == 0 then
  redis.pcall('PUBLISH', due_channel, due_news)
end
return 1"""
    )


COMMIT = _commit_script()
# A script of its own, so that a game that no app follows pays nothing for these.
COMMIT_FOR_APPS = _commit_script(
    more_keys=5,
    more_args=6,
    more_checks=f"""{lua.LIST_UNDER}{lua.OWE}
local lists, by_game, expiry, owed, first = unpack(KEYS, last_index + 1)
local entries, expires_at, alone_in, owed_since, webhook_channel, webhook_news = unpack(ARGV, 17, 22)
if entries ~= '' then redis.call('ZCARD', lists); redis.call('HLEN', by_game); redis.call('ZCARD', expiry) end
if owed_since ~= '' then redis.call('ZCARD', owed); redis.call('ZCARD', first) end
if alone_in ~= '' and redis.call('ZLEXCOUNT', lists, '[' .. alone_in, '(' .. alone_in .. '~') > 0 then return 0 end""",
    more_writes="""if entries ~= '' then list_under(lists, by_game, expiry, id, entries, expires_at) end
if owed_since ~= '' then owe(owed, first, id, owed_since, webhook_channel, webhook_news) end""",
)

REMEMBER = Script(
    f"""#!lua{lua.IF_SOUND}
local game, used_keys = unpack(KEYS)
local old_stamp, stamp, key, marks, keys_ttl = unpack(ARGV)
local current = if_sound('HGET', game, 'stamp')
if current ~= old_stamp and current ~= stamp or not if_sound('HLEN', used_keys) then return 0 end
redis.call('HSET', game, 'stamp', stamp, 'keyed', 1)
redis.call('HSET', used_keys, key, marks)
redis.call('PEXPIRE', used_keys, keys_ttl)
return 1"""
)

TOUCH = Script(
    """#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'stamp') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'stamp', ARGV[1])
return 1"""
)

DELETE = Script(
    f"""#!lua flags=allow-oom{lua.LIST_UNDER}
local id, channel, only_if_expired = unpack(ARGV)
if only_if_expired == '1' and redis.call('EXISTS', KEYS[1]) == 1 then return end
redis.call('SET', KEYS[1], '') -- a write even on a repeat, for WAIT to wait for
redis.call('DEL', KEYS[1], KEYS[2], KEYS[3])
list_under(KEYS[4], KEYS[5], KEYS[6], id, '')
for index = 7, #KEYS do redis.call('ZREM', KEYS[index], id) end
redis.pcall('PUBLISH', channel, '')"""
)


class Stored(Struct):
    """A game as it was read. Of a damaged one, parts are empty."""

    state: bytes
    stamp: bytes
    log_length: int
    marks: bytes  # what is kept under the idempotency key asked for
    keys_state: int  # 0, KEYS_GONE or KEYS_UNREADABLE. Only looked at when a key is asked for
    entries: list[bytes]
    retry_after_ms: int  # above 0 when the reader's quota is used up


class Due(Struct, frozen=True):
    queue: str
    at: int


class Watchable(Struct, frozen=True):
    since: int | None  # None takes the game off that list


class Listed(Struct, frozen=True):
    """The apps' lists that a game is in. Their names are all of one length, and hold no comma."""

    lists: list[str]
    created_at: int
    expires_at: int
    alone_in: str = ""  # a new game is not committed if this list has another

    @property
    def entries(self) -> str:
        return ",".join(f"{name}{self.created_at:015d}" for name in self.lists)


class Owed(Struct, frozen=True):
    """The game has events for this app's webhook."""

    app: str
    since: int

    def news(self, shard: int) -> tuple[str, str]:
        """A channel, and what to say on it."""
        return keys.webhook_channel(self.app), f"{shard} {self.since}"


class Commit(Struct, kw_only=True):
    format: int
    old_stamp: bytes  # empty for a new game
    old_length: int
    stamp: str
    state: bytes
    entries: list[bytes]  # at least one, and the first must contain the stamp
    ttl_ms: int
    marks: tuple[str, bytes] | None  # an idempotency key, and what to keep under it
    keys_ttl_ms: int
    due: Due | None
    listed_at: int | None
    watchable: Watchable | None = None  # None leaves that list alone
    listed: Listed | None = None  # None leaves those lists alone
    owed: Owed | None = None


def _reading(game_id: str, key: str, after_id: int, entries: int) -> tuple[int, tuple[str, ...], Command]:
    shard = keys.shard_of(game_id)
    return shard, keys.of_game(shard, game_id), (key, after_id if entries else "", after_id + entries - 1)


class GameStore:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    def read(
        self, game_id: str, key: str = "", after_id: int = 0, entries: int = 0, quota: Quota | None = None
    ) -> Stored | None:
        """The state and a stretch of the log, as of one moment. The quota is counted in the same round trip."""
        shard, names, args = _reading(game_id, key, after_id, entries)
        if quota:
            names += (keys.limit(shard, quota.name),)
            args += (quota.most, quota.window_ms)
        found = self._client.run(shard, READ, names, args)
        return Stored(*found) if found else None

    def try_to_read(self, cursors: list[tuple[str, int]], entries: int) -> list[Stored | None]:
        """`read` for many games and event ids at once. None for a game that is not there, or cannot be had now."""
        runs = [_reading(game_id, "", after_id, entries) for game_id, after_id in cursors]
        return [Stored(*found) if found else None for found in self._client.try_many(READ, runs)]

    def read_many(self, ids: list[str]) -> list[Stored | None]:
        """Their states, in one round trip if all is well. None only for a game that is not there."""
        games = self.try_to_read([(game_id, 0) for game_id in ids], 0)
        return [stored or self.read(game_id) for game_id, stored in zip(ids, games, strict=True)]

    def commit(self, game_id: str, commit: Commit) -> bool:
        """All or nothing. False if the game has changed since it was read."""
        shard = keys.shard_of(game_id)
        due, watchable, listed, owed = commit.due, commit.watchable, commit.listed, commit.owed
        args: Command = (
            game_id,
            commit.old_stamp,
            commit.old_length,
            commit.stamp,
            commit.state,
            commit.ttl_ms,
            *(commit.marks or ("", "")),
            commit.keys_ttl_ms,
            *((due.queue, due.at) if due else ("", "")),
            news(due.queue, shard, due.at) if due else "",
            keys.due_channel(commit.format),
            "" if commit.listed_at is None else commit.listed_at,
            "" if watchable is None or watchable.since is None else watchable.since,
            keys.game_channel(game_id),
        )
        names = keys.of_game(shard, game_id) + keys.indexes(shard, commit.format)
        if watchable:
            names += (keys.watchable(shard),)
        if listed or owed:
            names += keys.app_lists(shard) + keys.webhooks(shard, owed.app if owed else "")[:2]
            args += (listed.entries, listed.expires_at, listed.alone_in) if listed else ("", "", "")
            args += (owed.since, *owed.news(shard)) if owed else ("", "", "")
        script = COMMIT_FOR_APPS if listed or owed else COMMIT
        return bool(self._client.run(shard, script, names, (*args, *commit.entries), replicated=True))

    def remember(self, game_id: str, old_stamp: bytes, stamp: str, marks: tuple[str, bytes], keys_ttl_ms: int) -> bool:
        """Keep the idempotency key of a request that had nothing to change. False as for `commit`."""
        shard = keys.shard_of(game_id)
        game, _, used_keys = keys.of_game(shard, game_id)
        args = (old_stamp, stamp, *marks, keys_ttl_ms)
        return bool(self._client.run(shard, REMEMBER, (game, used_keys), args, replicated=True))

    def confirm(self, game_id: str, stamp: bytes) -> bool:
        """Hold a repeated request to the promise of a first one, whose own wait for replicas may have failed."""
        if not self._client.wait_replicas:
            return True
        shard = keys.shard_of(game_id)
        return bool(self._client.run(shard, TOUCH, keys.of_game(shard, game_id)[:1], (stamp,), replicated=True))

    def delete(self, game_id: str, only_if_expired: bool = False) -> None:
        """Remove a game, or with `only_if_expired` what an expired game left in the indexes."""
        shard = keys.shard_of(game_id)
        indexes = (*keys.app_lists(shard), *keys.indexes(shard, keys.FORMATS[-1]), keys.watchable(shard))
        names = keys.of_game(shard, game_id) + indexes
        args = (game_id, keys.game_channel(game_id), int(only_if_expired))
        self._client.run(shard, DELETE, names, args, replicated=not only_if_expired)
