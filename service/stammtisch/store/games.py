"""Reads and commits games."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from stammtisch.store import keys, lua
from stammtisch.store.client.connection import Command
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.due import news
from stammtisch.store.limits import Quota
from stammtisch.store.lua import LINGER_MS, LIVE, SEALED

KEYS_GONE, KEYS_UNREADABLE = 1, 2
UNCHANGED = "-"  # in place of a game's entries in the lists

# The shebang makes Redis refuse a script up front when it is full or read-only, so none stops half way.
# Reads are not marked no-writes, so that a demoted primary refuses them too and serves no stale game.
READ = Script(
    f"""#!lua flags=allow-oom{lua.IF_SOUND}{lua.UNSAVED}{lua.COUNT}{lua.FATE}{lua.IS_THERE}
local game, log, used_keys, counter = unpack(KEYS)
local key, first, last, with_past, most, window = unpack(ARGV)
local found = if_sound('HMGET', game, 'state', 'stamp', 'keyed', 'setup', 'webhook', 'told') or {{}}
if not found[1] and not is_there(game, log) then return false end
local length = if_sound('LLEN', log) or -1
local uses = key ~= '' and if_sound('HGET', used_keys, key)
local gone = key ~= '' and uses == false and found[3] and redis.call('EXISTS', used_keys) == 0
return {{
  found[1] or '', found[2] or '', length, uses or '', uses == nil and {KEYS_UNREADABLE} or gone and {KEYS_GONE} or 0,
  first ~= '' and length > 0 and redis.call('LRANGE', log, first, last) or {{}},
  counter and count(counter, most, window, 1) or 0, found[4] or '', found[6] and 1 or 0,
  with_past == '1' and if_sound('HGET', game, 'past') or '', found[5] and fate(game) or {LIVE}
}}"""
)


def _commit_script(
    flags: str = "", more_keys: int = 0, more_args: int = 0, more_checks: str = "", more_writes: str = ""
) -> Script:
    """Every commit changes the stamp, so an unchanged stamp vouches for the version and the keys as they were read."""
    return Script(
        f"""#!lua{flags}{lua.IF_SOUND}
local game, log, used_keys = unpack(KEYS)
local id, old_stamp, old_length, stamp, state, setup, ttl, key, uses, keys_ttl,
  channel, due_channel, due_news = unpack(ARGV) -- A score for each of the five indexes follows, the past, and a round.
local first_entry, last_index = {22 + more_args}, #KEYS - {more_keys}
local current = if_sound('HGET', game, 'stamp') or ''
if current ~= old_stamp or if_sound('LLEN', log) ~= tonumber(old_length) then
  -- If the game or the first entry has this stamp, this commit was made and only its reply was lost.
  if current ~= stamp and if_sound('LINDEX', log, old_length) ~= (ARGV[first_entry] or '') then return 0 end
  redis.call('HSET', game, 'stamp', current) -- a write, for WAIT to wait for
  return 1
end
-- Redis keeps what a failing script has written, so every key is tried before the first write.
if key ~= '' and not if_sound('HLEN', used_keys) then return 0 end
local indexed = {{}}
for n = 4, last_index do indexed[n] = redis.call('ZSCORE', KEYS[n], id) end
{more_checks}
if key == '' then
  redis.call('HSET', game, 'state', state, 'stamp', stamp)
else
  redis.call('HSET', game, 'state', state, 'stamp', stamp, 'keyed', 1)
  redis.call('HSET', used_keys, key, uses)
end
if setup ~= '' then redis.call('HSET', game, 'setup', setup) end
if ARGV[19] ~= '' then redis.call('HSET', game, 'past', ARGV[19]) end
if ARGV[20] ~= '' then redis.call('HSET', game, ARGV[20], ARGV[21]) end
if ARGV[first_entry] then redis.call('RPUSH', log, unpack(ARGV, first_entry)) end
redis.call('PEXPIRE', game, ttl)
redis.call('PEXPIRE', log, ttl)
redis.call('PEXPIRE', used_keys, keys_ttl)
for n = 4, last_index do
  if ARGV[n + 10] ~= '' then redis.call('ZADD', KEYS[n], ARGV[n + 10], id)
  elseif indexed[n] then redis.call('ZREM', KEYS[n], id) end
end
{more_writes}
-- pcall, as a user without the right to publish must not be told that the commit failed.
redis.pcall('SPUBLISH', channel, '')
-- Workers need only the first work of each queue: claiming that tells them of the next.
if due_news ~= '' and redis.call('ZRANK', KEYS[ARGV[14] ~= '' and 4 or 5], id) == 0 then
  redis.pcall('SPUBLISH', due_channel, due_news)
end
return 1"""
    )


def _script_for_apps(flags: str = "") -> Script:
    """A script of its own, so that a game that no app follows pays nothing for these."""
    return _commit_script(
        flags,
        more_keys=5,
        more_args=7,
        more_checks=f"""{lua.LIST_UNDER}{lua.OWE}
