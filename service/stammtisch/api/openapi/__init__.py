"""The OpenAPI document, generated from the routes and schemas."""

import json
import re

import flask_smorest
from flask import Flask

from stammtisch import __version__
from stammtisch.api.blueprint import Doc
from stammtisch.api.links import add_links
from stammtisch.api.observing import PROBES
from stammtisch.api.openapi.components import Components, add_event_types, add_messages
from stammtisch.api.openapi.examples import add_examples
from stammtisch.api.openapi.introduction import introduction
from stammtisch.api.openapi.packages import add_packages
from stammtisch.api.openapi.webhooks import webhooks
from stammtisch.api.routes import BLUEPRINTS

_TOKEN = {"type": "http", "scheme": "bearer", "description": "A seat's token, the host's, a player's key or an app's."}
_FRAMEWORK_SCHEMAS = ("Error", "PaginationMetadata")


class Api(flask_smorest.Api):  # type: ignore[misc]
    """Describes the API's routes. flask-smorest adds them to an app as it does so, so give it a spare one."""

    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask, base_path: str = "") -> None:
        self._base_path = base_path
        spec = {
            "title": "Stammtisch",
            "version": __version__,
            "openapi_version": "3.1.0",
            "marshmallow_plugin": Components(),
            "info": {"description": introduction(), "license": {"name": "MIT", "identifier": "MIT"}},
            "servers": [{"url": base_path or "/", "description": "The service that serves this document."}],
            "security": [{"token": []}, {}],
        }
        super().__init__(app, spec_kwargs=spec)
        self.spec.components.security_scheme("token", _TOKEN)
        for blueprint in BLUEPRINTS:
            self.register_blueprint(blueprint)
        add_messages(self.spec)
        add_event_types(self.spec)
        self._webhooks = webhooks(self.spec)

    def document(self) -> str:
        document: Doc = json.loads(json.dumps(self.spec.to_dict()))
        for name in _FRAMEWORK_SCHEMAS:
            del document["components"]["schemas"][name]
        operations = operations_of(document)
        for blueprint in BLUEPRINTS:
            for operation_id, headers in blueprint.header_parameters.items():
                _finish(operations[operation_id], headers)
        add_links(operations)
        add_packages(document["components"]["schemas"])
        document["webhooks"] = self._webhooks
        if self._base_path:
            for path in PROBES:
                document["paths"][path]["get"]["servers"] = [{"url": "/", "description": "Outside the base path."}]
        add_examples(document, operations)
        return json.dumps({"openapi": document["openapi"]} | document, indent=2, ensure_ascii=False) + "\n"


def operations_of(document: Doc) -> dict[str, Doc]:
    found = (operation for path in document["paths"].values() for key, operation in path.items() if key != "parameters")
    return {operation["operationId"]: operation for operation in found}


def _finish(operation: Doc, headers: list[Doc]) -> None:
    if headers:
        operation["parameters"] = [*operation.get("parameters", ()), *headers]
    operation["responses"] = dict(sorted(operation["responses"].items()))
    # Generators wrap lines themselves, and keep a docstring's breaks as well.
    operation["description"] = re.sub(r"(?<!\n)\n(?!\n)", " ", operation["description"])
