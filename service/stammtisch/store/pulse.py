"""The record of when moves could be made. Web processes pulse, and a gap between pulses is an outage."""

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.old_indexes import OLD_PULSE

OUTAGES_KEPT = 50

Outage = tuple[int, int]  # from when, until when

# The pulse is "<when> <since when a roll call has waited, or 0>".
_LAST = """
local function read(pulse)
  local last, called = (pulse or ''):match('^(%d+) (%d+)$')
  return tonumber(last), tonumber(called)
end"""

START = Script("#!lua flags=allow-oom\nredis.call('SET', KEYS[1], ARGV[1], 'NX')")

# It lacks allow-oom, so Redis refuses it whenever it would refuse a move.
PULSE = Script(
    f"""#!lua{lua.UNSAVED}{lua.NOW}{_LAST}
local own_last, longest_gap, longest_call, leaving, channel = unpack(ARGV)
local pulse = string.format('%d %d', now, leaving == '1' and now or 0)
local can_save_less = unsaved()
local stored, called = read(redis.call('SET', KEYS[1], pulse, 'GET'))
-- A Redis that has restarted has an old pulse, and then the process knows better.
local last = math.max(stored or 0, tonumber(own_last))
local unanswered = stored == last and called > 0 and now - called >= tonumber(longest_call)
local outage = last > 0 and (unanswered or now - last > tonumber(longest_gap))
if outage or not stored or leaving == '1' then
  if can_save_less then redis.set_repl(redis.REPL_ALL) end
  redis.call('SET', KEYS[1], pulse)
end
if outage then
  redis.call('LPUSH', KEYS[2], string.format('%d %d', last, now))
  redis.call('LTRIM', KEYS[2], 0, {OUTAGES_KEPT - 1})
end
if leaving == '1' then redis.pcall('SPUBLISH', channel, '') end
return {{now, outage and now - last or 0}}"""
)

ROLL_CALL = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}{lua.NOW}{_LAST}
local since, channel = unpack(ARGV)
local last, called = read(redis.call('GET', KEYS[1]))
if not last or last >= tonumber(since) then return redis.call('LRANGE', KEYS[2], 0, -1) end
if called == 0 then
  unsaved()
  redis.call('SET', KEYS[1], string.format('%d %d', last, now))
  redis.pcall('SPUBLISH', channel, '')
end"""
)


class Pulses:
    """On a cluster each shard has its own, so that a node that is down stops only its own games' clocks."""

    def __init__(self, client: RetryingClient) -> None:
        self._client = client
        self._own_last: dict[int, int] = {}
        self._shards = range(0)

    def shards(self) -> range:
        """Those that have a pulse. On one server, shard 0's stands for all."""
        if not self._shards:
            shards = range(keys.SHARDS if self._client.is_cluster() else 1)
            # After an upgrade, no move can be made from the old replicas' last pulse until the first of a new one.
            # The PING is for a cluster whose shard 0 is away, which must not stop the others' pulses.
            last, _ = self._client.call_reachable([(0, ("GET", OLD_PULSE)), (1, ("PING",))])
            if last:
                self._client.try_many(START, [(shard, keys.pulse(shard)[:1], (last,)) for shard in shards])
            self._shards = shards
        return self._shards

    def pulse(self, patience: dict[int, tuple[int, int]], leaving: bool = False) -> dict[int, int]:
        """Say that moves can be made now. Returns for each shard that took it the outage that this ends, or 0.

        `patience` has by shard the longest gap, and the longest wait for an answer to a roll call, that are no outage.
        One that is leaving calls the roll: if nobody else answers, an outage starts here.
        """
        runs = [
            (n, keys.pulse(n), (self._own_last.get(n, 0), *longest, int(leaving), keys.roll_call_channel(n)))
            for n, longest in patience.items()
        ]
        replies = self._client.try_many(PULSE, runs)
        if not any(replies):  # This one is retried, finds a new primary, and says what is wrong.
            replies[0] = self._client.run(runs[0][0], PULSE, *runs[0][1:])
        taken = {shard: reply for shard, reply in zip(patience, replies, strict=True) if reply}
        self._own_last |= {shard: now for shard, (now, _) in taken.items()}
        return {shard: outage_ms for shard, (_, outage_ms) in taken.items()}

    def outages(self, shard: int, pulse_since: int) -> list[Outage] | None:
        """The latest outages. None if no replica has pulsed since that time, and they are then asked to.

        A store that has never had a pulse has no outages.
        """
        shard = shard if shard in self.shards() else 0
        found = self._client.run(shard, ROLL_CALL, keys.pulse(shard), (pulse_since, keys.roll_call_channel(shard)))
        return None if found is None else [(int(start), int(end)) for start, end in map(bytes.split, found)]
