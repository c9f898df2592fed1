"""Compresses the replies of the routes that ask for it.

Where a reply holds both a secret and text that somebody else chose, a right guess makes it shorter, and its size can
be seen through TLS. So no reply is compressed by default, and never one with a hand or a token.
"""

import functools
import zlib
from collections.abc import Callable

from flask import Response, request

LARGEST_PLAIN = 1000  # bytes
_GZIP = 16 + zlib.MAX_WBITS


def compressed(response: Response) -> Response:
    """For a reply that whoever has put text into it may read as well."""
    return _encoded(response, _gzip)


def compressed_privately(response: Response) -> Response:
    """For a reply with private ids or refs beside others' text. It looks for no repeats, so no guess can shorten it."""
    return _encoded(response, _gzip_without_repeats)


def compressed_once(response: Response) -> Response:
    """For one of the few replies that never change. A range is of the plain bytes."""
    return _encoded(response, _remembered_gzip)


def _encoded(response: Response, encode: Callable[[bytes], bytes]) -> Response:
    response.vary.add("Accept-Encoding")
    is_wanted = request.accept_encodings.best_match(("gzip", "identity")) == "gzip" and "Range" not in request.headers
    if is_wanted and (response.content_length or 0) > LARGEST_PLAIN:
        response.direct_passthrough = False  # A file is read after all.
        response.set_data(encode(response.get_data()))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(f"{tag}-gzip")
    return response


def _gzip(body: bytes) -> bytes:
    return zlib.compress(body, wbits=_GZIP)


_remembered_gzip = functools.lru_cache(maxsize=512)(_gzip)


def _gzip_without_repeats(body: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_GZIP, strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(body) + packer.flush()
