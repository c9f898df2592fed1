"""The one door through which an event leaves."""

from typing import Any, cast

from stammtisch.rules.events import RoundEnded
from stammtisch.table.access import Role
from stammtisch.table.log import Entry
from stammtisch.table.replies.declared import BLANKS, whole_stored_result
from stammtisch.table.replies.types import SeenEvent
from stammtisch.table.replies.views import moment

_BLANK = BLANKS[SeenEvent]


def as_seen_by(role: Role, entry: Entry, event_id: int, created_at: int) -> SeenEvent:
    common: SeenEvent = {
        "id": event_id,
        "version": entry.version,
        "type": entry.type,
        "at": moment(created_at + entry.at),
        "turn": entry.turn,
        "turn_deadline": None if entry.deadline is None else moment(created_at + entry.deadline),
        "narration": None,
    }
    event: dict[str, Any] = {**common, **_BLANK, "seat": entry.seat, "cards": entry.cards, **entry.facts}
    if role.seat in entry.secrets and event_id >= role.since:
        event.update(entry.secrets[role.seat])
    if entry.type == RoundEnded.type:
        event["result"] = whole_stored_result(event["result"])
    return cast(SeenEvent, event)
