"""Takes whole games out of the store, and puts them in. Each is one script, so it is as of one moment."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script, StoreUnavailable
from stammtisch.store.client.url import Address
from stammtisch.store.due import news
from stammtisch.store.games import Due, Listed, Owed, Stored
from stammtisch.store.health import PROBE
from stammtisch.store.listings import SCAN_STEP

NEVER = -1  # as an expiry

# As in `READ`: the log of a game that expires outlives it by a moment, and any other log is a damaged game.
_IS_THERE = """
local function is_there(game, log)
  if redis.call('EXISTS', game) == 1 then return true end
  local left = redis.call('PTTL', log)
  return left == -1 or left >= 1000
end"""

TAKE = Script(
    f"""#!lua flags=allow-oom{lua.IF_SOUND}{_IS_THERE}
local game, log, used_keys = unpack(KEYS)
if not is_there(game, log) then return false end
local expiry = {{}}
for n = 1, 3 do expiry[n] = math.max(redis.call('PEXPIRETIME', KEYS[n]), {NEVER}) end
return {{
  if_sound('HGETALL', game) or {{}}, if_sound('LRANGE', log, 0, -1) or {{}}, if_sound('HGETALL', used_keys) or {{}},
  expiry
}}"""
)

# After the named arguments come a score for each further index, and for each of the game's keys its expiry, a count
# and so many values.
PUT = Script(
    f"""#!lua{_IS_THERE}{lua.LIST_UNDER}{lua.OWE}
local game, log, used_keys, lists, by_game, expiry, owed, first = unpack(KEYS)
local id, stamp, channel, due_channel, due_news, entries, expires_at, owed_since, webhook_channel, webhook_news =
  unpack(ARGV, 1, 10)
if is_there(game, log) then
  -- A write, for WAIT to wait for: this may be a repeat of a run that was not confirmed.
  if redis.pcall('HGET', game, 'stamp') == stamp then redis.call('HSET', game, 'stamp', stamp) end
  return 0
end
-- Redis keeps what a failing script has written, so every key is tried before the first write.
for n = 4, #KEYS do redis.call(KEYS[n] == by_game and 'HLEN' or 'ZCARD', KEYS[n]) end

redis.call('DEL', log, used_keys)
local at = 11
for n = 9, #KEYS do
  if ARGV[at] == '' then redis.call('ZREM', KEYS[n], id) else redis.call('ZADD', KEYS[n], ARGV[at], id) end
  at = at + 1
end
for n, command in ipairs({{'HSET', 'RPUSH', 'HSET'}}) do
  local ends, last = ARGV[at], at + 1 + ARGV[at + 1]
  -- In pieces, as `unpack` takes only about 8,000 values.
  for from = at + 2, last, 1000 do redis.call(command, KEYS[n], unpack(ARGV, from, math.min(from + 999, last))) end
  if ends ~= '{NEVER}' then redis.call('PEXPIREAT', KEYS[n], ends) end
  at = last + 1
end
list_under(lists, by_game, expiry, id, entries, expires_at)
if owed_since ~= '' then owe(owed, first, id, owed_since, webhook_channel, webhook_news) end
redis.pcall('PUBLISH', channel, '')
if due_news ~= '' then redis.pcall('PUBLISH', due_channel, due_news) end
return 1"""
)

FIRST_PULSE = Script(f"#!lua{lua.NOW}\nredis.call('SET', KEYS[1], string.format('%d 0', now), 'NX')")


class Copy(Struct):
    """A game's three keys. Of a damaged game, parts are empty."""

    id: str
    fields: dict[bytes, bytes]  # the state, its stamp, and the webhook's cursor
    log: list[bytes]
    used_keys: dict[bytes, bytes]
    expiry: tuple[int, int, int]  # of those three, in milliseconds since the Unix epoch
    owed_since: int | None = None  # if a webhook is owed

    @property
    def stored(self) -> Stored:
        return Stored(self.fields.get(b"state", b""), self.fields.get(b"stamp", b""), len(self.log), b"", 0, [], 0)

    def has_expired(self, now: int) -> bool:
        return NEVER != self.expiry[0 if self.fields else 1] <= now


class Indexed(Struct, kw_only=True):
    """Where a game is entered. As it stands, nowhere."""

    format: int = keys.FORMATS[0]
    due: Due | None = None
    listed_at: int | None = None
    watchable_since: int | None = None
    listed: Listed | None = None
    owed: Owed | None = None


