"""Builds the Flask application."""

import functools

from flask import Flask, Request, Response
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from stammtisch.api import base_path, cors, observing, openapi, pages, problems
from stammtisch.api.compression import compressed_once
from stammtisch.api.routes import BLUEPRINTS
from stammtisch.apps.wiring import Apps
from stammtisch.games.service import Service


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host, which Flask would check twice and encode for every request."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", request.root_path, "", request.scheme, request.path, request.method)


def create_app(service: Service) -> Flask:
    settings = service.settings
    app = _App(__name__, static_folder=None)
    app.extensions["stammtisch"], app.extensions["stammtisch.apps"] = service, Apps(service)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False

    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    document = functools.cache(lambda: openapi_text(settings.base_path))
    app.add_url_rule(
        "/openapi.json", "openapi", lambda: compressed_once(Response(document(), content_type="application/json"))
    )
    app.register_blueprint(pages.blueprint)
    problems.register(app)
    observing.register(app, settings.log_level)
    cors.register(app, settings.cors_origins)
    if settings.base_path:
        base_path.register(app, settings.base_path)
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.trusted_proxies, x_proto=0)  # type: ignore[method-assign]
    service.take_moves()
    return app


def openapi_text(base_path: str = "") -> str:
    return openapi.Api(Flask(__name__), base_path).document()
