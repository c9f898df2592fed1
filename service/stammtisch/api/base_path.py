"""Serves the application under a path, such as /cards. Probes and metrics stay at the root, and only there."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from stammtisch.api.observing import PROBES

_NO_ROUTE = "/nowhere"


def register(app: Flask, base_path: str) -> None:
    inner = app.wsgi_app

    def mount(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.update(SCRIPT_NAME=base_path, PATH_INFO=_within(base_path, environ["PATH_INFO"]))
        return inner(environ, start_response)

    app.wsgi_app = mount  # type: ignore[method-assign]


def _within(base_path: str, path: str) -> str:
    if path in PROBES:
        return path
    if not f"{path}/".startswith(f"{base_path}/"):
        return _NO_ROUTE
    rest = "/" + path.removeprefix(base_path).lstrip("/")
    return _NO_ROUTE if rest.rstrip("/") in PROBES else rest
