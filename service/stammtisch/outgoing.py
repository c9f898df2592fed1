"""What our own HTTP requests share: webhooks, and those of the client."""

import ssl
from base64 import b64encode
from urllib.parse import unquote_to_bytes

from urllib3.util import create_urllib3_context


def tls() -> ssl.SSLContext:
    context = create_urllib3_context()
    # On from Python 3.13, this refuses an authority made with a plain `openssl req -x509`.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.load_default_certs()
    return context


def basic(login: str) -> str:
    """From what a URL has before its @. RFC 7617 wants the colon even without a password."""
    return f"Basic {b64encode(unquote_to_bytes(login if ':' in login else f'{login}:')).decode()}"
