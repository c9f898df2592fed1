"""The one error that the client raises."""

from collections.abc import Mapping, Sequence
from typing import Any

from stammtisch.client.types import FieldError


class Problem(Exception):
    """A refusal with the API's `code`, or a request that got no proper answer. `status` is 0 if it got none at all."""

    def __init__(
        self,
        code: str,
        detail: str,
        status: int = 0,
        errors: Sequence[FieldError] = (),
        params: Mapping[str, Any] | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.errors = list(errors)
        self.params = dict(params or {})
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"
