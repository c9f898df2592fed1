"""The one door through which an event leaves."""

from typing import Any, cast

from stammtisch.games.access import Role
from stammtisch.games.replies.declared import BLANKS, whole_stored_result
from stammtisch.games.replies.types import Event
from stammtisch.games.replies.views import moment
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.games.storage.event_log import Entry
from stammtisch.rules.events import RoundEnded
from stammtisch.words.narrator import Narrator

_BLANK = BLANKS[Event]


def all_as_seen_by(
    role: Role, entries: list[Entry], after_id: int, game_id: str, created_at: int, narrator: Narrator | None = None
) -> list[Event]:
    try:
        events = [as_seen_by(role, entry, event_id, created_at) for event_id, entry in enumerate(entries, after_id + 1)]
        if narrator:
            for event in events:  # It gets only what the caller gets, so it has nothing to give away.
                event["narration"] = narrator.tell(event)
        return events
    except UNREADABLE:
        raise unreadable_event(game_id) from None


def as_seen_by(role: Role, entry: Entry, event_id: int, created_at: int) -> Event:
    common: Event = {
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
    return cast(Event, event)
