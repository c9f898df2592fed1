"""Gives each request an id, a line in the log and a count in the metrics."""

import functools
import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, request

from stammtisch import logs, metrics
from stammtisch.table.access import GAME_ID

_PLAIN_ID = re.compile(r"[A-Za-z0-9._=-]{1,64}")
# W3C Trace Context. What a later version adds after these four parts is left out.
_TRACEPARENT = re.compile(r"(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?=\Z|-)")
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))
PROBES = frozenset(("/healthz", "/readyz", "/metrics"))


def request_id() -> str:
    return str(request.environ["stammtisch.request_id"])


@functools.cache
def _instruments(method: str, route: str, status: int) -> tuple[Any, Any]:
    return metrics.REQUESTS.labels(method, route, status), metrics.REQUEST_SECONDS.labels(route)


def register(app: Flask, log_level: str) -> None:
    inner = app.wsgi_app

    def observe(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = environ.get("HTTP_X_REQUEST_ID")
        id = given if given and _PLAIN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
        environ["stammtisch.request_id"] = id
        started = time.perf_counter()

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            _count(environ["werkzeug.request"], id, int(status[:3]), time.perf_counter() - started, log_level)
            return start_response(status, [*headers, ("X-Request-ID", id)], exc_info)

        return inner(environ, start)

    app.wsgi_app = observe  # type: ignore[method-assign]


def _count(this: Request, id: str, status: int, seconds: float, log_level: str) -> None:
    # The route's pattern stands in for the URL, which is the caller's text and may hold anything.
    route = this.url_rule.rule if this.url_rule else "unknown"
    method = this.method if this.method in _METHODS else "other"
    count, duration = _instruments(method, route, status)
    count.inc()
    duration.observe(seconds)
    if log_level == "debug" or (log_level == "info" and (route not in PROBES or status != 200)):
        game_id = (this.view_args or {}).get("game_id", "")
        facts = {
            "request_id": id,
            "method": method,
            "route": route,
            "game": game_id if GAME_ID.fullmatch(game_id) else None,
            "status": status,
            "ms": round(seconds * 1000, 2),
        }
        if trace := _TRACEPARENT.match(this.environ.get("HTTP_TRACEPARENT", "")):
            facts["traceparent"] = trace[0]
        logs.log_request(facts)
