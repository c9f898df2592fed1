"""Sends a request, and repeats it until it is answered."""

import json
import random
import ssl
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import Any, TypeVar
from urllib.parse import urljoin

from urllib3 import BaseHTTPResponse, PoolManager, Retry, Timeout
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.util import Url, parse_url

from stammtisch import __version__
from stammtisch.client import network
from stammtisch.client.problem import Problem

T = TypeVar("T")

REDIRECTS = 3
CONNECT_SECONDS = 5
FIRST_PAUSE, LONGEST_PAUSE = 0.2, 3
LARGEST_REPLY = 64 * 2**20
_HEADERS = {"User-Agent": f"stammtisch/{__version__}", "Accept": "application/json", "Accept-Encoding": "gzip"}


class Passing(Problem):
    """One that may be gone at the next attempt."""


def pause(attempt: int, problem: Problem | None = None) -> float:
    """With jitter, so that all who lost one server do not come back in the same instant."""
    own = min(FIRST_PAUSE * 2.0 ** min(attempt, 10), LONGEST_PAUSE) * random.SystemRandom().uniform(0.5, 1)
    return own + ((problem and problem.retry_after) or 0)


def repeating(attempt: Callable[[], T], seconds: float) -> T:
    """It gives up at once if it is asked to wait for longer than it has left."""
    give_up_at, failures = time.monotonic() + seconds, 0
    while True:
        try:
            return attempt()
        except Passing as problem:
            if (left := give_up_at - time.monotonic()) <= (problem.retry_after or 0):
                raise Problem(**vars(problem)) from None
            time.sleep(min(pause(failures, problem), left))
        failures += 1


class Transport:
    def __init__(self, name: str) -> None:
        self.name = name  # of the service, for errors
        self._by_proxy: dict[Url | None, PoolManager] = {}

    def close(self) -> None:
        while self._by_proxy:
            pools = self._by_proxy.popitem()[1].pools
            for key in pools.keys():  # noqa: SIM118 It cannot be iterated, and `clear` leaves closing to the collector.
                pools[key].close()

    def fetch(self, method: str, url: str, headers: Mapping[str, str], body: bytes | None, timeout: float) -> bytes:
        """One attempt."""
        return self._body(self.open(method, url, headers, body, timeout), url)

    def open(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None, timeout: float
    ) -> BaseHTTPResponse:
        """One attempt, up to the head of a successful reply."""
        has_secrets = method != "GET" or "Authorization" in headers  # A body or an idempotency key can be one too.
        for _ in range(1 + REDIRECTS):  # Followed here, since each may lead to another proxy, or to none.
            try:
                response = self._connections(network.proxy_for(url)).urlopen(
                    method,
                    url,
                    body=body,
                    headers={**_HEADERS, **headers},
                    timeout=Timeout(connect=min(CONNECT_SECONDS, timeout), read=timeout),
                    retries=False,
                    redirect=False,
                    preload_content=False,
                )
                if not (location := response.get_redirect_location()):
                    break
                response.close()
                old, new = parse_url(url), parse_url(url := urljoin(url, location))
            except ValueError:
                raise Problem("unreachable", f"Cannot reach {self.name}: it leads to no valid URL") from None
            except HTTPError as error:
                raise self.failure(error, url) from None
            if has_secrets and (old.scheme, old.netloc) != (new.scheme, new.netloc):
                detail = f"{self.name} redirects to {new.scheme}://{new.netloc}. If you trust that, use it instead."
                raise Problem("redirected", detail, response.status)
        else:
            raise Problem("unreachable", f"Cannot reach {self.name}: too many redirects")
        if response.status >= 300:
            raise self._refusal(response, self._body(response, url))
        return response

    def decode(self, body: bytes) -> Any:
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            raise self.not_ours(200) from None

    def not_ours(self, status: int) -> Problem:
        return Problem("unexpected_reply", f"{self.name} did not answer as Stammtisch does (status {status}).", status)

    def failure(self, error: HTTPError, url: str) -> Problem:
        reason = getattr(error, "original_error", error)  # a proxy's
        cause = reason.__cause__ or reason.__context__ or reason
        through = f" through the proxy {proxy.netloc}" if (proxy := network.proxy_for(url)) else ""
        # A certificate that will not do, or a port with no TLS, stays so. A connection that is cut has a subclass.
        kind = Problem if type(cause) in (ssl.SSLError, ssl.SSLCertVerificationError) else Passing
        return kind("unreachable", f"Cannot reach {self.name}{through}: {cause}")

    def _connections(self, proxy: Url | None) -> PoolManager:
        return self._by_proxy.get(proxy) or self._by_proxy.setdefault(proxy, network.connections(proxy))

    def _body(self, response: BaseHTTPResponse, url: str) -> bytes:
        body = bytearray()
        try:
            with closing(response):  # One that was read to its end is back in the pool by then.
                while len(body) < LARGEST_REPLY and (part := response.read(2**16)):
                    body += part
        except HTTPError as error:
            raise self.failure(error, url) from None
        return bytes(body)

    def _refusal(self, response: BaseHTTPResponse, body: bytes) -> Problem:
        status, retry_after = response.status, None
        with suppress(InvalidHeader):
            retry_after = Retry().get_retry_after(response)
        kind = Passing if status in (408, 429) or status > 501 else Problem
        with suppress(Problem):
            match told := self.decode(body):
                case {"code": str(code), "detail": str(detail)}:
                    return kind(code, detail, status, told.get("errors", ()), told.get("params"), retry_after)
        if kind is Problem:
            return self.not_ours(status)
        code = "rate_limited" if status == 429 else "unreachable"
        return kind(code, f"Cannot reach {self.name}: status {status}", status, retry_after=retry_after)