local lists, by_game, expiry, owed, first = unpack(KEYS, last_index + 1)
local entries, if_empty, expires_at, webhook, owed_since, webhook_channel, webhook_news = unpack(ARGV, 22, 28)
redis.call('ZCARD', expiry)
if entries ~= '{UNCHANGED}' then redis.call('ZCARD', lists); redis.call('HLEN', by_game) end
if webhook ~= '' then redis.call('ZCARD', owed); redis.call('ZCARD', first) end
for name in if_empty:gmatch('[^,]+') do
  if redis.call('ZLEXCOUNT', lists, '[' .. name, '(' .. name .. '~') > 0 then return 0 end
end""",
        more_writes=f"""if entries ~= '{UNCHANGED}' then list_under(lists, by_game, expiry, id, entries, expires_at) end
if webhook ~= '' then
  redis.call('HSET', game, 'webhook', webhook)
  redis.call('ZADD', expiry, 'LT', expires_at, id) -- The sweep must not come too late to seal it.
  owe(owed, first, id, owed_since, webhook_channel, webhook_news)
end""",
    )


COMMIT, COMMIT_FOR_APPS = _commit_script(), _script_for_apps()
SEAL = _script_for_apps(" flags=allow-oom")  # Deleting is how a full store gets room.

READ_ROUND = Script("#!lua flags=allow-oom\nreturn redis.call('HGET', KEYS[1], ARGV[1])")

TOUCH = Script(
    """#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'stamp') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'stamp', ARGV[1])
return 1"""
)

WRITE_NOTHING = Script("#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '')\nredis.call('DEL', KEYS[1])")

# UNLINK frees a long game in the background. Of a sealed game, the last webhook takes the rest.
DELETE = Script(
    f"""#!lua flags=allow-oom{lua.LIST_UNDER}{lua.FATE}
local game, log, used_keys, lists, by_game, expiry = unpack(KEYS)
local id, channel, only_if_gone, at_once = unpack(ARGV)
local its_fate = redis.call('EXISTS', game) == 1 and fate(game)
if only_if_gone == '1' and its_fate == {LIVE} then return end
if its_fate ~= {SEALED} or at_once == '1' then
  redis.call('SET', game, '') -- a write even on a repeat, for WAIT to wait for
  redis.call('UNLINK', game, log)
end
redis.call('UNLINK', used_keys)
list_under(lists, by_game, expiry, id, '')
for index = 6, #KEYS do redis.call('ZREM', KEYS[index], id) end
redis.pcall('SPUBLISH', channel, '')"""
)


class Stored(Struct):
    """A game as it was read. Of a damaged one, parts are empty."""

    state: bytes
    stamp: bytes
    log_length: int
    uses: bytes  # what is kept under the idempotency key asked for
    keys_state: int  # 0, KEYS_GONE or KEYS_UNREADABLE. Only looked at when a key is asked for
    entries: list[bytes]
    retry_after_ms: int  # above 0 when the reader's quota is used up
    setup: bytes = b""  # the part of the state that no move changes
    had_webhook: int = 0  # 1 if there are traces of deliveries
    past: bytes = b""  # the part that grows as people come and go, if it was asked for
    fate: int = LIVE


class Due(Struct, frozen=True):
    queue: str
    at: int


class Listed(Struct, frozen=True):
    """The apps' lists that a game is in. Their names are all of one length, and hold no comma."""

    lists: list[str]
    created_at: int
    expires_at: int

    @property
    def entries(self) -> str:
        return ",".join(f"{name}{self.created_at:015d}" for name in self.lists)


class Owed(Struct, frozen=True):
    """The game has events for this app's webhook."""

    app: str
    since: int

    def news(self, shard: int) -> tuple[str, str]:
        """A channel, and what to say on it."""
        return keys.webhook_channel(shard, self.app), f"{shard} {self.since}"


class Indexed(Struct, kw_only=True):
    """Where a game is entered. As it stands, nowhere."""

    due: Due | None = None
    in_lobby_since: int | None = None
    unfinished: int | None = None  # its score in `keys.unfinished`
    watchable_since: int | None = None
    listed: Listed | None = None  # A commit with None leaves those lists alone.
    owed: Owed | None = None

    def arguments(self, shard: int, game_id: str) -> Command:
        """Two channels, the news for workers, and a score or nothing for each of `keys.indexes`."""
        due = self.due
        return (
            keys.game_channel(game_id),
            keys.due_channel(shard),
            news(due.queue, shard, due.at) if due else "",
            *(due.at if due and due.queue == queue else "" for queue in keys.QUEUES),
            self.in_lobby_since or "",
            self.unfinished or "",
            self.watchable_since or "",
        )


class Commit(Indexed, kw_only=True):
    old_stamp: bytes  # empty for a new game
    old_length: int
    stamp: str
    state: bytes
    setup: bytes = b""  # empty to leave it as it is
    past: bytes = b""  # likewise
    round_start: tuple[int, bytes] | None = None  # a round that it begins, and what to keep of that
    entries: list[bytes]  # The first must contain the stamp.
    expires_at: int
    ttl_ms: int  # until then
    uses: tuple[str, bytes] | None  # an idempotency key, and what to keep under it
    keys_ttl_ms: int
    may_be_watchable: bool  # A private game's moves pay nothing for that index.
    if_empty: Sequence[str] = ()  # It is made only while these lists, of the game's own shard, have no game.
    seals: bool = False  # The game is gone, but for what it owes.


