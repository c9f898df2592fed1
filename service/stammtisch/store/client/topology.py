"""Which Redis server holds a shard: a lone server, a Sentinel's primary, or a node of a cluster."""

import ssl
import threading
import time
from typing import Any

from redis.connection import AbstractConnection, Connection, SSLConnection, UnixDomainSocketConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

from stammtisch.store.client.url import Address, RedisUrl, parse

SENTINEL_RECHECK_SECONDS = 1.0
_DEFAULTS = {"protocol": 2, "socket_timeout": 2.0, "socket_connect_timeout": 1.0}
_SENTINEL_DEFAULTS = {"protocol": 2, "socket_timeout": 0.5, "socket_connect_timeout": 0.5}
# Python 3.13 turned this check on, and it refuses private authorities that were trusted before.
_TLS: dict[str, Any] = {"ssl_exclude_verify_flags": [ssl.VERIFY_X509_STRICT]}


def from_url(text: str) -> "Topology":
    url = parse(text)
    return SentinelTopology(url) if url.primary_name else Topology(url)


def _kind(url: RedisUrl) -> Any:
    return UnixDomainSocketConnection if url.unix else SSLConnection if url.tls else Connection


class Topology:
    """A lone server or a cluster. A cluster reveals itself by redirecting, so it needs no setting."""

    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._kind: type[AbstractConnection] = _kind(url)
        self._seeds = url.addresses
        self._routes: dict[int, Address] = {}
        # Rises when a server proves to be a replica. Its name may by now stand for another machine.
        self.demotions = 0
        self.changes = 0  # rises with every failure and redirection
        self.migrating: dict[int, float] = {}  # by shard, when a reply last showed that its slot is being moved
        self.is_cluster: bool | None = None  # None until a reply has shown it

    def address(self, shard: int) -> Address:
        return self._routes.get(shard) or self._seeds[0]

    def moved(self, shard: int, address: Address) -> None:
        self.changes += 1
        self.is_cluster = True
        self._routes[shard] = address
        if address not in self._seeds:
            self._seeds = [*self._seeds, address]

    def failed(self, address: Address) -> None:
        """Ask somebody else next time."""
        self.changes += 1
        self._routes = {shard: known for shard, known in list(self._routes.items()) if known != address}
        self._try_last(address)

    def connection(self, address: Address) -> AbstractConnection:
        """A new connection, not yet open. It never retries by itself."""
        return self._connection(address, _DEFAULTS | self._url.options)

    def _connection(self, address: Address, options: dict[str, Any]) -> AbstractConnection:
        host, port = address
        where = {"path": host} if self._url.unix else {"host": host, "port": port}
        return self._kind(**options, **where, **(_TLS if self._url.tls else {}))

    def _try_last(self, address: Address) -> None:
        self._seeds = sorted(self._seeds, key=lambda seed: seed == address)


class SentinelTopology(Topology):
    """The seeds are Sentinels. While none of them answers, the last known primary stays in use."""

    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url)
        self._sentinels: dict[Address, Any] = {
            seed: self._connection(seed, _SENTINEL_DEFAULTS | url.sentinel_options) for seed in self._seeds
        }
        self._asking = threading.Lock()
        self._ask_at = 0.0
        self._primary: Address | None = None
        self._trouble = "no answer yet"

    def address(self, shard: int) -> Address:
        # A deposed primary may go on taking writes, so even a working address is checked again.
        # One caller asks, and the others wait for it only if they have no address at all.
        if time.monotonic() >= self._ask_at and self._asking.acquire(timeout=0 if self._primary else 1):
            try:
                if time.monotonic() >= self._ask_at:
                    self._primary = self._ask() or self._primary
                    self._ask_at = time.monotonic() + (SENTINEL_RECHECK_SECONDS if self._primary else 0)
            finally:
                self._asking.release()
        if self._primary is None:
            raise RedisConnectionError(f"no Sentinel names the primary: {self._trouble}")
        return self._primary

    def failed(self, address: Address) -> None:
        self.changes += 1
        self._ask_at = 0.0

    def _ask(self) -> Address | None:
        for seed in self._seeds:
            connection = self._sentinels[seed]
            try:
                # SENTINEL MASTERS would name the old primary until every replica has followed the new one.
                connection.send_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.primary_name)
                if reply := connection.read_response():
                    return reply[0].decode(), int(reply[1])
                self._trouble = "its name is not known"
            except (RedisError, OSError) as error:
                self._trouble = str(error)
            self._try_last(seed)
        return None
