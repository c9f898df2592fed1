"""Sends commands to Redis, with one retry policy for every topology.

It holds redis-py connections itself, not through its clients: WAIT must follow a write on the same connection, each
client class retries differently, and none of them lets concurrent requests share a round trip.
"""

import hashlib
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis.exceptions import (
    AskError,
    ClusterCrossSlotError,
    MovedError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisError,
    ResponseError,
    TryAgainError,
)
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import TimeoutError as RedisTimeout

from stammtisch.store.client.connection import Command, SharedConnection
from stammtisch.store.client.topology import Topology
from stammtisch.store.client.url import Address

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.5
REPLICA_WAIT_MS = 1000
ASK_SILENT_SECONDS = 0.1


class StoreUnavailable(Exception):
    """Redis did not confirm the command. A write may or may not have been made."""


class Script:
    """A Lua script. It must be harmless to run twice, as a lost reply makes it run again."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def command(self, keys: Sequence[str], args: Command) -> Command:
        return ("EVALSHA", self.sha, len(keys), *keys, *args)

    def in_full(self, command: Command) -> Command:
        """The same run, for a server that has not loaded it."""
        return ("EVAL", self.source, *command[2:])


def _target(redirect: AskError, asked: Address) -> Address:
    # A node that does not know its own name leaves the host out.
    return redirect.host or asked[0], redirect.port


def _reason(error: Exception) -> str:
    # Some errors quote the command, and with it the cards.
    return f"{type(error).__name__}: {str(error).partition('with args')[0][:160]}"


class RetryingClient:
    def __init__(self, topology: Topology, wait_replicas: int = 0) -> None:
        self.topology = topology
        self.wait_replicas = wait_replicas
        self._connections: dict[tuple[Address, bool], SharedConnection] = {}
        self._silent: dict[Address, threading.Lock] = {}  # held while one thread asks whether the node is back
        self._complained_at = float("-inf")

    def call(self, shard: int, *command: str | bytes | int) -> Any:
        return self._send(shard, command, None, replicated=False)

    def call_if_allowed(self, shard: int, *command: str | bytes | int) -> Any:
        """For a command that the server may bar or not know: a refusal gives None. It is sent once."""
        reply = self.call_once(shard, *command)
        return None if isinstance(reply, ResponseError) else reply

    def call_once(self, shard: int, *command: str | bytes | int) -> Any:
        """A refusal is returned, as a ResponseError."""
        address = None
        try:
            address = self.topology.address(shard)
            return self._exchange(address, [command])[0]
        except (RedisError, OSError) as error:
            if address:
                self._give_up_on(address)
            raise self._unavailable(_reason(error)) from None

    def is_cluster(self) -> bool:
        if self.topology.is_cluster is None:
            reply = self.call_once(0, "EXISTS", "st:{0}:none", "st:{1}:none")
            if isinstance(reply, ResponseError) and not isinstance(reply, ClusterCrossSlotError | MovedError):
                raise self._unavailable(_reason(reply))
            self.topology.is_cluster = isinstance(reply, ResponseError)
        return self.topology.is_cluster

    def count_existing(self, keys: Sequence[str]) -> int | None:
        """Keys of any shards, in one command. None on a cluster, which takes no such command."""
        if not keys:
            return 0
        count: int | None = None if self.is_cluster() else self.call_if_allowed(0, "EXISTS", *keys)
        return count

    def run(self, shard: int, script: Script, keys: Sequence[str], args: Command, replicated: bool = False) -> Any:
        """With `replicated`, return only once `wait_replicas` replicas have what the script wrote."""
        return self._send(shard, script.command(keys, args), script, replicated)

    def call_many(self, commands: Sequence[tuple[int, Command]]) -> list[Any]:
        """Read from many shards in one round trip for each server."""
        replies = self._gather(commands)
        return [
            replies[place] if place in replies else self.call(shard, *command)
            for place, (shard, command) in enumerate(commands)
        ]

    def call_reachable(self, commands: Sequence[tuple[int, Command]]) -> list[Any]:
        """As `call_many`, but with None for shards that are away while others answer."""
        replies = self._gather(commands)
        return [replies.get(place) for place in range(len(commands))] if replies else self.call_many(commands)

    def try_many(self, script: Script, runs: Sequence[tuple[int, Sequence[str], Command]]) -> list[Any]:
        """Run a script for each shard, keys and arguments, with no retry. A run that fails gives None."""
        replies = self._gather([(shard, script.command(keys, args)) for shard, keys, args in runs], script)
        return [replies.get(place) for place in range(len(runs))]

    def close(self) -> None:
        for connection in list(self._connections.values()):
            connection.hang_up()

    def _connection(self, address: Address, wait: bool = False) -> SharedConnection:
        """Writes that wait for replicas have a connection of their own, so that they hold up no read."""
        if connection := self._connections.get((address, wait)):
            return connection
        closing: list[Command] = [("WAIT", self.wait_replicas, REPLICA_WAIT_MS)] if wait else []
        connection = SharedConnection(self.topology.connection(address), closing)
        return self._connections.setdefault((address, wait), connection)

    def _exchange(self, address: Address, commands: Sequence[Command], wait: bool = False) -> list[Any]:
        """Nobody waits twice for a cluster's node that has fallen silent, or it would hold up the others' games."""
        if asking := self._silent.get(address):
            if asking.acquire(blocking=False):
                threading.Thread(target=self._ask_if_back, args=(address, asking), name="node", daemon=True).start()
            raise RedisConnectionError(f"the node {address[0]}:{address[1]} has stopped answering")
        try:
            return self._connection(address, wait).exchange(commands)
        except RedisTimeout:
            if self.topology.is_cluster:
                self._silent.setdefault(address, threading.Lock())
            raise

    def _ask_if_back(self, address: Address, asking: threading.Lock) -> None:
        try:
            self._connection(address).exchange([("PING",)])
        except (RedisError, OSError):
            time.sleep(ASK_SILENT_SECONDS)
            asking.release()
        else:
            del self._silent[address]

    def _gather(self, commands: Sequence[tuple[int, Command]], script: Script | None = None) -> dict[int, Any]:
        """By place, the replies that can be had without waiting. Each server gets one chance to fail."""
        replies: dict[int, Any] = {}
        failed: set[Address] = set()
        commands, pending = list(commands), list(range(len(commands)))
        for _ in range(4):  # past a dead server, a redirection, and a script that is not loaded
            batches = defaultdict(list)
            try:
                for place in pending:
                    batches[self.topology.address(commands[place][0])].append(place)
            except RedisError:
                break
            pending = []
            for address in batches.keys() - failed:
                try:
                    answers = self._exchange(address, [commands[place][1] for place in batches[address]])
                except (RedisError, OSError):
                    failed.add(address)
                    self._give_up_on(address)
                    pending += batches[address]
                    continue
                for place, answer in zip(batches[address], answers, strict=True):
                    if isinstance(answer, MovedError):
                        self.topology.moved(commands[place][0], _target(answer, address))
                        pending.append(place)
                    elif isinstance(answer, AskError | TryAgainError):
                        self.topology.migrating[commands[place][0]] = time.monotonic()
                    elif isinstance(answer, NoScriptError) and script:
                        shard, command = commands[place]
                        commands[place] = shard, script.in_full(command)
                        pending.append(place)
                    elif not isinstance(answer, ResponseError):
                        replies[place] = answer
        return replies

    def _give_up_on(self, address: Address) -> None:
        for wait in (False, True):
            self._connection(address, wait).hang_up()
        self.topology.failed(address)

    def _send(self, shard: int, command: Command, script: Script | None, replicated: bool) -> Any:
        give_up_at = time.monotonic() + RETRY_SECONDS
        wait = replicated and self.wait_replicas > 0
        detour: Address | None = None
        failures = 0
        while True:
            address, asking, detour = detour, [("ASKING",)] * (detour is not None), None
            try:
                address = address or self.topology.address(shard)
                reply, *copies = self._exchange(address, [*asking, command], wait)[len(asking) :]
                if isinstance(reply, ResponseError):
                    raise reply
                if wait and isinstance(copies[0], ResponseError):
                    raise self._unavailable(f"STAMMTISCH_WAIT_REPLICAS is set, and WAIT failed: {_reason(copies[0])}")
                if wait and copies[0] < self.wait_replicas:
                    raise self._unavailable("too few Redis replicas confirmed the write")
                return reply
            except NoScriptError:
                assert script is not None
                command = script.in_full(command)
                continue
            except OutOfMemoryError:
                raise self._unavailable("Redis is full") from None
            except AskError as redirect:
                assert address is not None
                target = _target(redirect, address)
                if isinstance(redirect, MovedError):
                    self.topology.moved(shard, target)
                else:
                    detour = target
                reason = "the Redis cluster keeps redirecting"
            except TryAgainError:
                reason = "the Redis cluster is moving this shard's slot"
            except (RedisError, OSError) as error:
                reason = _reason(error)
                if isinstance(error, ReadOnlyError):
                    self.topology.demotions += 1
                if address:
                    self._give_up_on(address)
            failures += 1
            if failures > 1:
                if time.monotonic() > give_up_at:
                    raise self._unavailable(reason)
                time.sleep(min(0.02 * failures, 0.2))

    def _unavailable(self, reason: str) -> StoreUnavailable:
        if time.monotonic() - self._complained_at > 5:
            self._complained_at = time.monotonic()
            log.warning("The store is unavailable: %s", reason)
        return StoreUnavailable(reason)