class Copies:
    """One game a round trip, so that a running service never waits for more than one."""

    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    def every_game(self) -> Iterator[Copy]:
        """All that are there from start to end, a few perhaps twice. StoreUnavailable if that cannot be vouched for."""
        for shard in range(keys.SHARDS):
            self._client.run(shard, PROBE, [keys.lobby(shard)], ())  # This finds the primaries.
        layout = self._layout()
        for shard in {address: shard for shard, address in enumerate(layout[1])}.values():
            for game_id in self._ids_beside(shard):
                if copy := self._take(game_id):
                    yield copy
        if self._layout() != layout:
            raise StoreUnavailable("Redis restarted, failed over or moved games meanwhile, so some may be missing")

    def owed_since(self, game_id: str, app: str) -> int | None:
        shard = keys.shard_of(game_id)
        since = self._client.call(shard, "ZSCORE", keys.webhooks(shard, app)[0], game_id)
        return None if since is None else int(float(since))

    def put(self, copy: Copy, indexed: Indexed) -> bool:
        """All or nothing. False if a game with this id is there already."""
        shard = keys.shard_of(copy.id)
        due, listed, owed = indexed.due, indexed.listed, indexed.owed
        # Every index is named, as an expired game of this id may have left entries.
        scores = dict.fromkeys(keys.indexes(shard, keys.FORMATS[-1]), None) | {
            keys.lobby(shard, indexed.format): indexed.listed_at,
            keys.watchable(shard): indexed.watchable_since,
        }
        if due:
            scores[keys.due(shard, due.queue, indexed.format)] = due.at
        args: list[str | bytes | int] = [copy.id, copy.stored.stamp, keys.game_channel(copy.id)]
        args += (keys.due_channel(indexed.format), news(due.queue, shard, due.at) if due else "")
        args += (listed.entries, listed.expires_at) if listed else ("", "")
        args += (owed.since, *owed.news(shard)) if owed else ("", "", "")
        args += ("" if score is None else score for score in scores.values())
        # The day for which a webhook is retried begins anew.
        fields = {name: value for name, value in copy.fields.items() if name != b"tried"}
        for values, ends in zip((_flat(fields), copy.log, _flat(copy.used_keys)), copy.expiry, strict=True):
            args += (ends, len(values), *values)
        webhooks = keys.webhooks(shard, owed.app if owed else "")[:2]
        names = (*keys.of_game(shard, copy.id), *keys.app_lists(shard), *webhooks, *scores)
        return bool(self._client.run(shard, PUT, names, tuple(args), replicated=True))

    def count_outages_from_now(self) -> None:
        """A store that has never had a pulse has no outages, so its clocks would run until a service first starts."""
        self._client.run(0, FIRST_PULSE, [keys.PULSE], ())

    def _layout(self) -> tuple[int, list[Address]]:
        """A scan's cursor holds only for the server that gave it, and finds no game that moves past it."""
        for shard in range(keys.SHARDS):
            # A cluster answers for a missing key only where the slot is, and not while it is being moved.
            if self._client.call_once(shard, "EXISTS", keys.of_game(shard, "")[0]) != 0:
                raise StoreUnavailable("the Redis cluster is moving games between its nodes")
        topology = self._client.topology
        return topology.changes, [topology.address(shard) for shard in range(keys.SHARDS)]

    def _ids_beside(self, shard: int) -> Iterator[str]:
        """Of all the games on this shard's server."""
        cursor = b""
        while cursor != b"0":
            command = ("SCAN", cursor or 0, "MATCH", f"{keys.games_of_any_shard()}*", "COUNT", SCAN_STEP)
            cursor, names = self._client.call(shard, *command)
            found = [name.split(b":")[3:] for name in names]
            yield from (parts[0].decode() for parts in found if len(parts) == 1 and len(parts[0]) == 32)
            # A game that has lost its state is found by its log.
            logs = [parts[0].decode() for parts in found if parts[1:] == [b"log"] and len(parts[0]) == 32]
            asked = [(keys.shard_of(id), ("EXISTS", keys.of_game(keys.shard_of(id), id)[0])) for id in logs]
            yield from (id for id, there in zip(logs, self._client.call_many(asked), strict=True) if not there)

    def _take(self, game_id: str) -> Copy | None:
        shard = keys.shard_of(game_id)
        if not (found := self._client.run(shard, TAKE, keys.of_game(shard, game_id), ())):
            return None
        fields, log, used_keys, expiry = found
        return Copy(game_id, _paired(fields), log, _paired(used_keys), tuple(expiry))


def _paired(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _flat(pairs: dict[bytes, bytes]) -> list[bytes]:
    return list(chain.from_iterable(pairs.items()))
