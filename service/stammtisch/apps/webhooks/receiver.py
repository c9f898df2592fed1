"""Signs a batch and posts it to an app's URL."""

import base64
import hmac
import logging
import socket
import ssl
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import urllib3
from msgspec import Struct
from urllib3.connection import HTTPConnection

from stammtisch import __version__, outgoing

TIMEOUT_SECONDS = 15
LONGEST_REPLY = 64 * 1024  # It is read only so that the connection can be used again.
LONGEST_WAIT_SECONDS = 3600
WANTS_LESS = (410, 429, 503)

# Some load balancers drop an idle connection without a word, and the next post on it would time out.
_KEEP_ALIVE = [
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    (socket.IPPROTO_TCP, getattr(socket, "TCP_KEEPALIVE", None) or socket.TCP_KEEPIDLE, 60),  # macOS has the first
]

logging.getLogger("urllib3").setLevel(logging.ERROR)  # It would log the URL, which may hold a secret.


class Failure(Struct, frozen=True):
    why: str  # in words that hold nothing of the URL
    wants_less: bool = False  # of all the app's deliveries
    wait_ms: int = 0


def signatures(secrets: Sequence[bytes], id: str, timestamp: int, body: bytes) -> str:
    signed = b"%b.%d.%b" % (id.encode(), timestamp, body)
    return " ".join(f"v1,{base64.b64encode(hmac.digest(secret, signed, 'sha256')).decode()}" for secret in secrets)


class Receiver:
    """Any number of threads may post."""

    def __init__(self, url: str, secrets: Sequence[bytes], connections: int) -> None:
        parts = urllib3.util.parse_url(url)
        self._target, self._secrets = parts.request_uri, secrets
        self._headers = {"Content-Type": "application/json", "User-Agent": f"Stammtisch/{__version__}"}
        if parts.auth:
            self._headers["Authorization"] = outgoing.basic(parts.auth)
        self._pool = urllib3.connection_from_url(
            url,
            maxsize=connections,
            timeout=TIMEOUT_SECONDS,
            retries=False,
            socket_options=[*HTTPConnection.default_socket_options, *_KEEP_ALIVE],
            **({"ssl_context": outgoing.tls()} if parts.scheme == "https" else {}),
        )
        waiting = self._waiting = dict[int, tuple[float, socket.socket]]()  # for a reply, by thread

        class Watched(self._pool.ConnectionCls):  # type: ignore[misc,name-defined]
            def getresponse(self) -> Any:
                waiting[threading.get_ident()] = time.monotonic() + TIMEOUT_SECONDS, self.sock
                return super().getresponse()

        self._pool.ConnectionCls = Watched

    def post(self, id: str, body: bytes, now: int) -> Failure | None:
        """None if it was delivered."""
        timestamp = now // 1000
        headers = self._headers | {
            "webhook-id": id,
            "webhook-timestamp": str(timestamp),
            "webhook-signature": signatures(self._secrets, id, timestamp, body),
        }
        try:
            reply = self._pool.urlopen("POST", self._target, body, headers, redirect=False, preload_content=False)
            with suppress(urllib3.exceptions.HTTPError):  # The status has said all.
                reply.read(LONGEST_REPLY, decode_content=False)
            reply.close()
            reply.release_conn()
        except urllib3.exceptions.HTTPError as error:
            return Failure(_why(error))
        finally:
            self._waiting.pop(threading.get_ident(), None)
        if 200 <= reply.status < 300:
            return None
        return Failure(f"status {reply.status}", reply.status in WANTS_LESS, _wait_ms(reply))

    def cut_off_the_slow(self) -> None:
        """Call it often. A socket's timeout starts again with every byte, so a reply that trickles would never end."""
        for deadline, connection in self._waiting.copy().values():
            if time.monotonic() > deadline:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


def _why(error: Exception) -> str:
    cause = error.args[0] if error.args else None
    if isinstance(cause, ssl.SSLCertVerificationError):  # Up to a comma, after which it would name the host.
        return f"its certificate is refused ({cause.verify_message.partition(',')[0]})"
    return f"TLS failed ({cause.reason})" if isinstance(cause, ssl.SSLError) else type(error).__name__


def _wait_ms(reply: urllib3.BaseHTTPResponse) -> int:
    try:
        seconds = urllib3.Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return 0
    return round(min(seconds, LONGEST_WAIT_SECONDS) * 1000)
