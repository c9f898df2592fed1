"""Lets pages on other origins call the API. There are no cookies, so they can do nothing that curl could not."""

import functools
import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response
from flask_cors import CORS

_DECIDING = (
    "REQUEST_METHOD",
    "HTTP_ORIGIN",
    "HTTP_ACCESS_CONTROL_REQUEST_METHOD",
    "HTTP_ACCESS_CONTROL_REQUEST_HEADERS",
)


def register(app: Flask, origins: tuple[str, ...]) -> None:
    """flask-cors would add 7% to a move. So it runs on an app apart, and its answers are remembered."""
    inner, apart = app.wsgi_app, Flask(__name__)
    CORS(
        apart,
        # Given as text, an origin with an IPv6 address in brackets would be taken for a pattern.
        origins="*" if "*" in origins else [re.compile(re.escape(origin) + "$", re.I) for origin in origins],
        send_wildcard=True,
        allow_headers=r"(?a)[\w!#$%&'*+.^`|~-]+$",  # They are echoed, so only sound names.
        expose_headers=["ETag", "Idempotent-Replayed", "Location", "Retry-After", "X-Request-ID"],
        max_age=7200,
    )

    @functools.lru_cache(maxsize=256)
    def headers_for(*deciding: str | None) -> list[tuple[str, str]]:
        given = {name: value for name, value in zip(_DECIDING, deciding, strict=True) if value}
        with apart.test_request_context(environ_overrides=given):
            return [header for header in apart.process_response(Response()).headers if header[0] != "Content-Type"]

    def allow(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A page in an operator's browser would be close enough to read the metrics.
        added = [] if environ["PATH_INFO"].strip("/") == "metrics" else headers_for(*map(environ.get, _DECIDING))

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, headers + added, exc_info)

        return inner(environ, start)

    app.wsgi_app = allow  # type: ignore[method-assign]
