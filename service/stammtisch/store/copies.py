"""Takes games out of the store, a piece at a time, so that no call keeps Redis from the other tables."""

import logging
from collections.abc import Iterator

from msgspec import Struct

from stammtisch.store import keys, lua, old_indexes, scan
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.client.url import Address

log = logging.getLogger(__name__)

NEVER = -1  # as an expiry
PIECE = 500  # events, and about as many idempotency keys. Some hosted servers take under 4,000 arguments

# These flags get a script past a failed disk, a lack of replicas, and a replica that has lost its primary.
_READING = f"#!lua flags=no-writes,allow-stale{lua.IF_SOUND}{lua.IS_THERE}\nlocal game, log, used_keys = unpack(KEYS)"

FIRST = Script(
    f"""{_READING}
if not is_there(game, log) then return false end
local expiry, length = {{}}, if_sound('LLEN', log) or 0
for n = 1, 3 do expiry[n] = math.max(redis.call('PEXPIRETIME', KEYS[n]), {NEVER}) end
local has_many = (if_sound('HLEN', used_keys) or 0) > {PIECE}
return {{
  if_sound('HGETALL', game) or {{}}, expiry, length, if_sound('LINDEX', log, -1) or '',
  if_sound('LRANGE', log, 0, {PIECE - 1}) or {{}}, has_many and '0' or '',
  not has_many and if_sound('HGETALL', used_keys) or {{}}
}}"""
)

# A log only grows, so while its last event is in place, all before it is as it was at the first call.
NEXT = Script(
    f"""{_READING}
local length, last, at, cursor = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3]), ARGV[4]
if length > 0 and if_sound('LINDEX', log, length - 1) ~= last then return false end
local scanned = cursor ~= '' and if_sound('HSCAN', used_keys, cursor, 'COUNT', {PIECE}) or {{'0', {{}}}}
return {{
  at < length and redis.call('LRANGE', log, at, math.min(at + {PIECE}, length) - 1) or {{}},
  scanned[1] ~= '0' and scanned[1] or '', scanned[2]
}}"""
)


class Copy(Struct):
    """A piece of a game's three keys. Most games are one piece, and of a damaged one parts are empty."""

    id: str
    fields: dict[bytes, bytes]  # in the last piece: the state, its stamp, and the webhook's cursor
    log: list[bytes]
    used_keys: dict[bytes, bytes]
    expiry: tuple[int, int, int]  # of those three, in milliseconds since the Unix epoch
    owed_since: int | None = None  # if a webhook is owed
    number: int = 0  # counts a game's pieces
    is_last: bool = True  # A game that went while it was being copied has no last piece.


class Copies:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    def every_game(self) -> Iterator[Copy]:
        self._find_primaries()
        for ids in scan.game_ids(self._client):
            for game_id in ids:
                yield from self._take(game_id)

    def owed_since(self, game_id: str, app: str) -> int | None:
        shard = keys.shard_of(game_id)
        names = (keys.webhooks(shard, app)[0], *old_indexes.webhooks(shard, app))  # The store may not be upgraded.
        found = self._client.call_many([(shard, ("ZSCORE", name, game_id)) for name in names])
        return min((int(float(since)) for since in found if since), default=None)

    def _find_primaries(self) -> None:
        """Without a write, which even a primary may refuse."""
        client, passed = self._client, set[Address]()
        while True:
            for shard in range(keys.SHARDS):
                client.call(shard, "EXISTS", keys.lobby(shard))  # This passes over dead hosts, and follows a cluster.
            hello, address = client.call_if_allowed(0, "HELLO") or [], client.topology.address(0)
            if dict(zip(hello[::2], hello[1::2], strict=True)).get(b"role") != b"replica":
                return
            if address in passed:
                log.warning("Only a replica of Redis answers, so the export may lack the latest moves.")
                return
            passed.add(address)
            client.topology.failed(address)

    def _take(self, game_id: str) -> Iterator[Copy]:
        """As of one moment. Only where the keys are too many for one piece can later ones be among them."""
        shard = keys.shard_of(game_id)
        names = keys.of_game(shard, game_id)
        while first := self._client.run(shard, FIRST, names, ()):
            fields, expiry, length, last, *piece = first
            number = at = 0
            while piece:
                entries, cursor, used_keys = piece
                at += len(entries)
                is_last = at >= length and not cursor
                own = _paired(fields) if is_last else {}
                yield Copy(game_id, own, entries, _paired(used_keys), tuple(expiry), None, number, is_last)
                if is_last:
                    return
                number, piece = number + 1, self._client.run(shard, NEXT, names, (length, last, at, cursor))


def _paired(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
