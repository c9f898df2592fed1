"""Idempotency keys for the requests that open, seat, start and end a table.

Where the reply holds tokens, they are derived from the key and a random salt. Redis keeps the salt and a hash of the
key, so neither Redis nor the key alone gives a token, and a repeat gives exactly the first ones. An app's
idempotency key may be easy to guess, so there the app's own key goes into the tokens too.
"""

import base64
import hmac
import itertools
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

import msgspec
from msgspec import UNSET, Struct

from stammtisch.games.storage.idempotency import as_sent_by, short_hash, used_for_another_request
from stammtisch.table.access import Caller, Holders, Role, digest
from stammtisch.table.game import Game
from stammtisch.table.refusal import invalid


class RequestKey(Struct):
    """A caller's idempotency key. The referee sets `replayed` if the request was a repeat."""

    text: str
    replayed: bool = False


class Use(Struct, array_like=True):
    request: str
    salt: str
    token: str = ""  # the start of the hash of the caller's token, or of an app's name
    own_seat: int | None = None  # the caller's
    seated: int | None = None  # the seat that a join took
    withdrew_token: bool = False  # the caller's own
    since: int = 0  # when the caller dropped in


_USES = msgspec.json.Decoder(list[Use])
# Fields that requests have gained, with their defaults. Left out, they keep the fingerprints that are stored valid.
_ADDED: dict[str, object] = dict.fromkeys(("token", "host_token", "title"))
_ADDED |= {"away": False, "hints": True, "rematches": True, "shuffle_seats": False}


class TableKey:
    """One request under a key. Each route counts its own keys, and each token or app."""

    def __init__(self, route: str, given: RequestKey, request: object, secret: bytes = b"", text: str = "") -> None:
        """`text` is the key in its usual spelling, if it has one."""
        self.given = given
        self.key = f"{route}:{short_hash(text or given.text, 9).decode()}"
        self._secret = secret
        self._request = short_hash(
            msgspec.json.encode(_as_given(msgspec.to_builtins(request)), order="sorted").decode(), 6
        ).decode()
        self.use = Use("", secrets.token_urlsafe(16) if secret else "")  # on a repeat, the first request's

    @classmethod
    def of(cls, route: str, given: RequestKey | None, request: object) -> "TableKey | None":
        return cls(route, given, request) if given else None

    @classmethod
    def for_tokens(cls, route: str, caller: Caller, given: RequestKey | None, request: object) -> "TableKey | None":
        """Whoever has the key can have the tokens, so one that might be guessed is refused."""
        if given is None:
            return None
        if caller.app and given.text:
            return cls(route, given, request, hmac.digest(caller.app.secret, given.text.encode(), "sha256"))
        with suppress(ValueError):
            if (secret := UUID(given.text.strip('" '))).version in (4, 7):
                return cls(route, given, request, secret.bytes, str(secret))
        raise invalid({"Idempotency-Key": "Must be a random UUID, of version 4 or 7: whoever has it gets the tokens."})

    def game_id(self) -> str:
        """From the key alone, so that a repeat finds the game in which its use is kept."""
        return hmac.digest(self._secret, b"game id", "sha256").hex()[:32]

    def tokens(self) -> Callable[[str], str]:
        """In place of `new_token`. It draws the same tokens, in the same order, as it did for the first request."""
        numbers, salt = itertools.count(), self.use.salt

        def draw(kind: str) -> str:
            derived = hmac.digest(self._secret, f"token/{salt}/{next(numbers)}".encode(), "sha256")
            return f"{kind}_{base64.urlsafe_b64encode(derived).decode().rstrip('=')}"

        return draw

    def is_among(self, uses: bytes, game: Game, caller: Caller, role: Role | None) -> bool:
        for use in _USES.decode(uses or b"[]"):
            same_token = use.token == _token_of(caller)
            same_request = use.request == as_sent_by(caller, self._request)
            if role is None:
                is_own = same_token and same_request and use.withdrew_token
            else:
                # A player who has replaced their token may send the repeat with the new one.
                same_seat = role.seat is not None and (role.seat, role.since) == (use.own_seat, use.since)
                is_own = same_token or bool(self._secret and same_seat)
            if is_own:
                if not same_request:
                    raise used_for_another_request(caller)
                self.use, self.given.replayed = use, True
                return True
        return False

    def added_to(self, uses: bytes, game: Game, caller: Caller, role: Role) -> bytes:
        self.use.request = as_sent_by(caller, self._request)
        self.use.token, self.use.own_seat, self.use.since = _token_of(caller), role.seat, role.since
        self.use.withdrew_token = Holders.of(game).role(caller) is None
        return msgspec.json.encode([*_USES.decode(uses or b"[]"), self.use])


def _token_of(caller: Caller) -> str:
    return f"app {digest(caller.app.name)[:16]}" if caller.app else (caller.token_hash or "")[:16]


def _as_given(request: Any) -> Any:
    if isinstance(request, dict):
        return {name: _as_given(value) for name, value in request.items() if _ADDED.get(name, UNSET) is not value}
    return list(map(_as_given, request)) if isinstance(request, list | tuple) else request
