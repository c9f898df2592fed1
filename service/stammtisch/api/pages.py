"""The two pages for people: the playable table and the API's reference. Neither needs a CDN."""

import hashlib
import json
from html import escape
from pathlib import Path
from typing import Any

import flask_swagger_ui
from flask import Blueprint, Response, abort, request, send_from_directory

from stammtisch.api.compression import compressed_once
from stammtisch.rules import vocabulary
from stammtisch.rules.registry import folders
from stammtisch.words import languages

TABLE = Path(__file__).parent.parent / "web"
BUILT = TABLE / "built"
GAME_PAGES = {ruleset: folder / "page" for ruleset, folder in folders().items() if (folder / "page/index.js").exists()}
REFERENCE = Path(__file__).parent / "reference"
SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"

_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; "
)
TABLE_POLICY = _POLICY + "style-src 'self'; img-src 'self'; manifest-src 'self'; require-trusted-types-for 'script'"
REFERENCE_POLICY = _POLICY + "style-src 'self' 'unsafe-inline'; img-src 'self' data:"
FOR_GOOD = "public, max-age=31536000, immutable"

blueprint = Blueprint("pages", __name__)


@blueprint.after_request
def _guard(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", TABLE_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def served() -> dict[str, Any]:
    """As web/served.d.ts has it."""
    return {
        "FOLDERS": list(GAME_PAGES),
        "LANGUAGES": languages.tags(),
        "WORDS": vocabulary.WORDS,
        "SIGNS": vocabulary.SIGNS,
    }


def _script() -> bytes:
    return f"const SERVED = {json.dumps(served())};\n".encode() + (BUILT / "page.js").read_bytes()


def _version() -> str:
    """Of all that a browser may keep for good."""
    catalogs = [path for tag in languages.FILES for path in languages.files_of(tag).values()]
    files = b"".join(path.read_bytes() for path in (BUILT / "page.css", *catalogs))
    return hashlib.sha256(_script() + files).hexdigest()[:16]


def _written(content: str | bytes, mimetype: str | None, is_versioned: bool = False) -> Response:
    """The ETag goes by the content, since an image can give the files of two releases one date."""
    # In a rolling update a replica is asked for another release's version, and its own must not be kept as that.
    is_kept = is_versioned and request.args.get("v") == _version()
    response = Response(content, headers={"Cache-Control": FOR_GOOD if is_kept else "no-cache"}, mimetype=mimetype)
    response.add_etag()
    # The conditions come last, since each encoding has an ETag of its own.
    compressed_once(response).make_conditional(request, not response.content_encoding, response.content_length)
    return response


def _file(folder: Path, name: str) -> Response:
    with send_from_directory(folder, name, conditional=False) as file:
        content = b"".join(file.iter_encoded())
    if name == "index.html":
        # Its links start at the root, which may be a base path. Scripts find their way from their own address.
        content = content.replace(b'="/', f'="{escape(request.script_root)}/'.encode())
        content = content.replace(b"?v=VERSION", f"?v={_version()}".encode())
    return _written(content, file.mimetype, name == "built/page.css")


@blueprint.get("/")
@blueprint.get("/table/<path:name>")
def table(name: str = "index.html") -> Response:
    if (names := json.loads((BUILT / "exports.json").read_bytes()).get(name)) is not None:
        # A package's page must get the bundle's own module, and not a second one with a state of its own.
        module = f"export const {{ {', '.join(names)} }} = stammtischModules[{json.dumps(name)}];\n"
        return _written(module, "text/javascript")
    for ruleset, folder in GAME_PAGES.items():
        if name.startswith(prefix := f"games/{ruleset}/"):
            return _file(folder, name.removeprefix(prefix))
    return _file(TABLE, name)


@blueprint.get("/client.js")
def client() -> Response:
    return _file(TABLE, "client.js")


@blueprint.get("/table/built/page.js")
def script() -> Response:
    return _written(_script(), "text/javascript", is_versioned=True)


@blueprint.get("/table/text/<tag>.json")
def catalogs(tag: str) -> Response:
    if tag not in languages.FILES:
        abort(404)
    return _written(json.dumps(languages.catalogs(tag), ensure_ascii=False), "application/json", is_versioned=True)


@blueprint.get("/docs")
@blueprint.get("/docs/<name>")
def reference(name: str = "index.html") -> Response:
    response = _file(REFERENCE if name in ("index.html", "start.js") else SWAGGER_UI, name)
    response.headers["Content-Security-Policy"] = REFERENCE_POLICY
    return response
