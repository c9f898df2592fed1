"""A process's one subscriber connection. A message only wakes: the woken reads the truth from the store."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any

from redis.exceptions import RedisError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeout

from stammtisch import metrics
from stammtisch.store import keys
from stammtisch.store.client.retries import RetryingClient, Script
from stammtisch.store.client.url import Address

log = logging.getLogger(__name__)

# Gets the message, or None whenever the subscription starts or restarts, since news may have been missed.
Listener = Callable[[bytes | None], None]

RECONNECT_SECONDS = 0.25
RETRY_REFUSED_SECONDS = 2
QUIET_SECONDS = 3  # after this the process sends itself a message
COMPLAIN_AFTER_SECONDS = 2

# It goes the way of a commit's wake-up, and like a commit it is refused by a replica.
ECHO = Script("#!lua flags=allow-oom\nredis.pcall('PUBLISH', ARGV[1], '')")


class Wakeups:
    def __init__(self, client: RetryingClient) -> None:
        self.hearing = False  # While it is not, listeners must look for themselves.
        self._client = client
        self._echo_channel = keys.echo_channel(secrets.token_hex(8))
        self._listeners: dict[bytes, Listener] = {}
        self._lock = threading.Lock()
        self._connection: Any = None
        self._started = self.closed = self._complained = False
        self._deaf_since = 0.0

    def listen(self, channel: str, listener: Listener) -> None:
        """One listener a channel. It is called on the subscriber's thread and must not block."""
        self._listeners[channel.encode()] = listener
        with self._lock:
            start, self._started = not self._started, True
            self._send("SUBSCRIBE", channel)
        if start:
            threading.Thread(target=self._run, name="wakeups", daemon=True).start()

    def stop_listening(self, channel: str) -> None:
        self._listeners.pop(channel.encode(), None)
        with self._lock:
            self._send("UNSUBSCRIBE", channel)

    def close(self) -> None:
        self.closed = True

    def _send(self, *command: str | bytes) -> None:
        if self._connection is not None:
            try:
                self._connection.send_command(*command)
            except (RedisError, OSError):
                self._connection = None  # The reader starts over.

    def _run(self) -> None:
        topology, self._deaf_since = self._client.topology, time.monotonic()
        while not self.closed:
            address: Address | None = None
            pause = RECONNECT_SECONDS
            try:
                address = topology.address(0)
                self._subscribe(address)
            except (ResponseError, _NoEcho) as error:
                self._complain(str(error).partition("with args")[0][:160])
                pause = RETRY_REFUSED_SECONDS
            except Exception as error:
                self._complain(f"the subscription was lost ({type(error).__name__})")
                if address:
                    topology.failed(address)
            time.sleep(pause)
        metrics.WAKEUPS_DOWN.dec(self._complained)

    def _subscribe(self, address: Address) -> None:
        """Deliver messages until the connection fails or the primary moves."""
        topology = self._client.topology
        connection: Any = topology.connection(address)
        demotions, echo = topology.demotions, self._echo_channel.encode()
        try:
            connection.connect()
            with self._lock:
                self._connection = connection
                self._send("SUBSCRIBE", *self._listeners, echo)
            heard_at, awaits_echo = time.monotonic(), False
            while self._connection is connection and not self.closed:
                if topology.address(0) != address or topology.demotions != demotions:
                    return
                try:
                    kind, channel, message = connection.read_response(disconnect_on_error=False)
                except RedisTimeout:
                    if awaits_echo:
                        raise _NoEcho("a message that this process published did not reach it") from None
                    if awaits_echo := time.monotonic() - heard_at > QUIET_SECONDS:
                        self._send_echo()
                    continue
                if kind == b"message":
                    heard_at, awaits_echo = time.monotonic(), False
                    if not self.hearing:
                        self._hear_again()
                elif channel == echo:
                    awaits_echo = True
                    self._send_echo()
                if kind in (b"message", b"subscribe") and (listener := self._listeners.get(channel)):
                    listener(message if kind == b"message" else None)
        finally:
            if self.hearing:
                self.hearing, self._deaf_since = False, time.monotonic()
            with self._lock:
                self._connection = None
            connection.disconnect()

    def _send_echo(self) -> None:
        self._client.run(0, ECHO, [keys.PULSE], (self._echo_channel,))

    def _complain(self, reason: str) -> None:
        if not self._complained and not self.closed and time.monotonic() - self._deaf_since >= COMPLAIN_AFTER_SECONDS:
            self._complained = True
            metrics.WAKEUPS_DOWN.inc()
            log.warning("Wake-ups cannot be had, so this process polls Redis for news: %s", reason)

    def _hear_again(self) -> None:
        self.hearing = True
        if self._complained:
            self._complained = False
            metrics.WAKEUPS_DOWN.dec()
            log.info("Wake-ups arrive again.")


class _NoEcho(Exception):
    pass
