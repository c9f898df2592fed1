"""The way to a service: through the proxy that the environment names, and by TLS."""

import ssl
from base64 import b64encode
from contextlib import suppress
from urllib.parse import unquote_to_bytes
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.util import Url, create_urllib3_context, parse_url

from stammtisch.verify.faults import CannotVerify


def proxy_for(url: str) -> Url | None:
    """urllib3 reads no `https_proxy`, `http_proxy` or `no_proxy` itself."""
    target = parse_url(url)
    if not (named := getproxies().get(target.scheme or "")) or proxy_bypass(target.netloc or ""):
        return None
    with suppress(ValueError):  # Its message would show the password.
        proxy = parse_url(named if "://" in named else f"http://{named}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    raise CannotVerify(f"{target.scheme}_proxy must be the URL of an HTTP proxy, such as http://HOST:3128.")


def connections(proxy: Url | None) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager(ssl_context=_tls())
    headers = {}
    if proxy.auth:
        login = proxy.auth if ":" in proxy.auth else f"{proxy.auth}:"  # RFC 7617 wants the colon even so.
        headers["Proxy-Authorization"] = f"Basic {b64encode(unquote_to_bytes(login)).decode()}"
    address = f"{proxy.scheme}://{proxy.netloc}"
    return urllib3.ProxyManager(address, proxy_headers=headers, ssl_context=_tls(), proxy_ssl_context=_tls())


def _tls() -> ssl.SSLContext:
    context = create_urllib3_context()
    # On from Python 3.13, this refuses an authority made with a plain `openssl req -x509`.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.load_default_certs()
    return context
