"""Lets pages on other origins call the API. There are no cookies, so they can do nothing that curl could not."""

import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from flask_cors import CORS

EXPOSED_HEADERS = ["ETag", "Idempotent-Replayed", "Location", "Retry-After", "X-Request-ID"]
METHODS = ["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"]
PREFLIGHT_SECONDS = 7200

_ANY_ORIGIN = [("Access-Control-Allow-Origin", "*"), ("Access-Control-Expose-Headers", ", ".join(EXPOSED_HEADERS))]
_PREFLIGHT = [("Access-Control-Allow-Methods", ", ".join(METHODS)), ("Access-Control-Max-Age", str(PREFLIGHT_SECONDS))]
# A page in an operator's browser would be close enough to read them.
_ALL_BUT_METRICS = re.compile(r"(?!/+metrics/*$)")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def register(app: Flask, origins: tuple[str, ...]) -> None:
    if "*" in origins:
        app.wsgi_app = _for_any_origin(app.wsgi_app)  # type: ignore[assignment,method-assign]
    elif origins:
        # Given as text, an origin with an IPv6 address in brackets would be taken for a pattern.
        patterns = [re.compile(re.escape(origin) + "$", re.I) for origin in origins]
        CORS(
            app,
            resources=_ALL_BUT_METRICS.pattern,
            origins=patterns,
            methods=METHODS,
            expose_headers=EXPOSED_HEADERS,
            max_age=PREFLIGHT_SECONDS,
        )


def _for_any_origin(inner: WSGIApplication) -> WSGIApplication:
    """The answer is always the same, and having flask-cors work it out adds measurably to the cost of a move."""

    def allow(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _ALL_BUT_METRICS.match(environ["PATH_INFO"]):
            return inner(environ, start_response)
        added = _ANY_ORIGIN
        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and environ.get("HTTP_ACCESS_CONTROL_REQUEST_METHOD", "").upper() in METHODS
        ):
            added = added + _PREFLIGHT
            # Named one by one, since a wildcard does not cover Authorization.
            if asked := _HEADER_NAME.findall(environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "")):
                added.append(("Access-Control-Allow-Headers", ", ".join(sorted(asked))))

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, headers + added, exc_info)

        return inner(environ, start)

    return allow