def _reading(
    game_id: str, key: str, after_id: int, entries: int, past: bool = False
) -> tuple[int, tuple[str, ...], Command]:
    shard = keys.shard_of(game_id)
    return shard, keys.of_game(shard, game_id), (key, after_id if entries else "", after_id + entries - 1, int(past))


class GameStore:
    def __init__(self, client: RetryingClient, sees_gone: bool = False) -> None:
        self._client = client
        self._sees_gone = sees_gone

    def with_the_gone(self) -> "GameStore":
        """It also reads games that have been deleted or have expired, and linger for a webhook."""
        return GameStore(self._client, sees_gone=True)

    def read(
        self,
        game_id: str,
        key: str = "",
        after_id: int = 0,
        entries: int = 0,
        quota: Quota | None = None,
        past: bool = False,
    ) -> Stored | None:
        """The state and a stretch of the log, as of one moment. The quota is counted in the same round trip."""
        shard, names, args = _reading(game_id, key, after_id, entries, past)
        if quota:
            names += (keys.limit(shard, quota.name),)
            args += (quota.most, quota.window_ms)
        return self._stored(self._client.run(shard, READ, names, args))

    def round_start(self, game_id: str, round: int) -> bytes | None:
        """What was kept when this round began, if anything."""
        shard = keys.shard_of(game_id)
        names, field = keys.of_game(shard, game_id)[:1], keys.round_field(round)
        found: bytes | None = self._client.run(shard, READ_ROUND, names, (field,))
        return found

    def try_to_read(self, cursors: list[tuple[str, int]], entries: int) -> list[Stored | None]:
        """`read` for many games and event ids at once. None for a game that is not there, or cannot be had now."""
        runs = [_reading(game_id, "", after_id, entries) for game_id, after_id in cursors]
        return list(map(self._stored, self._client.try_many(READ, runs)))

    def read_many(self, ids: list[str]) -> list[Stored | None]:
        """Their states, in one round trip if all is well. None only for a game that is not there."""
        games = self.try_to_read([(game_id, 0) for game_id in ids], 0)
        return [stored or self.read(game_id) for game_id, stored in zip(ids, games, strict=True)]

    def commit(self, game_id: str, commit: Commit) -> bool:
        """All or nothing. False if the game has changed since it was read."""
        shard = keys.shard_of(game_id)
        listed, owed = commit.listed, commit.owed
        args: Command = (
            game_id,
            commit.old_stamp,
            commit.old_length,
            commit.stamp,
            commit.state,
            commit.setup,
            max(commit.ttl_ms + (LINGER_MS if owed else 0), 1),
            *(commit.uses or ("", "")),
            commit.keys_ttl_ms,
            *commit.arguments(shard, game_id),
            commit.past,
            *((keys.round_field(start[0]), start[1]) if (start := commit.round_start) else ("", "")),
        )
        names = keys.of_game(shard, game_id) + keys.indexes(shard)[: 4 + commit.may_be_watchable]
        if listed or owed:
            names += keys.app_lists(shard) + keys.webhooks(shard, owed.app if owed else "")[:2]
            args += (listed.entries if listed else UNCHANGED, ",".join(commit.if_empty), commit.expires_at)
            args += ("sealed" if commit.seals else "on", owed.since, *owed.news(shard)) if owed else ("",) * 4
        script = SEAL if commit.seals else COMMIT_FOR_APPS if listed or owed else COMMIT
        return bool(self._client.run(shard, script, names, (*args, *commit.entries), replicated=True))

    def confirm(self, game_id: str, stamp: bytes) -> bool:
        """Hold a repeated request to the promise of a first one, whose own wait for replicas may have failed."""
        if not self._client.wait_replicas:
            return True
        shard = keys.shard_of(game_id)
        return bool(self._client.run(shard, TOUCH, keys.of_game(shard, game_id)[:1], (stamp,), replicated=True))

    def confirm_all(self) -> None:
        """`confirm` for a request that cannot tell which games an earlier try has changed."""
        for shard in range(keys.SHARDS) if self._client.wait_replicas else ():
            self._client.run(shard, WRITE_NOTHING, keys.of_game(shard, "none")[:1], (), replicated=True)

    def delete(self, game_id: str, only_if_gone: bool = False, at_once: bool = False) -> None:
        """Remove a game, or with `only_if_gone` what is left of one. A sealed one lingers, unless `at_once`."""
        shard = keys.shard_of(game_id)
        names = keys.of_game(shard, game_id) + keys.app_lists(shard) + keys.indexes(shard)
        args = (game_id, keys.game_channel(game_id), int(only_if_gone), int(at_once))
        self._client.run(shard, DELETE, names, args, replicated=not only_if_gone)

    def _stored(self, found: list[Any] | None) -> Stored | None:
        return Stored(*found) if found and (found[-1] == LIVE or self._sees_gone) else None
