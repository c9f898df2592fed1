"""Reads what a request says: its body, its query and its headers."""

import json
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any, Literal, NoReturn

from flask import request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError
from werkzeug.wsgi import get_content_length, get_input_stream

from stammtisch.api.faults import as_sentence
from stammtisch.games.storage.table_keys import RequestKey
from stammtisch.rules.sentences import Sentence
from stammtisch.table.refusal import Refusal, invalid

LARGEST_BODY = 64 * 1024
LONGEST_KEY = 255
MOST_FAULTS = 20


def body_loader(schema: Schema, required: bool = True) -> Callable[[], Any]:
    """Takes a body as JSON whatever its Content-Type says, as `curl -d` sends a form's."""

    def load() -> Any:
        body = read_body()
        if not body.strip():
            if not required:
                return {}
            raise Refusal("malformed_json", "The body is empty: send a JSON object.")
        return _load(schema, parse_object(body), RAISE)

    return load


def refuse_parameters(known: Collection[str]) -> None:
    """Those that would be silently lost. Names that start with _ are how clients get past caches."""
    if not request.query_string:
        return
    faults: dict[str, str] = {}
    for name, values in request.args.lists():
        if name in known and len(set(values)) > 1:
            faults[name] = "Give this parameter only once."
        elif name not in known and name != "lang" and not name.startswith("_"):
            faults[name[:60]] = "Unknown query parameter."
    if faults:
        raise invalid(dict(islice(faults.items(), MOST_FAULTS)))


def query_loader(schema: Schema) -> Callable[[], Any]:
    return lambda: _load(schema, request.args.to_dict(), EXCLUDE)


def _load(schema: Schema, data: dict[str, Any], unknown: Literal["exclude", "raise"]) -> Any:
    try:
        return schema.load(data, unknown=unknown)
    except ValidationError as error:
        raise invalid(dict(islice(_flatten(error.messages, ""), MOST_FAULTS))) from None


def read_body() -> bytes:
    environ = request.environ
    # Flask's own limit cuts a chunked body short instead of refusing it.
    promised = get_content_length(environ) or 0
    if promised <= LARGEST_BODY:
        try:
            body: bytes = get_input_stream(environ).read(LARGEST_BODY + 1)
        except Exception:  # The server's errors for broken chunks share no narrower base.
            raise Refusal("bad_request", "The body broke off, or its chunks are malformed.") from None
        if len(body) < promised:
            raise Refusal(
                "bad_request",
                "The body broke off after {received} of {promised} bytes.",
                received=len(body),
                promised=promised,
            )
        if len(body) <= LARGEST_BODY:
            return body
    raise Refusal("body_too_large", "The body is over {kib} KiB.", kib=LARGEST_BODY // 1024)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        repeated = next(name for name, _ in pairs if name in seen or seen.add(name))  # type: ignore[func-returns-value]
        raise Refusal("malformed_json", "The body names the field {field:quoted} twice.", field=repeated[:40])
    return found


def _no_constants(name: str) -> NoReturn:
    raise Refusal("malformed_json", "The body is not JSON: {value} is not a JSON value.", value=name)


def _number(text: str) -> float:
    """JSON Schema counts 17.0 as an integer, and languages with one type of number send a version back that way."""
    number = float(text)
    return int(number) if number.is_integer() else number


_decode = json.JSONDecoder(object_pairs_hook=_no_repeats, parse_float=_number, parse_constant=_no_constants).decode


def parse_object(body: bytes) -> dict[str, Any]:
    try:
        # This takes a byte order mark, and the UTF-16 in which PowerShell saves files.
        value = _decode(body.decode(json.detect_encoding(body)))
        _descend(value)
    except json.JSONDecodeError as error:
        place = {"fault": Sentence(error.msg.removesuffix(" at")), "line": error.lineno, "column": error.colno}
        if error.doc.startswith("'", error.pos):
            detail = Sentence(
                "The body cannot be read as JSON: {fault} at line {line}, column {column}. "
                "JSON has no single quotes, and Windows' cmd leaves on those around an argument.",
                **place,
            )
        else:
            detail = Sentence("The body cannot be read as JSON: {fault} at line {line}, column {column}.", **place)
    except UnicodeDecodeError as error:
        detail = Sentence(
            "The body cannot be read as JSON: byte {byte} is not {encoding}. Send it as UTF-8.",
            byte=error.start,
            encoding=error.encoding.upper(),
        )
    except RecursionError:
        detail = Sentence("The body cannot be read as JSON: it is nested too deeply.")
    except ValueError:
        detail = Sentence("The body cannot be read as JSON: a number is too long.")
    else:
        if not isinstance(value, dict):
            raise invalid({"body": "Must be a JSON object."})
        return value
    if (encoding := request.headers.get("Content-Encoding", "").strip()).lower() not in ("", "identity"):
        detail = Sentence(
            "The body cannot be read as JSON: its Content-Encoding is {encoding:quoted}. Send it uncompressed.",
            encoding=encoding[:40],
        )
    raise Refusal("malformed_json", detail)


def _descend(value: Any) -> None:
    """Python's recursion limit is the limit on nesting. From 3.12 on, the decoder no longer keeps to it."""
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _descend(inner)


def refuse_fields() -> None:
    """For a route that takes no body. Fields sent to it would be silently lost."""
    body = read_body()
    if body.strip() and (fields := list(parse_object(body))):
        raise invalid({field[:60]: "Unknown field." for field in fields[:MOST_FAULTS]})


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, list[Sentence]]]:
    if not isinstance(messages, dict):
        yield path or "body", list(map(as_sentence, messages))
        return
    for name, inner in messages.items():
        step = f"[{name}]" if isinstance(name, int) else "" if name == "_schema" else f".{name[:60]}"
        yield from _flatten(inner, path + step if path else step.removeprefix("."))


def lang() -> str | None:
    """No value of it is a fault: a language that we lack is the same as none."""
    return request.args.get("lang")


def idempotency_key() -> str | None:
    key: str | None = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and not 0 < len(key) <= LONGEST_KEY:
        raise invalid({"Idempotency-Key": Sentence("Must be 1 to {most} characters long.", most=LONGEST_KEY)})
    return key


def request_key() -> RequestKey | None:
    text = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    return RequestKey(text) if text else None


def secret_key() -> RequestKey | None:
    """For a route that gives out tokens, where a key is never ignored."""
    return RequestKey("") if request.environ.get("HTTP_IDEMPOTENCY_KEY") == "" else request_key()
