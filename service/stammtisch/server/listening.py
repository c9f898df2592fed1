"""Opens a port, or says why it cannot."""

import errno
import socket
import sys
import time

from stammtisch.settings import CannotStart

PATIENCE_SECONDS = 4  # The children of a killed supervisor need a moment to leave.
STALLED_CLIENT_MS = 25_000  # With two heartbeats and its lingering presence, a vanished client is offline within 90 s.


def listen(host: str, port: int, variable: str) -> socket.socket:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    host = host.strip("[]")
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "0.0.0.0"  # Every address is asked for, and this kernel has only IPv4.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    while True:
        try:
            listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
        except (OSError, ValueError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise CannotStart(f"HOST and {variable}: cannot listen on {host}:{port}: {error}.") from None
            if time.monotonic() > give_up_at:
                raise CannotStart(f"Port {port} on {host} is already in use. Free it, or change {variable}.") from None
            time.sleep(0.1)
        else:
            if sys.platform == "linux":
                # Connections inherit this. It drops a client that has stopped reading its stream.
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_CLIENT_MS)
            return listener
