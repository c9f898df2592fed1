"""The record of when moves could be made. Web processes pulse, and a gap between pulses is an outage."""

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script

OUTAGES_KEPT = 50

Outage = tuple[int, int]  # from when, until when

# The pulse is "<when> <since when a roll call has waited, or 0>".
_LAST = """
local function read(pulse)
  local last, called = (pulse or ''):match('^(%d+) (%d+)$')
  return tonumber(last), tonumber(called)
end"""

# These two lack allow-oom, so Redis refuses them whenever it would refuse a move.
WRITABLE = Script("#!lua\nreturn 1")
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
if leaving == '1' then redis.pcall('PUBLISH', channel, '') end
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
  redis.pcall('PUBLISH', channel, '')
end"""
)


class Pulses:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client
        self._own_last = 0
        self._routes_known_at = -1  # the topology's count of changes

    def pulse(self, longest_gap_ms: int, longest_call_ms: int, leaving: bool = False) -> int:
        """Say that moves can be made now. Returns the length of the outage that this ends, or 0.

        One that is leaving calls the roll: if nobody else answers, an outage starts here.
        """
        self._try_other_nodes()
        args = (self._own_last, longest_gap_ms, longest_call_ms, int(leaving), keys.ROLL_CALL_CHANNEL)
        self._own_last, outage_ms = self._client.run(0, PULSE, (keys.PULSE, keys.OUTAGES), args)
        return int(outage_ms)

    def outages(self, pulse_since: int) -> list[Outage] | None:
        """The latest outages. None if no replica has pulsed since that time, and they are then asked to.

        A store that has never had a pulse has no outages.
        """
        found = self._client.run(0, ROLL_CALL, (keys.PULSE, keys.OUTAGES), (pulse_since, keys.ROLL_CALL_CHANNEL))
        return None if found is None else [(int(start), int(end)) for start, end in map(bytes.split, found)]

    def _try_other_nodes(self) -> None:
        """Of a cluster, that is. After a change, only trying every shard shows where each is."""
        topology = self._client.topology
        changes, shards = topology.changes, list(range(1, keys.SHARDS))
        if changes == self._routes_known_at:
            nodes = {topology.address(shard): shard for shard in shards}
            shards = [shard for address, shard in nodes.items() if address != topology.address(0)]
        for shard in shards:
            self._client.run(shard, WRITABLE, [keys.lobby(shard)], ())
        self._routes_known_at = changes
