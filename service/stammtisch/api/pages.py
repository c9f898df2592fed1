"""The two pages for people: the playable table and the API's reference. Neither needs a CDN."""

import json
from html import escape
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, abort, request, send_from_directory
from werkzeug.exceptions import RequestedRangeNotSatisfiable

from stammtisch.api.compression import compressed_once
from stammtisch.rules import vocabulary
from stammtisch.rules.registry import folders
from stammtisch.words import languages

TABLE = Path(__file__).parent.parent / "web"
GAME_PAGES = {ruleset: folder / "page" for ruleset, folder in folders().items() if (folder / "page/index.js").exists()}
REFERENCE = Path(__file__).parent / "reference"
SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; "
)
TABLE_POLICY = _POLICY + "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
REFERENCE_POLICY = _POLICY + "style-src 'self' 'unsafe-inline'; img-src 'self' data:"

blueprint = Blueprint("pages", __name__)


@blueprint.after_request
def _guard(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", TABLE_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _written(text: str, mimetype: str) -> Response:
    response = Response(text, headers={"Cache-Control": "no-cache"}, mimetype=mimetype)
    response.add_etag()
    compressed_once(response).make_conditional(request)
    return response


def _file(folder: Path, name: str) -> Response:
    """The conditions come last, since each encoding has an ETag of its own."""
    response = compressed_once(send_from_directory(folder, name, conditional=False))
    try:
        response.make_conditional(request, not response.content_encoding, response.content_length)
    except RequestedRangeNotSatisfiable:
        response.close()
        raise
    return response


def _send(folder: Path, name: str) -> Response:
    if name != "index.html":
        return _file(folder, name)
    # Its links start at the root, which may be a base path. Scripts find their way from their own address.
    text = (folder / name).read_text(encoding="utf-8")
    return _written(text.replace('="/', f'="{escape(request.script_root)}/'), "text/html")


@blueprint.get("/")
@blueprint.get("/table/<path:name>")
def table(name: str = "index.html") -> Response:
    for ruleset, folder in GAME_PAGES.items():
        if name.startswith(prefix := f"games/{ruleset}/"):
            return _file(folder, name.removeprefix(prefix))
    return _send(TABLE, name)


@blueprint.get("/client.js")
def client() -> Response:
    return table("client.js")


@blueprint.get("/table/games/index.js")
def games() -> Response:
    return _written(f"export const FOLDERS = {json.dumps(list(GAME_PAGES))};", "text/javascript")


@blueprint.get("/table/text/vocabulary.js")
def words() -> Response:
    exports = {"LANGUAGES": languages.tags(), "WORDS": vocabulary.WORDS, "SIGNS": vocabulary.SIGNS}
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items()]
    return _written("".join(lines), "text/javascript")


@blueprint.get("/table/text/<tag>.json")
def catalogs(tag: str) -> Response:
    return _written(json.dumps(languages.catalogs(tag)), "application/json") if tag in languages.FILES else abort(404)


@blueprint.get("/docs")
@blueprint.get("/docs/<name>")
def reference(name: str = "index.html") -> Response:
    response = _send(REFERENCE if name in ("index.html", "start.js") else SWAGGER_UI, name)
    response.headers["Content-Security-Policy"] = REFERENCE_POLICY
    return response
