"""Keeps a process subscribed to each shard at the server that has it.

A message only wakes: the woken reads the truth from the store.
"""

import logging
import threading
import time
from collections import defaultdict

from redis.exceptions import RedisError

from stammtisch import metrics
from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient, StoreUnavailable
from stammtisch.store.client.url import Address
from stammtisch.store.subscriber import Listener, Subscriber

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
COMPLAIN_AFTER_SECONDS = 2
MIGRATING_SECONDS = 3  # A web process meets a migration with each pulse.


class Wakeups:
    def __init__(self, client: RetryingClient) -> None:
        self.away: set[int] = set()  # The shards that do not answer. Their listeners are called when they are back.
        self.closed = False
        self._client = client
        self._listeners: dict[bytes, Listener] = {}
        self._subscribers: dict[int, Subscriber] = {}  # by shard
        self._lock = threading.Lock()
        self._started = self._complained = False

    @property
    def deaf(self) -> set[int]:
        """The shards that answer, but from which no wake-up comes. Listeners must look there for themselves."""
        heard = {shard for shard, subscriber in self._subscribers.copy().items() if subscriber.hearing}
        # A game that has moved publishes at its new node, where nobody can subscribe until the whole slot has.
        lately = time.monotonic() - MIGRATING_SECONDS
        heard -= {shard for shard, at in self._client.topology.migrating.copy().items() if at > lately}
        return set(range(keys.SHARDS)) - self.away - heard

    @property
    def hearing(self) -> bool:
        return not (self.away or self.deaf)

    def listen(self, channel: str, listener: Listener) -> None:
        """One listener a channel. It is called on a subscriber's thread and must not block."""
        with self._lock:
            self._listeners[name := channel.encode()] = listener
            self._send("SSUBSCRIBE", name)
            start, self._started = not self._started, True
        if start:
            threading.Thread(target=self._run, name="wakeups", daemon=True).start()

    def stop_listening(self, channel: str) -> None:
        with self._lock:
            self._listeners.pop(name := channel.encode(), None)
            self._send("SUNSUBSCRIBE", name)

    def close(self) -> None:
        self.closed = True

    def _send(self, command: str, channel: bytes) -> None:
        if subscriber := self._subscribers.get(keys.shard_in(channel)):
            subscriber.send(command, channel)

    def _run(self) -> None:
        heard_at, trouble = time.monotonic(), None
        while not self.closed:
            if self.hearing:
                heard_at, trouble = time.monotonic(), None
            elif self.away:
                trouble = "Redis, or a node of it, does not answer"
            else:
                trouble = next((each.trouble for each in self._subscribers.values() if each.trouble), trouble)
            self._report(trouble if time.monotonic() - heard_at >= COMPLAIN_AFTER_SECONDS else None)
            in_doubt = list(range(keys.SHARDS))
            try:
                in_doubt = [shard for shard in in_doubt if self._is_in_doubt(shard)]
                self._subscribe(self._find(in_doubt))
            except (RedisError, StoreUnavailable):
                self.away = set(in_doubt)
            time.sleep(LOOK_SECONDS)
        for subscriber in self._subscribers.values():
            subscriber.end("closed")
        metrics.WAKEUPS_DOWN.dec(self._complained)

    def _is_in_doubt(self, shard: int) -> bool:
        subscriber = self._subscribers.get(shard)
        if subscriber is None or shard in self.away:
            return True
        if subscriber.trouble:
            return time.monotonic() >= subscriber.retry_at
        return not self._is_at(subscriber, self._client.topology.address(shard))

    def _is_at(self, subscriber: Subscriber, address: Address) -> bool:
        return (subscriber.address, subscriber.demotions) == (address, self._client.topology.demotions)

    def _find(self, shards: list[int]) -> dict[int, Address]:
        """Only a command with a key is redirected, and so teaches which node of a cluster has a shard."""
        replies = self._client.call_reachable([(shard, ("EXISTS", keys.lobby(shard))) for shard in shards])
        found = [shard for shard, reply in zip(shards, replies, strict=True) if reply is not None]
        # What was published while a shard seemed to be away may have been missed, or put aside.
        for shard in self.away.intersection(found, self._subscribers):
            self._subscribers[shard].end("its server was away")
        self.away = set(shards) - set(found)
        return {shard: self._client.topology.address(shard) for shard in found}

    def _subscribe(self, addresses: dict[int, Address]) -> None:
        wanted = defaultdict(list)
        for shard, address in addresses.items():
            if (old := self._subscribers.get(shard)) and not self._is_at(old, address):
                old.end("a shard has moved to another server")
        for shard, address in addresses.items():
            if (old := self._subscribers.get(shard)) is None or old.trouble:
                wanted[address].append(shard)
        for address, shards in wanted.items():
            sound = (each for each in self._subscribers.values() if self._is_at(each, address) and not each.trouble)
            subscriber = next(sound, None) or Subscriber(self._client, address, self._listeners)
            with self._lock:
                channels = defaultdict(list)
                for channel in self._listeners:
                    channels[keys.shard_in(channel)].append(channel)
                for shard in shards:
                    self._subscribers[shard] = subscriber
                    subscriber.take(shard, channels[shard])

    def _report(self, trouble: str | None) -> None:
        if trouble and not self._complained:
            metrics.WAKEUPS_DOWN.inc()
            log.warning("Wake-ups cannot be had, so this process polls Redis for news: %s", trouble)
        elif self._complained and not trouble:
            metrics.WAKEUPS_DOWN.dec()
            log.info("Wake-ups arrive again.")
        self._complained = bool(trouble)
