"""One connection that is subscribed to channels of the shards on one Redis server."""

import itertools
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from redis.exceptions import AskError, ClusterDownError, RedisError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeout

from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.client.url import Address

# Gets the message, or None whenever the subscription starts or restarts, since news may have been missed.
Listener = Callable[[bytes | None], None]

QUIET_SECONDS = 3  # after this the process sends itself a message
RETRY_REFUSED_SECONDS = 2

# It goes the way of a commit's wake-up, and like a commit it is refused by a replica.
ECHO = Script("#!lua flags=allow-oom\nredis.pcall('SPUBLISH', ARGV[1], '')")


class Subscriber:
    """It mends nothing: at any trouble it ends, and `Wakeups` makes another."""

    def __init__(self, client: RetryingClient, address: Address, listeners: Mapping[bytes, Listener]) -> None:
        self.address, self.demotions = address, client.topology.demotions
        self.hearing = False
        self.trouble: str | None = None  # why it has ended
        self.retry_at = 0.0
        self._client, self._listeners = client, listeners
        self._name = secrets.token_hex(8)
        self._echoes: dict[bytes, int] = {}
        self._turns = itertools.count()
        self._lock = threading.Lock()
        connection: Any = client.topology.connection(address)
        self._connection = connection
        try:
            connection.connect()
        except (RedisError, OSError) as error:
            self._end_for(error)
        else:
            threading.Thread(target=self._run, name="subscriber", daemon=True).start()

    def take(self, shard: int, channels: Iterable[bytes]) -> None:
        """One command takes the channels of one slot only."""
        echo = keys.echo_channel(shard, self._name).encode()
        self._echoes[echo] = shard
        self.send("SSUBSCRIBE", *channels, echo)

    def send(self, *command: str | bytes) -> None:
        with self._lock:
            if not self.trouble:
                try:
                    self._connection.send_command(*command)
                except (RedisError, OSError) as error:
                    self._end_for(error)

    def end(self, trouble: str, pause: float = 0) -> None:
        if not self.trouble:
            self.retry_at, self.trouble, self.hearing = time.monotonic() + pause, trouble, False

    def _end_for(self, error: Exception) -> None:
        if isinstance(error, ResponseError):
            passes = isinstance(error, AskError | ClusterDownError)
            self.end(str(error).partition("with args")[0][:160], 0 if passes else RETRY_REFUSED_SECONDS)
        else:
            self.end(f"the subscription was lost ({type(error).__name__})")

    def _run(self) -> None:
        try:
            self._deliver()
        except Exception as error:
            self._end_for(error)
        with self._lock:
            self.hearing = False
            self._connection.disconnect()

    def _deliver(self) -> None:
        heard_at, awaits_echo = time.monotonic(), False
        while not self.trouble:
            try:
                kind, channel, message = self._connection.read_response(disconnect_on_error=False)
            except RedisTimeout:
                if awaits_echo:
                    self.end("a message that this process published did not reach it", RETRY_REFUSED_SECONDS)
                elif awaits_echo := time.monotonic() - heard_at > QUIET_SECONDS:
                    shards = list(self._echoes.values())
                    self._send_echo(shards[next(self._turns) % len(shards)])
                continue
            if kind == b"smessage":
                heard_at, awaits_echo, self.hearing = time.monotonic(), False, True
            elif kind == b"sunsubscribe":
                if channel in self._echoes:  # Only the server ends that one.
                    self.end("a slot has moved to another node")
                continue
            elif channel in self._echoes and not (self.hearing or awaits_echo):
                awaits_echo = True
                self._send_echo(self._echoes[channel])
            if listener := self._listeners.get(channel):
                listener(message if kind == b"smessage" else None)

    def _send_echo(self, shard: int) -> None:
        self._client.run(shard, ECHO, keys.pulse(shard)[:1], (keys.echo_channel(shard, self._name),))
