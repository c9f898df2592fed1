"""A request that is turned down."""

from typing import Any

from stammtisch.rules.sentences import Sentence


class Refusal(Exception):
    """Nothing was changed. `code` is stable, and `detail` is for a player to read: with `params`, it is a template."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        errors: dict[str, str] | None = None,
        retry_after: int | None = None,
        **params: Any,
    ) -> None:
        self.code = code
        self.detail = Sentence(detail, **params)
        super().__init__(self.detail)
        self.errors = errors or {}
        self.retry_after = retry_after


class BrokenRule(Refusal):
    """The rules refuse a move. Its code is the game's own."""


def invalid(errors: dict[str, str]) -> Refusal:
    """A refusal that names each bad field."""
    return Refusal("invalid_request", " ".join(f"{field}: {fault}" for field, fault in errors.items()), errors=errors)
