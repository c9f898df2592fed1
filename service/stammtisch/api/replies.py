"""Writes replies.

They skip marshmallow's dump, an eighth of the cost of a move. The tests hold every reply to its schema instead.
"""

import hashlib
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response, request

from stammtisch.games.storage.table_keys import RequestKey

encode = msgspec.json.Encoder().encode


class _Reply(Response):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        """Its body is whole and its headers are final, so Werkzeug need neither wrap the one nor copy the others."""
        start_response(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else self.response  # type: ignore[return-value]


def reply(body: object, status: int = 200, replayed: bool = False) -> Response:
    headers = [("Cache-Control", "no-store")]
    if replayed:
        headers.append(("Idempotent-Replayed", "true"))
    return _Reply(encode(body) + b"\n", status, headers, content_type="application/json")


def keyed_reply(body: object, key: RequestKey | None, status: int = 200) -> Response:
    return reply(body, status, key is not None and key.replayed)


def tagged_reply(body: object) -> Response:
    """The ETag is a hash of the body alone, so it tells the caller nothing that the body does not."""
    response = reply(body)
    tag = hashlib.blake2b(response.get_data(), digest_size=12).hexdigest()
    if request.if_none_match.contains_weak(tag):
        response = Response(status=304)
    response.headers.update({"ETag": f'"{tag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization"})
    return response


def no_content() -> Response:
    response = Response(status=204, headers={"Cache-Control": "no-store"})  # By default a 204 may be cached.
    del response.headers["Content-Type"]
    return response
