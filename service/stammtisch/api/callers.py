"""Who sends a request."""

import functools
import ipaddress
import logging

from flask import request

from stammtisch.api.blueprint import apps, service
from stammtisch.api.headers import came_through_proxy, token_in
from stammtisch.app_settings import KEY_PREFIX
from stammtisch.games.service import Service
from stammtisch.table.access import Caller, wrong_token

log = logging.getLogger(__name__)


def caller() -> Caller:
    return apps().keys.caller(*_sent_by())


def creator() -> Caller:
    token, address = _sent_by()
    if token == "" and KEY_PREFIX in request.headers["Authorization"]:  # Without "Bearer", nobody would own the game.
        raise wrong_token(Caller.of(token, address))
    return apps().keys.creator(token, address)


def app_caller() -> Caller:
    return apps().keys.app(*_sent_by())


def key_holder() -> Caller:
    return service().player_keys.caller(*_sent_by())


def _sent_by() -> tuple[str | None, str]:
    """The token and the address."""
    own, environ = service(), request.environ
    if own.settings.rate_limits and not own.settings.trusted_proxies and came_through_proxy(environ):
        _warn_of_proxy_once(own)
    return token_in(environ), _network(environ.get("REMOTE_ADDR", ""))


@functools.lru_cache(maxsize=1)
def _warn_of_proxy_once(_: Service) -> None:
    log.warning(
        "A request came through a proxy, but STAMMTISCH_TRUSTED_PROXIES is 0, so all callers behind it share one "
        "limit. Set it to the number of proxies in front of the service."
    )


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address.removeprefix("[").partition("]")[0])
    except ValueError:
        return address.rpartition(":")[0]  # Some proxies add the port.
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
