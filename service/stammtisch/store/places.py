"""The places that open streams and long polls hold, on all replicas together.

Giving one up is not saved, so Redis can remember a place that nobody holds: after a restart, a failed release or a
replica's death. So a place counts only while its process vouches for its *batch*, and after any trouble with Redis a
process starts a new batch.
"""

import itertools
import secrets
import threading
import time
from typing import Any

from stammtisch.store import keys, lua
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.limits import Quota

VOUCH_SECONDS = 3
VOUCHED_FOR_MS = 8000

# 0 if the place is granted, and otherwise the batches that hold the places. Old places name no batch.
TAKE = Script(
    f"""#!lua flags=allow-oom{lua.UNSAVED}
local holder, former, most, now, span = unpack(ARGV)
unsaved()
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
if former ~= '' then redis.call('ZREM', KEYS[1], former) end
if not redis.call('ZSCORE', KEYS[1], holder) and redis.call('ZCARD', KEYS[1]) >= tonumber(most) then
  local void, held, kept, batches = {{}}, 0, {{}}, {{}}
  for n = 6, #ARGV do void[ARGV[n]] = true end
  for _, other in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
    local batch = other:match('^(.*):')
    if void[batch] then redis.call('ZREM', KEYS[1], other) else held = held + 1 end
    if batch and not kept[batch] then kept[batch] = true; batches[#batches + 1] = batch end
  end
  if held >= tonumber(most) then return batches end
end
redis.call('ZADD', KEYS[1], now + span, holder)
redis.call('PEXPIRE', KEYS[1], span)
return 0"""
)

RELEASE = Script(f"#!lua flags=allow-oom{lua.UNSAVED}\nunsaved()\nreturn redis.call('ZREM', KEYS[1], ARGV[1])")
VOUCH = Script(f"#!lua flags=allow-oom{lua.UNSAVED}\nunsaved()\nreturn redis.call('SET', KEYS[1], 1, 'PX', ARGV[1])")


def _key(name: str) -> tuple[int, str]:
    shard = keys.shard_of(name)
    return shard, keys.limit(shard, name)


class Places:
    def __init__(self, client: RetryingClient) -> None:
        self._client = client
        self._process = secrets.token_urlsafe(6)
        self._numbers = itertools.count()
        self._held: set[str] = set()
        self._vouched = ("", 0.0)  # for which batch, and when
        self._keeping = threading.Lock()
        self._failures = 0
        self._closed = False

    @property
    def batch(self) -> str:
        return f"{self._process}.{self._client.topology.changes + self._failures}"

    def is_current(self, holder: str) -> bool:
        return holder.rpartition(":")[0] == self.batch

    def take(self, quota: Quota, now: int, former: str = "") -> str | None:
        """The holder's name, or None if no place is free. It lapses after the quota's window unless taken again."""
        holder = f"{self._vouch()}:{next(self._numbers)}"
        args = (holder, former, quota.most, now, quota.window_ms)
        batches = self._try(TAKE, quota.name, *args)
        if batches and (void := self._void([batch.decode() for batch in batches])):
            batches = self._try(TAKE, quota.name, *args, *void)
        if isinstance(batches, list):
            return None
        self._held.discard(former)
        self._held.add(holder)
        if self._keeping.acquire(blocking=False):
            threading.Thread(target=self._keep_vouching, name="places", daemon=True).start()
        return holder

    def release(self, quota: Quota, holder: str) -> None:
        self._held.discard(holder)
        self._try(RELEASE, quota.name, holder)

    def close(self) -> None:
        self._closed = True

    def _try(self, script: Script, name: str, *args: str | int) -> Any:
        """None if Redis fails, which ends the batch. A node that is down must not stop the others' streams."""
        shard, key = _key(name)
        [reply] = self._client.try_many(script, [(shard, [key], args)])
        self._failures += reply is None
        return reply

    def _void(self, batches: list[str]) -> list[str]:
        others = [batch for batch in batches if batch != self.batch]
        names = [_key(f"batch:{batch}") for batch in others]
        vouched = self._client.call_many([(shard, ("EXISTS", key)) for shard, key in names])
        return [batch for batch, exists in zip(others, vouched, strict=True) if not exists]

    def _vouch(self) -> str:
        batch, (last, at) = self.batch, self._vouched
        if batch != last or time.monotonic() - at >= VOUCH_SECONDS:
            self._vouched = batch, time.monotonic()
            self._try(VOUCH, f"batch:{batch}", VOUCHED_FOR_MS)
        return batch

    def _keep_vouching(self) -> None:
        while not self._closed:
            time.sleep(VOUCH_SECONDS / 3)
            if self._held:
                self._vouch()
