"""The lists in which apps find games.

In each shard they share one sorted set, ordered by its members: a list's name, when a game was opened, and its id.
So a script's keys do not depend on the lists that a game was in before.
"""

from collections.abc import Sequence

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.games import Listed
from stammtisch.store.listings import Place

SWEEP_AT_ONCE = 100

# A commit since the game was read may have made newer entries. But not every commit lists a game that has none.
RELIST = Script(
    f"""#!lua flags=allow-oom{lua.LIST_UNDER}
local id, stamp, entries, expires_at = unpack(ARGV)
local current = redis.call('HGET', KEYS[4], 'stamp')
if not current or current ~= stamp and redis.call('HEXISTS', KEYS[2], id) == 1 then return end
list_under(KEYS[1], KEYS[2], KEYS[3], id, entries, expires_at)"""
)

# A move may put off a game's expiry without a word to these lists, so a game that is still there gets a new date.
# One that lingers for a webhook stays due until it has been sealed.
DROP_IF_GONE = Script(
    f"""#!lua flags=allow-oom{lua.LIST_UNDER}{lua.FATE}
local now, lingering = tonumber(ARGV[1]), {{}}
for n = 4, #KEYS do
  local id, left = ARGV[n - 2], redis.call('PTTL', KEYS[n])
  if left == -2 then
    list_under(KEYS[1], KEYS[2], KEYS[3], id, '')
    redis.call('ZREM', KEYS[3], id)
  elseif fate(KEYS[n]) ~= {lua.LIVE} then
    list_under(KEYS[1], KEYS[2], KEYS[3], id, '')
    redis.call('ZADD', KEYS[3], now + 1000, id)
    lingering[#lingering + 1] = id
  else
    if redis.pcall('HEXISTS', KEYS[n], 'webhook') == 1 then left = left - {lua.LINGER_MS} end
    redis.call('ZADD', KEYS[3], 'XX', now + math.max(left, 0) + 1000, id)
  end
end
return lingering"""
)

STRIKE = Script(
    """#!lua flags=allow-oom
local id, name = unpack(ARGV)
for _, entry in ipairs(redis.call('ZRANGE', KEYS[1], '[' .. name, '(' .. name .. '~', 'BYLEX')) do
  if entry:sub(-#id) == id then redis.call('ZREM', KEYS[1], entry) end
end"""
)


class AppLists:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client

    def newest(self, lists: Sequence[str], before: Place | None, count: int) -> dict[Place, str]:
        """The first `count` places in these lists together, and for each the list that it was last seen in."""
        # Games fall evenly into the shards, so each is asked for little more than its share, and again if need be.
        share = 2 * count // keys.SHARDS + 3
        ends = {(shard, name): _after(name, before) for name in lists for shard in range(keys.SHARDS)}
        asking, found = list(ends), dict[Place, str]()
        while asking:
            replies = self._client.call_many(
                [
                    (shard, ("ZRANGE", keys.app_lists(shard)[0], ends[shard, name], f"[{name}", *_down(share)))
                    for shard, name in asking
                ]
            )
            unfinished: dict[tuple[int, str], Place] = {}
            for (shard, name), entries in zip(asking, replies, strict=True):
                places = [_place(entry) for entry in entries]
                found |= dict.fromkeys(places, name)
                if len(places) == share:
                    unfinished[shard, name], ends[shard, name] = places[-1], _after(name, places[-1])
            found = dict(sorted(found.items(), reverse=True)[:count])
            asking = [part for part, last in unfinished.items() if len(found) < count or last > min(found)]
        return found

    def only_game_in(self, name: str) -> str | None:
        """Of a list that is kept in the shard of its name."""
        found = self.oldest_in_first_of(keys.shard_of(name), [name])
        return found[1] if found else None

    def oldest_in_first_of(self, shard: int, lists: Sequence[str]) -> tuple[str, str] | None:
        """The first of these lists that has a game in this shard, and the id of its oldest."""
        key = keys.app_lists(shard)[0]
        replies = self._client.call_many(
            [(shard, ("ZRANGE", key, f"[{name}", _after(name), "BYLEX", "LIMIT", 0, 1)) for name in lists]
        )
        return next(((name, _place(found[0])[1]) for name, found in zip(lists, replies, strict=True) if found), None)

    def strike(self, name: str, game_id: str) -> None:
        """Out of one list, for a game that is too damaged to say where it belongs."""
        shard = keys.shard_of(game_id)
        self._client.run(shard, STRIKE, keys.app_lists(shard)[:1], (game_id, name))

    def relist(self, game_id: str, stamp: bytes, listed: Listed) -> None:
        shard = keys.shard_of(game_id)
        names = (*keys.app_lists(shard), keys.of_game(shard, game_id)[0])
        self._client.run(shard, RELIST, names, (game_id, stamp, listed.entries, listed.expires_at))

    def drop_if_gone(self, game_ids: Sequence[str], now: int) -> list[str]:
        """Returns those of them that linger for a webhook."""
        lingering = []
        for shard in set(map(keys.shard_of, game_ids)):
            ids = [game_id for game_id in game_ids if keys.shard_of(game_id) == shard]
            names = (*keys.app_lists(shard), *(keys.of_game(shard, game_id)[0] for game_id in ids))
            lingering += self._client.run(shard, DROP_IF_GONE, names, (now, *ids))
        return [game_id.decode() for game_id in lingering]

    def maybe_expired(self, now: int) -> list[str]:
        """Some of each shard."""
        replies = self._client.call_reachable(
            [
                (shard, ("ZRANGE", keys.app_lists(shard)[2], "-inf", now, "BYSCORE", "LIMIT", 0, SWEEP_AT_ONCE))
                for shard in range(keys.SHARDS)
            ]
        )
        return [game_id.decode() for ids in replies for game_id in ids or ()]


def _after(name: str, place: Place | None = None) -> str:
    return f"({name}{place[0]:015d}{place[1]}" if place else f"({name}~"


def _down(count: int) -> tuple[str | int, ...]:
    return "BYLEX", "REV", "LIMIT", 0, count


def _place(entry: bytes) -> Place:
    return int(entry[-47:-32]), entry[-32:].decode()
