"""The document's introduction: the manual, then the tables of error codes and event types."""

from inspect import getdoc
from pathlib import Path

from stammtisch.api.codes import CODES
from stammtisch.table.replies.declared import EVENT_TYPES
from stammtisch.table.replies.fields import merged
from stammtisch.table.replies.types import listed


def _status(row: tuple[str, tuple[int, str]]) -> int:
    return row[1][0]


def introduction() -> str:
    manual = Path(__file__).with_suffix(".md").read_text(encoding="utf-8")
    codes = [f"| {status} | `{code}` | {meaning} |" for code, (status, meaning) in sorted(CODES.items(), key=_status)]
    types = [f"| `{type}` | {getdoc(events[0])} | {listed(merged(events))} |" for type, events in EVENT_TYPES.items()]
    return "\n".join(
        [
            manual.partition("\n\n")[2],  # The document has a title of its own.
            *("## Error codes", "", "| status | `code` | meaning |", "|---|---|---|", *codes, ""),
            *("## Event types", "", "| `type` | meaning | fields |", "|---|---|---|", *types, ""),
        ]
    )
