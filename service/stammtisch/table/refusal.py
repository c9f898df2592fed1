"""A request that is turned down."""

from collections.abc import Mapping, Sequence
from typing import Any

from stammtisch.rules.sentences import Sentence


class Refusal(Exception):
    """Nothing was changed. `code` is stable, and `detail` is for a player to read: with `params`, it is a template."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        errors: Mapping[str, Sequence[Sentence]] | None = None,
        retry_after: int | None = None,
        in_game: str = "",
        **params: Any,
    ) -> None:
        self.code = code
        self.detail = Sentence(detail, **params)
        super().__init__(self.detail)
        self.errors = errors or {}
        self.retry_after = retry_after
        self.in_game = in_game  # a ruleset's id, for the names that its cards have in another language


class BrokenRule(Refusal):
    """The rules refuse a move. Its code is the game's own."""


def invalid(faults: Mapping[str, str | Sequence[str]]) -> Refusal:
    """A refusal that names each bad field, with a sentence or several on what is wrong with it."""
    errors = {field: list(map(Sentence, [said] if isinstance(said, str) else said)) for field, said in faults.items()}
    return Refusal("invalid_request", in_one_line({field: " ".join(errors[field]) for field in errors}), errors=errors)


def in_one_line(messages: Mapping[str, str]) -> str:
    return " ".join(f"{field}: {message}" for field, message in messages.items())
