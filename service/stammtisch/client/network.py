"""The way to a service: through the proxy that the environment names, and by TLS."""

from contextlib import suppress
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.util import Url, parse_url

from stammtisch.client.problem import Problem
from stammtisch.outgoing import basic, tls

KEPT_OPEN = 16  # for threads that share a client


def proxy_for(url: str) -> Url | None:
    """urllib3 reads no `https_proxy`, `http_proxy` or `no_proxy` itself."""
    target = parse_url(url)
    if not (named := getproxies().get(target.scheme or "")) or proxy_bypass(target.netloc or ""):
        return None
    with suppress(ValueError):  # Its message would show the password.
        proxy = parse_url(named if "://" in named else f"http://{named}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    raise Problem("bad_proxy", f"{target.scheme}_proxy must be the URL of an HTTP proxy, such as http://HOST:3128.")


def connections(proxy: Url | None) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager(maxsize=KEPT_OPEN, ssl_context=tls())
    headers = {"Proxy-Authorization": basic(proxy.auth)} if proxy.auth else {}
    address = f"{proxy.scheme}://{proxy.netloc}"
    return urllib3.ProxyManager(
        address, maxsize=KEPT_OPEN, proxy_headers=headers, ssl_context=tls(), proxy_ssl_context=tls()
    )
