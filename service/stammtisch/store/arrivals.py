"""Puts a copied game into the store. Its pieces gather out of sight, and one script then makes them the game."""

import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

from stammtisch.store import keys, lua
from stammtisch.store.client.connection import Command
from stammtisch.store.client.retries import RetryingClient, Script, StoreUnavailable
from stammtisch.store.copies import NEVER, PIECE, Copy
from stammtisch.store.games import Indexed
from stammtisch.store.pulse import Pulses

log = logging.getLogger(__name__)

TAKEN, STORED, REPLACED = 0, 1, 2
KEEP_PIECES_MS = 3_600_000  # after the last, for an import that is killed

# A game that only lingers for a webhook has gone, and gives way.
_START = f"""#!lua{lua.IS_THERE}{lua.FATE}
local game, log, used_keys, new_log, new_keys = unpack(KEYS)
local events, key_count = tonumber(ARGV[1]), tonumber(ARGV[2])
local is_taken = is_there(game, log) and fate(game) == {lua.LIVE}
local function confirm() -- a write, for WAIT to wait for: an earlier run may not have been confirmed
  local stamp = redis.pcall('HGET', game, 'stamp')
  if type(stamp) == 'string' then redis.call('HSET', game, 'stamp', stamp) end
end
local function require_pieces()
  if redis.call('LLEN', new_log) < events or redis.call('HLEN', new_keys) < key_count then
    error('Redis has lost the earlier pieces of a game')
  end
end"""

ADD = Script(
    f"""{_START}
if is_taken then confirm(); return false end
require_pieces()
local last_entry = 3 + ARGV[3]
if last_entry > 3 and redis.call('LLEN', new_log) == events then
  redis.call('RPUSH', new_log, unpack(ARGV, 4, last_entry))
end
if ARGV[last_entry + 1] then redis.call('HSET', new_keys, unpack(ARGV, last_entry + 1)) end
redis.call('PEXPIRE', new_log, {KEEP_PIECES_MS})
redis.call('PEXPIRE', new_keys, {KEEP_PIECES_MS})
return {{redis.call('LLEN', new_log), redis.call('HLEN', new_keys)}}"""
)

# After the named arguments come a score for each of the five indexes, three expiries, and the game's fields.
PUT = Script(
    f"""{_START}{lua.LIST_UNDER}{lua.OWE}
local lists, by_game, expiry, owed, first = unpack(KEYS, 6, 10)
local id, entries, expires_at, owed_since, webhook_channel, webhook_news, channel, due_channel, due_news =
  unpack(ARGV, 3, 11)
local receipt = redis.pcall('GET', new_log)
if type(receipt) == 'string' then confirm(); return tonumber(receipt) end -- Only the reply was lost.
if is_taken then confirm(); return {TAKEN} end
require_pieces()
-- Redis keeps what a failing script has written, so every key is tried before the first write.
for n = 6, #KEYS do redis.call(KEYS[n] == by_game and 'HLEN' or 'ZCARD', KEYS[n]) end

local result = redis.call('EXISTS', game) == 1 and {REPLACED} or {STORED}
redis.call('UNLINK', game, log, used_keys)
if events > 0 then redis.call('RENAME', new_log, log) end
if key_count > 0 then redis.call('RENAME', new_keys, used_keys) end
redis.call('SET', new_log, result, 'PX', {KEEP_PIECES_MS})
for n = 11, #KEYS do
  if ARGV[n + 1] == '' then redis.call('ZREM', KEYS[n], id) else redis.call('ZADD', KEYS[n], ARGV[n + 1], id) end
end
for at = 20, #ARGV, 2 do redis.call('HSET', game, ARGV[at], ARGV[at + 1]) end
for n = 1, 3 do
  local ends = ARGV[16 + n]
  if ends == '{NEVER}' then redis.call('PERSIST', KEYS[n]) else redis.call('PEXPIREAT', KEYS[n], ends) end
end
list_under(lists, by_game, expiry, id, entries, expires_at)
if owed_since ~= '' then owe(owed, first, id, owed_since, webhook_channel, webhook_news) end
redis.pcall('SPUBLISH', channel, '')
if due_news ~= '' then redis.pcall('SPUBLISH', due_channel, due_news) end
return result"""
)

FIRST_PULSE = Script(f"#!lua{lua.NOW}\nredis.call('SET', KEYS[1], string.format('%d 0', now), 'NX')")


class Arrival:
    """One game on its way in."""

    def __init__(self, client: RetryingClient, game_id: str) -> None:
        self._client, self._shard = client, keys.shard_of(game_id)
        self._pieces = keys.arriving(self._shard, secrets.token_hex(8))
        self._names = (*keys.of_game(self._shard, game_id), *self._pieces)
        self._counts = (0, 0)  # of the events and keys that Redis has
        self.is_there_already = False

    def add(self, events: Sequence[bytes], used_keys: Mapping[bytes, bytes]) -> None:
        pairs = iter(used_keys.items())
        for at in range(0, max(len(events), len(used_keys)), PIECE):
            if self.is_there_already:
                return
            entries = events[at : at + PIECE]
            args: Command = (*self._counts, len(entries), *entries, *chain.from_iterable(islice(pairs, PIECE)))
            if counts := self._client.run(self._shard, ADD, self._names, args, replicated=True):
                self._counts = tuple(counts)
            else:
                self.is_there_already = True

    def events(self) -> Iterator[bytes]:
        """Those that were added."""
        for at in range(0, self._counts[0], PIECE):
            yield from self._client.call(self._shard, "LRANGE", self._pieces[0], at, at + PIECE - 1)

    def put(self, copy: Copy, indexed: Indexed) -> bool:
        """With the pieces that were added. All or nothing, and False if a game with this id is there already."""
        shard, listed, owed = self._shard, indexed.listed, indexed.owed
        args: Command = (*self._counts, copy.id, *((listed.entries, listed.expires_at) if listed else ("", "")))
        args += (owed.since, *owed.news(shard)) if owed else ("", "", "")
        args += (*indexed.arguments(shard, copy.id), *copy.expiry, *chain.from_iterable(copy.fields.items()))
        names = self._names + keys.app_lists(shard) + keys.webhooks(shard, owed.app if owed else "")[:2]
        result: int = self._client.run(shard, PUT, names + keys.indexes(shard), args, replicated=True)
        if result == REPLACED:
            log.warning("The game %s had gone and still owed webhooks. It now owes those of the export.", copy.id)
        return result != TAKEN

    def close(self) -> None:
        """Drops the pieces, or the receipt that has taken their place."""
        with suppress(StoreUnavailable):  # Then they expire.
            self._client.call(self._shard, "UNLINK", *self._pieces)


def count_outages_from_now(client: RetryingClient) -> None:
    """A store that has never had a pulse has no outages, so its clocks would run until a service first starts."""
    for shard in Pulses(client).shards():
        client.run(shard, FIRST_PULSE, keys.pulse(shard)[:1], ())
