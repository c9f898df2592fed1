"""What a request's headers, as WSGI names them, say of its token and of where it comes from."""

import ipaddress
from collections.abc import Mapping

from stammtisch.apps.keys import AppKeys

Environ = Mapping[str, str]

_SET_BY_PROXIES = frozenset(
    f"HTTP_{name}"
    for name in ("FORWARDED", "VIA", "X_FORWARDED_FOR", "X_FORWARDED_HOST", "X_FORWARDED_PROTO", "X_REAL_IP")
)


def token_in(environ: Environ) -> str | None:
    if (header := environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    # Any other header is a wrong token, and never a quiet way to be a spectator.
    return token.strip() if scheme.lower() == "bearer" else ""


def came_through_proxy(environ: Environ) -> bool:
    return not environ.keys().isdisjoint(_SET_BY_PROXIES)


def may_see_metrics(environ: Environ, app_keys: AppKeys) -> bool:
    """They name the apps and show how busy the service is."""
    if app_keys.is_admin(token_in(environ)):
        return True
    if came_through_proxy(environ):
        return False
    peer = ipaddress.ip_address(environ.get("REMOTE_ADDR") or "::1")  # A unix socket has no address.
    return not (getattr(peer, "ipv4_mapped", None) or peer).is_global
