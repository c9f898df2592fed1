"""Every error leaves as an RFC 9457 problem."""

import json
import logging
from collections import ChainMap
from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated, Any, TypedDict

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from stammtisch.api import wording
from stammtisch.api.codes import BROKEN_RULE, CODES
from stammtisch.api.observing import request_id
from stammtisch.api.parsing import lang
from stammtisch.games.service import StoreUnavailable
from stammtisch.rules.fields import about
from stammtisch.rules.sentences import Sentence
from stammtisch.table.refusal import BrokenRule, Refusal, in_one_line
from stammtisch.words import languages

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"


class FieldError(TypedDict):
    """One thing wrong with a request."""

    field: Annotated[str, about("The field, parameter or header, such as `seats[0].name`.")]
    message: Annotated[str, about("What is wrong with it, in the language of `detail`.")]
    params: Annotated[dict[str, Any], about("The values in `message`, by name.")]


class Problem(TypedDict):
    """An error, as RFC 9457 describes it."""

    type: Annotated[str, about("Always `about:blank`: `code` tells problems apart.")]
    title: Annotated[str, about("The HTTP status in words.")]
    status: Annotated[int, about("The HTTP status.")]
    code: Annotated[str, about("A stable name for the cause. The introduction lists them, and more may be added.")]
    detail: Annotated[
        str, about("The cause, in words that a player can read. It follows `?lang=`, or else `Accept-Language`.")
    ]
    errors: Annotated[list[FieldError], about("For `invalid_request`, each bad field.")]
    params: Annotated[
        dict[str, Any],
        about(
            "The values in `detail`, by name, for a client that words it itself: strings, numbers and lists of them. "
            "For `invalid_request` it has the `fields`, and each of the `errors` has its own."
        ),
    ]


def body_of(refusal: Refusal, status: int, tag: str) -> bytes:
    language = None if tag == languages.ENGLISH else languages.find(tag, refusal.in_game)
    say: Callable[[Sentence], str] = language.say if language else str
    messages = {field: " ".join(map(say, faults)) for field, faults in refusal.errors.items()}
    problem: Problem = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code,
        "detail": in_one_line(messages) if messages else say(refusal.detail),
        "errors": [
            {"field": field, "message": messages[field], "params": dict(ChainMap(*(each.params for each in faults)))}
            for field, faults in refusal.errors.items()
        ],
        "params": {"fields": list(messages)} if messages else refusal.detail.params,
    }
    # A field's name is the caller's own text, and may hold half a surrogate pair.
    return json.dumps(problem, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"


def _refused(refusal: Refusal, status: int | None = None) -> Response:
    status = status or CODES[refusal.code][0]
    tag = wording.of_problem(lang(), request.headers.get("Accept-Language"))
    headers = {"Cache-Control": "no-store", **wording.headers(tag)}
    response = Response(body_of(refusal, status, tag), status, headers, content_type=MEDIA_TYPE)
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _store_unavailable(_error: StoreUnavailable) -> Response:
    detail = "The service cannot reach its games just now. Try again in a moment."
    return _refused(Refusal("store_unavailable", detail, retry_after=1))


def _from_framework(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or ())
        detail = "This route takes {allowed}, not {method}."
        response = _refused(Refusal("method_not_allowed", detail, allowed=allowed, method=request.method))
        response.headers["Allow"] = ", ".join(allowed)
        return response
    if error.code == HTTPStatus.INTERNAL_SERVER_ERROR:  # One of these handlers has raised.
        return _fault(error)
    if error.code == HTTPStatus.NOT_FOUND:
        nothing = "There is nothing at this address. The routes are listed at {docs}."
        return _refused(Refusal("not_found", nothing, docs=f"{request.script_root}/docs"))
    detail = Sentence("The request cannot be answered. {reason}", reason=error.description or error.name)
    return _refused(Refusal("bad_request", detail), error.code)


def _fault(error: Exception) -> Response:
    log.error("A request failed.", exc_info=error, extra={"facts": {"request_id": request_id()}})
    return _refused(Refusal("internal_error", "Something went wrong in the service."))


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(BrokenRule, lambda refusal: _refused(refusal, BROKEN_RULE))
    app.register_error_handler(StoreUnavailable, _store_unavailable)
    app.register_error_handler(HTTPException, _from_framework)
    app.register_error_handler(Exception, _fault)
