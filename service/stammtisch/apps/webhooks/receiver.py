"""Signs a batch and posts it to an app's URL."""

import base64
import hmac
import logging
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_to_bytes

import urllib3

from stammtisch import __version__

TIMEOUT_SECONDS = 15
LONGEST_REPLY = 64 * 1024  # It is read only so that the connection can be used again.

logging.getLogger("urllib3").setLevel(logging.ERROR)  # It would log the URL, which may hold a secret.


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
            self._headers["Authorization"] = f"Basic {base64.b64encode(unquote_to_bytes(parts.auth)).decode()}"
        self._pool = urllib3.connection_from_url(url, maxsize=connections, timeout=TIMEOUT_SECONDS, retries=False)
        waiting = self._waiting = dict[int, tuple[float, socket.socket]]()  # for a reply, by thread

        class Watched(self._pool.ConnectionCls):  # type: ignore[misc,name-defined]
            def getresponse(self) -> Any:
                waiting[threading.get_ident()] = time.monotonic() + TIMEOUT_SECONDS, self.sock
                return super().getresponse()

        self._pool.ConnectionCls = Watched

    def post(self, id: str, body: bytes, now: int) -> str | None:
        """None if it was delivered, and otherwise why not, in words that hold nothing of the URL."""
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
            return type(error).__name__
        finally:
            self._waiting.pop(threading.get_ident(), None)
        return None if 200 <= reply.status < 300 else f"status {reply.status}"

    def cut_off_the_slow(self) -> None:
        """Call it often. A socket's timeout starts again with every byte, so a reply that trickles would never end."""
        for deadline, connection in self._waiting.copy().values():
            if time.monotonic() > deadline:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
