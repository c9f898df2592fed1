"""Files each captured exchange under its operation."""

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from requests import Response

from stammtisch.api.app import openapi_text


class Route(NamedTuple):
    operation_id: str
    method: str
    path: str
    described: dict[str, Any]

    def lists(self, code: str) -> bool:
        return any(f"- `{code}`:" in reply["description"] for reply in self.described["responses"].values())


ROUTES = [
    Route(operation["operationId"], method.upper(), path, operation)
    for path, operations in json.loads(openapi_text())["paths"].items()
    for method, operation in operations.items()
    if method != "parameters"
]


def _operation_id(response: Response) -> str:
    method, path = response.request.method, urlsplit(response.url).path
    return next(
        route.operation_id
        for route in ROUTES
        if route.method == method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route.path), path)
    )


class Album:
    def __init__(self) -> None:
        self._pages: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))

    def success(self, name: str, summary: str, response: Response, lines: int | None = None) -> Any:
        """Returns the reply's body. `lines` keeps only the start of a long text."""
        assert response.ok, response.text
        page = self._pages[_operation_id(response)]
        if sent := response.request.body:
            page["request"][name] = {"summary": summary, "value": json.loads(sent)}
        if response.headers["Content-Type"] == "application/json":
            value = response.json()
        else:
            value = "".join(response.content.decode().splitlines(keepends=True)[:lines])
        page[str(response.status_code)][name] = {"summary": summary, "value": value}
        return value

    def stream(self, name: str, summary: str, response: Response) -> None:
        """The start of one that stays open."""
        chunks = response.iter_content(None)
        value = (next(chunks) + next(chunks)).decode()
        self._pages[_operation_id(response)]["200"][name] = {"summary": summary, "value": value}

    def refusal(self, code: str, response: Response) -> None:
        operation_id = _operation_id(response)
        assert response.json().get("code") == code, f"{operation_id}: expected {code}, got {response.text}"
        self._pages[operation_id][str(response.status_code)][code] = {"summary": code, "value": response.json()}

    def first_request(self, operation_id: str) -> Any:
        return next((example["value"] for example in self._pages[operation_id].get("request", {}).values()), None)

    def as_text(self) -> str:
        pages = {route.operation_id: dict(sorted(self._pages[route.operation_id].items())) for route in ROUTES}
        return json.dumps(pages, indent=1, ensure_ascii=False) + "\n"
