"""Reads STAMMTISCH_APPS. No message from here quotes a value: any of them may be a secret in the wrong place."""

import base64
import difflib
import hashlib
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

KEY_PREFIX = "app_"
SECRET_PREFIX = "whsec_"
_HOST = re.compile(r"([\w.-]+|\[[0-9A-Fa-f:.]+\])(:\d{0,5})?", re.ASCII)


@dataclass(frozen=True)
class AppKey:
    sha256: bytes = field(repr=False)
    admin: bool


@dataclass(frozen=True)
class App:
    """All the entries of one name."""

    name: str
    keys: tuple[AppKey, ...]
    webhook_url: str | None = field(repr=False)  # It may hold a password.
    webhook_secrets: tuple[bytes, ...] = field(repr=False)
    webhook_lang: str | None
    webhook_events: frozenset[str] | None = None  # None is all


def hash_of_key(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="backslashreplace")).digest()


def misspelt(given: str, known: Iterable[str]) -> str:
    """A hint at what was meant, if any. It does not quote what was given."""
    return "".join(f" (`{close}` misspelt?)" for close in difflib.get_close_matches(given, known, n=1))


def _is_name(text: str) -> bool:
    is_secret = text.startswith(SECRET_PREFIX) or _is_key(text) or "://" in text
    return 0 < len(text) <= 64 and text.isprintable() and text == text.strip() and not is_secret


def _is_key(text: str) -> bool:
    return len(text) >= 32 and re.fullmatch(f"{KEY_PREFIX}[!-~]+", text) is not None


def _is_url(text: str) -> bool:
    """Stricter than the sender's urllib3, which must not be imported before gevent has patched a web process."""
    parts = urlsplit(text)
    login, _, host = parts.netloc.rpartition("@")
    if not _HOST.fullmatch(host) or "[" in login or re.search(r"[\s\\]", text) or not text.isprintable():
        return False
    (parts.hostname or "").encode("idna")  # It refuses a label that is empty or too long.
    return parts.scheme in ("http", "https") and parts.port != 0


def _is_secret(text: str) -> bool:
    return text.startswith(SECRET_PREFIX) and 24 <= len(_secret_in(text)) <= 64


def _secret_in(text: str) -> bytes:
    encoded = text.removeprefix(SECRET_PREFIX).rstrip("=")
    return base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)


_FIELDS: dict[str, tuple[type, Callable[[Any], object], str]] = {
    "name": (str, _is_name, "text of 1 to 64 characters, and no key, secret or URL"),
    "key": (str, _is_key, f"{KEY_PREFIX} and random ASCII with no spaces, 32 characters or more in all"),
    "admin": (bool, lambda _: True, "true or false"),
    "webhook_url": (str, _is_url, "an http:// or https:// URL, its host in ASCII"),
    "webhook_secret": (str, _is_secret, "whsec_ and the base64 of 24 to 64 random bytes"),
    "webhook_lang": (str, re.compile("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*").fullmatch, "a language, such as de"),
    "webhook_events": (list, lambda types: all(isinstance(each, str) for each in types), "a list of event types"),
}


def parse_apps(text: str) -> tuple[App, ...]:
    try:
        entries = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"must be JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    if not isinstance(entries, list):
        raise ValueError('must be a JSON list, such as [{"name": "club", "key": "app_…"}]')
    by_name: dict[str, dict[str, dict[str, Any]]] = {}
    owners: dict[str, tuple[str, tuple[str, bool]]] = {}
    for number, given in enumerate(entries, 1):
        place = _place(number, given)
        entry = _checked(place, given)
        rights = (entry["name"], entry.get("admin", False))
        other, others_rights = owners.setdefault(entry["key"], (place, rights))
        if others_rights != rights:
            raise ValueError(f"{place} has the key of {other}, with another name or `admin`")
        by_name.setdefault(entry["name"], {})[place] = entry
    return tuple(_app(name, own) for name, own in by_name.items())


def _place(number: int, entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return f"entry {number}" + (f" ({name})" if isinstance(name, str) and _is_name(name) else "")


def _checked(place: str, entry: object) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise ValueError(f"{place} must be an object with a `name` and a `key`")
    for unknown in entry.keys() - _FIELDS:
        raise ValueError(f"{place} has an unknown field{misspelt(unknown, _FIELDS)}. It takes {', '.join(_FIELDS)}")
    given = {name: value for name, value in entry.items() if value is not None}
    for name, (kind, is_sound, wanted) in _FIELDS.items():
        if name in given or name in ("name", "key"):
            try:
                sound = isinstance(given.get(name), kind) and is_sound(given[name])
            except ValueError:
                sound = False
            if not sound:
                raise ValueError(f"{place}: `{name}` must be {wanted}")
    return given


def _app(name: str, entries: dict[str, dict[str, Any]]) -> App:
    def values(of: str) -> list[Any]:
        given = (entry[of] for entry in entries.values() if of in entry)
        return list(dict.fromkeys(frozenset(value) if isinstance(value, list) else value for value in given))

    places = " and ".join(entries)
    for shared in ("webhook_url", "webhook_lang", "webhook_events"):
        if len(values(shared)) > 1:
            raise ValueError(f"{places} are one app, and must have one `{shared}`")
    if values("webhook_url") and not values("webhook_secret"):
        raise ValueError(f"{places}: a `webhook_url` needs a `webhook_secret`, to sign with")
    return App(
        name,
        tuple(AppKey(hash_of_key(entry["key"]), entry.get("admin", False)) for entry in entries.values()),
        next(iter(values("webhook_url")), None),
        tuple(map(_secret_in, values("webhook_secret"))),
        next(iter(values("webhook_lang")), None),
        next(iter(values("webhook_events")), None),
    )
