"""Tells which app a bearer token is a key of."""

import hmac
from collections.abc import Mapping

from stammtisch.app_settings import KEY_PREFIX, hash_of_key
from stammtisch.games.limits import Limits
from stammtisch.settings import Settings
from stammtisch.table.access import AppCaller, Caller, digest
from stammtisch.table.refusal import Refusal, invalid


class AppKeys:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._keys = [(key, app.name) for app in settings.apps for key in app.keys]
        self._open_creation = settings.open_creation
        self._limits = limits

    def caller(self, token: str | None, address: str) -> Caller:
        if token is None or (app := self._app(token)) is None:
            return Caller.of(token, address)
        return Caller(digest(token), f"app\n{app.name}", app)  # No address has a line break in it.

    def creator(self, token: str | None, address: str) -> Caller:
        """The caller, if they may open a table."""
        if token and token.startswith(KEY_PREFIX):
            return self.app(token, address)
        if not self._open_creation:
            raise Refusal("token_required", "Only an app may open a table here. You can join one, or watch.")
        return Caller.of(token, address)

    def app(self, token: str | None, address: str) -> Caller:
        """The caller, if they are an app."""
        if token is None:
            raise Refusal("token_required", "This needs an app's key: send it as `Authorization: Bearer <key>`.")
        caller = self.caller(token, address)
        if caller.app is None:
            self._limits.count_wrong_token(caller)
            raise Refusal("bad_token", "This is not the key of any app here.")
        return caller

    def is_admin(self, token: str | None) -> bool:
        app = self._app(token) if token else None
        return app is not None and app.admin

    def refuse_as_tokens(self, by_field: Mapping[str, str | None]) -> None:
        """A game's own tokens are matched first, so the app would be that seat and no longer the host."""
        if given := [field for field, token in by_field.items() if token and self._app(token)]:
            raise invalid(dict.fromkeys(given, "Must be the player's own secret, not an app's key."))

    def _app(self, token: str) -> AppCaller | None:
        if not (self._keys and token.startswith(KEY_PREFIX)):
            return None
        given = hash_of_key(token)
        matches = [(name, key.admin) for key, name in self._keys if hmac.compare_digest(given, key.sha256)]
        return AppCaller(*matches[0], hmac.digest(token.encode(), b"idempotency", "sha256")) if matches else None
