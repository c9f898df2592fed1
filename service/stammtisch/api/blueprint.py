"""One decorator gives a route its validation and its documentation."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal

import flask_smorest
from flask import Response, current_app
from marshmallow import Schema

from stammtisch.api import parsing, problems
from stammtisch.api.codes import CODES
from stammtisch.api.schemas.replies import schema_of
from stammtisch.api.schemas.requests import VersionQuery
from stammtisch.apps.wiring import Apps
from stammtisch.games.service import Service
from stammtisch.table.replies.types import Summary

View = Callable[..., Response]
Doc = dict[str, Any]
Access = Literal["none", "optional", "token", "optional_app", "app", "key"]

# An optional token is the document's default. Stated on an operation, openapi-python-client would demand one.
_SECURITY: dict[Access, Doc] = {
    "none": {"security": []},
    "optional": {},
    "token": {"security": [{"token": []}]},
    "optional_app": {},
    "app": {"security": [{"token": []}]},
    "key": {"security": [{"token": []}]},
}
_GAME_CODES = ("bad_token", "game_not_found", "game_damaged", "ruleset_missing", "rate_limited", "store_unavailable")
_ACCESS_CODES: dict[Access, tuple[str, ...]] = {
    "none": (),
    "optional": _GAME_CODES,
    "token": ("token_required", *_GAME_CODES),
    "optional_app": ("token_required", "bad_token"),
    "app": ("token_required", "bad_token"),
    "key": ("token_required", "bad_token"),
}
_PATH_PARAMETERS = {"game_id": "The game's id.", "seat": "The seat's number, from 0.", "round": "The round, from 1."}


def service() -> Service:
    found: Service = current_app.extensions["stammtisch"]
    return found


def apps() -> Apps:
    found: Apps = current_app.extensions["stammtisch.apps"]
    return found


def header(description: str, type: str = "string") -> Doc:
    return {"description": description, "schema": {"type": type}}


def header_parameter(name: str, description: str, **schema: Any) -> Doc:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string", **schema}}


IDEMPOTENCY_KEY = header_parameter(
    "Idempotency-Key",
    "Any text of your choosing, new for each request. A repeat under the same key applies nothing again.",
    minLength=1,
    maxLength=parsing.LONGEST_KEY,
)
TABLE_KEY = header_parameter("Idempotency-Key", IDEMPOTENCY_KEY["description"])
SECRET_KEY = header_parameter(
    "Idempotency-Key",
    "A random UUID (version 4 or 7), new for each request. A repeat under it applies nothing again and has the same "
    "tokens, so keep it as secret as they are. Any other text is refused, unless an app sends it.",
)
_REPLAYED = {"Idempotent-Replayed": header("`true` if the key had been used, and nothing was applied again.")}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def operation(
        self,
        method: str,
        path: str,
        operation_id: str,
        *,
        access: Access,
        replies: str,
        schema: type | Doc | None = None,
        status: int = 200,
        content_type: str | None = None,
        body: type[Schema] | None = None,
        body_required: bool = True,
        query: type[Schema] | None = None,
        is_listing: bool = False,
        key: Doc | None = None,
        parameters: Sequence[Doc] = (),
        headers: Doc | None = None,
        refusals: Sequence[str] = (),
        other_replies: dict[int, str] | None = None,
    ) -> Callable[[View], View]:
        """The view gets the loaded `body` and then `query`, if it has them. Its docstring is the summary."""
        if key:
            parameters, headers = [*parameters, key], (headers or {}) | _REPLAYED
        codes = [*_ACCESS_CODES[access], *refusals]
        is_write, known_parameters = method != "GET", set(query().fields if query else ())
        if is_write:
            codes += ["malformed_json", "body_too_large"]
        if is_write or is_listing or query:
            codes.append("invalid_request")
        responses = _problem_responses(codes)
        responses |= {str(other): {"description": meaning} for other, meaning in (other_replies or {}).items()}
        in_path = [
            {"name": name, "in": "path", "description": meaning}
            for name, meaning in _PATH_PARAMETERS.items()
            if f"{name}>" in path
        ]

        def decorate(view: View) -> View:
            described = schema_of(schema) if isinstance(schema, type) else schema
            answer = self.response(status, described, description=replies, headers=headers, content_type=content_type)
            documented, loaders = answer(view), []
            if body:
                documented = self.arguments(body(), location="json", required=body_required)(documented)
                loaders.append(parsing.body_loader(body(), body_required))
            if query:
                documented = self.arguments(query(), location="query")(documented)
                loaders.append(parsing.query_loader(query()))
            documented = self.doc(operationId=operation_id, responses=responses, **_SECURITY[access])(documented)

            # It takes flask-smorest's documentation but not its four wrappers, which would do nothing here.
            @functools.wraps(documented)
            def route(**path_values: Any) -> Response:
                if is_write or is_listing:
                    parsing.refuse_parameters(known_parameters)
                if is_write and not body:
                    parsing.refuse_fields()
                return view(*[load() for load in loaders], **path_values)

            self.route(path, methods=[method], parameters=in_path)(route)
            self.header_parameters[operation_id] = list(parameters)
            return view

        return decorate

    def host_operation(self, *route: str, refusals: Sequence[str] = (), **more: Any) -> Callable[[View], View]:
        """A change to the table, which may name a version, and is answered with the summary."""
        more["refusals"] = ("forbidden", "stale_version", "game_not_in_play", *refusals)
        return self.operation(*route, access="token", query=VersionQuery, key=TABLE_KEY, schema=Summary, **more)

    def __init__(self, name: str, description: str, url_prefix: str | None = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=url_prefix, description=description)
        # flask-smorest would let these replace the query's parameters, so the document adds them itself.
        self.header_parameters: dict[str, list[Doc]] = {}


def _problem_responses(codes: Sequence[str]) -> Doc:
    responses: Doc = {}
    for status in sorted({CODES[code][0] for code in codes}):
        meanings = [f"- `{code}`: {meaning}" for code, (s, meaning) in CODES.items() if s == status and code in codes]
        responses[str(status)] = {
            "description": "\n".join(meanings),
            "content": {problems.MEDIA_TYPE: {"schema": schema_of(problems.Problem)}},
        }
        if status == 401:
            responses["401"]["headers"] = {"WWW-Authenticate": header("Always `Bearer`.")}
        if status in (429, 503):
            responses[str(status)]["headers"] = {"Retry-After": header("The seconds to wait.", "integer")}
    return responses
