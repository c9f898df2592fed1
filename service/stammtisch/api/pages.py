"""The two pages for people: the playable table and the API's reference. Neither needs a CDN."""

from html import escape
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, request, send_from_directory

TABLE = Path(__file__).parent.parent / "web"
REFERENCE = Path(__file__).parent / "reference"
SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; "
)
TABLE_POLICY = _POLICY + "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
REFERENCE_POLICY = _POLICY + "style-src 'self' 'unsafe-inline'; img-src 'self' data:"

blueprint = Blueprint("pages", __name__)


def _page(file: Path) -> Response:
    """Its links start at the root, which may be a base path. Scripts find their way from their own address."""
    text = file.read_text(encoding="utf-8").replace('="/', f'="{escape(request.script_root)}/')
    return Response(text, headers={"Cache-Control": "no-cache"}, mimetype="text/html")


def _send(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name) if name != "index.html" else _page(folder / name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


@blueprint.get("/")
@blueprint.get("/table/<path:name>")
def table(name: str = "index.html") -> Response:
    return _send(TABLE, name, TABLE_POLICY)


@blueprint.get("/docs")
@blueprint.get("/docs/<name>")
def reference(name: str = "index.html") -> Response:
    return _send(REFERENCE if name in ("index.html", "start.js") else SWAGGER_UI, name, REFERENCE_POLICY)
