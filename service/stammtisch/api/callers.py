"""Who sends a request."""

import ipaddress

from flask import request

from stammtisch.games.access import Caller


def caller() -> Caller:
    environ = request.environ
    token = environ.get("HTTP_AUTHORIZATION")
    if token is not None:
        scheme, _, token = token.strip().partition(" ")
        # Any other header is a wrong token, and never a quiet way to be a spectator.
        token = token.strip() if scheme.lower() == "bearer" else ""
    return Caller.of(token, _network(environ.get("REMOTE_ADDR", "")))


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address.removeprefix("[").partition("]")[0])
    except ValueError:
        return address.rpartition(":")[0]  # Some proxies add the port.
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
