"""Who sends a request."""

import ipaddress

from flask import request

from stammtisch.api.blueprint import service
from stammtisch.games.access import Caller


def caller() -> Caller:
    return service().app_keys.caller(*_sent_by())


def creator() -> Caller:
    return service().app_keys.creator(*_sent_by())


def app_caller() -> Caller:
    return service().app_keys.app(*_sent_by())


def _sent_by() -> tuple[str | None, str]:
    """The token and the address."""
    environ = request.environ
    token = environ.get("HTTP_AUTHORIZATION")
    if token is not None:
        scheme, _, token = token.strip().partition(" ")
        # Any other header is a wrong token, and never a quiet way to be a spectator.
        token = token.strip() if scheme.lower() == "bearer" else ""
    return token, _network(environ.get("REMOTE_ADDR", ""))


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address.removeprefix("[").partition("]")[0])
    except ValueError:
        return address.rpartition(":")[0]  # Some proxies add the port.
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
